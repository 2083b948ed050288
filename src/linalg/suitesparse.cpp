#include "linalg/suitesparse.hpp"

#include <new>
#include <string>

#include "nacre/core/error.hpp"

// Declared here because cblas.h is private to each variant of OpenBLAS.
extern "C" {
int openblas_get_num_threads();
void openblas_set_num_threads(int threads);
}

namespace nacre {
namespace {

std::mutex& library_mutex() {
  static std::mutex mutex;
  return mutex;
}

}  // namespace

Cholmod::Cholmod() {
  cholmod_l_start(&common_);
  common_.print = 0;
  common_.supernodal = CHOLMOD_SUPERNODAL;
  common_.useGPU = 0;
}

Cholmod::~Cholmod() {
  cholmod_l_finish(&common_);
}

void Cholmod::check() const {
  if (common_.status == CHOLMOD_OUT_OF_MEMORY) throw std::bad_alloc();
  if (common_.status < CHOLMOD_OK)
    throw Error("CHOLMOD failed with status " + std::to_string(common_.status));
}

SerialLibraries::SerialLibraries() : lock_(library_mutex()), blas_threads_(openblas_get_num_threads()) {
  openblas_set_num_threads(1);
}

SerialLibraries::~SerialLibraries() {
  openblas_set_num_threads(blas_threads_);
}

}  // namespace nacre

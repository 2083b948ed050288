#include "linalg/suitesparse.hpp"

#include <new>
#include <string>

#include "nacre/core/error.hpp"

// Declared here because omp.h is private to each compiler, and cblas.h to each variant of OpenBLAS.
extern "C" {
int omp_get_max_active_levels();
void omp_set_max_active_levels(int levels);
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

SparseColumns SparseColumns::in(void* memory, SparseIndex size, SparseIndex entries) {
  auto* start = static_cast<SparseIndex*>(memory);
  void* values = start + size + 1 + entries;
  return {.size = size, .start = start, .rows = start + size + 1, .values = static_cast<double*>(values)};
}

cholmod_sparse SparseColumns::lower_triangle() const {
  cholmod_sparse view{};
  view.nrow = view.ncol = size;
  view.nzmax = start[size];
  view.p = start;
  view.i = rows;
  view.x = values;
  view.stype = -1;
  view.itype = CHOLMOD_LONG;
  view.xtype = values != nullptr ? CHOLMOD_REAL : CHOLMOD_PATTERN;
  view.dtype = CHOLMOD_DOUBLE;
  view.sorted = view.packed = 1;
  return view;
}

Cholmod::Cholmod() {
  cholmod_l_start(&common_);
  common_.print = 0;
  common_.supernodal = CHOLMOD_SUPERNODAL;
  common_.quick_return_if_not_posdef = 1;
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

// CHOLMOD asks for four threads by a num_threads clause, which only the nesting limit overrides.
SerialLibraries::SerialLibraries()
    : lock_(library_mutex()),
      openmp_levels_(omp_get_max_active_levels()),
      blas_threads_(openblas_get_num_threads()) {
  omp_set_max_active_levels(0);
  openblas_set_num_threads(1);
}

SerialLibraries::~SerialLibraries() {
  openblas_set_num_threads(blas_threads_);
  omp_set_max_active_levels(openmp_levels_);
}

}  // namespace nacre

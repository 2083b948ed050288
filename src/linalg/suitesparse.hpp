#pragma once

#include <cholmod.h>

#include <mutex>

namespace nacre {

using SparseIndex = SuiteSparse_long;

/// CHOLMOD's settings and workspace. It prints nothing.
class Cholmod {
 public:
  Cholmod();
  Cholmod(const Cholmod&) = delete;
  Cholmod& operator=(const Cholmod&) = delete;
  ~Cholmod();

  [[nodiscard]] cholmod_common* get() { return &common_; }
  cholmod_common* operator->() { return &common_; }
  /// Throws if the last call ended in an error.
  void check() const;

 private:
  cholmod_common common_{};
};

/// Hold one around every call of SuiteSparse. It keeps OpenBLAS on the calling thread, for speed and for
/// repeatable bits, and then gives the host program its setting back. Solvers take turns, since
/// OpenBLAS's thread count and METIS's random numbers belong to the whole process.
class SerialLibraries {
 public:
  SerialLibraries();
  SerialLibraries(const SerialLibraries&) = delete;
  SerialLibraries& operator=(const SerialLibraries&) = delete;
  ~SerialLibraries();

 private:
  std::scoped_lock<std::mutex> lock_;
  int blas_threads_;
};

}  // namespace nacre

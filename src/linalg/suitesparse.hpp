#pragma once

#include <cholmod.h>

#include <cstddef>
#include <mutex>

namespace nacre {

using SparseIndex = SuiteSparse_long;

/// A square matrix by compressed columns, with ascending rows, in memory that others own.
struct SparseColumns {
  SparseIndex size = 0;
  SparseIndex* start = nullptr;
  SparseIndex* rows = nullptr;
  double* values = nullptr;  ///< null for a pattern

  [[nodiscard]] static std::size_t bytes(SparseIndex size, SparseIndex entries) {
    return (size + 1 + entries) * sizeof(SparseIndex) + entries * sizeof(double);
  }
  /// Lays the three arrays out in that many bytes.
  [[nodiscard]] static SparseColumns in(void* memory, SparseIndex size, SparseIndex entries);
  /// As the lower triangle of a symmetric matrix.
  [[nodiscard]] cholmod_sparse lower_triangle() const;
};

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

/// Hold one around every call of SuiteSparse. It keeps OpenMP and OpenBLAS on the calling thread, for
/// speed and for repeatable bits, and then gives the host program its settings back. Solvers take
/// turns, since OpenBLAS's thread count and METIS's random numbers belong to the whole process.
class SerialLibraries {
 public:
  SerialLibraries();
  SerialLibraries(const SerialLibraries&) = delete;
  SerialLibraries& operator=(const SerialLibraries&) = delete;
  ~SerialLibraries();

 private:
  std::scoped_lock<std::mutex> lock_;
  int openmp_levels_;
  int blas_threads_;
};

}  // namespace nacre

#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "linalg/factor.hpp"
#include "linalg/pages.hpp"
#include "linalg/suitesparse.hpp"
#include "linalg/sweep_plan.hpp"

namespace nacre {

/// A low-precision copy of a Cholesky factor, made for back-solves, which memory traffic bounds:
/// it stores no zero block and no padding, and each sweep reads it as one stream.
class CompactFactor {
 public:
  /// Its memory has at least `spare_bytes`, for others to use while it holds no factor.
  CompactFactor(const Layout& layout, const Elimination& elimination, std::size_t spare_bytes);

  [[nodiscard]] std::size_t entries() const { return plan_.entries_before.back(); }
  [[nodiscard]] Pages& memory() { return panels_; }

  /// Supernode s of the relaxed structure is the dense matrix at `values + value_start[s]`.
  void copy(const double* values, std::span<const SparseIndex> value_start, Precision precision);
  /// x = L⁻ᵀ L⁻¹ x, where `largest` is the largest magnitude in x.
  void solve(std::span<double> x, double largest);

 private:
  struct Scratch {
    AlignedVector<float> values;
    std::vector<Index> rows;
  };

  /// The number of sweeps that a task has finished in this solve.
  struct alignas(64) Progress {
    std::atomic<int> sweeps{0};
  };

  /// Calls `work(i, scratch)` for i in [0, count), starting them in that order.
  template <class Work>
  void in_order(int count, const Work& work);
  float* copy_group(Index group, const double* values, std::span<const SparseIndex> value_start,
                    Scratch& scratch, float* panel) const;
  void forward(Index t, std::span<const double> x, double scale, Scratch& scratch);
  void backward(Index t, std::span<double> x, double scale, Scratch& scratch);
  void wait_for(std::span<const Index> tasks, int sweeps) const;
  [[nodiscard]] PanelRun run_of(Index t) const;
  [[nodiscard]] float* slot(Index number) { return &work_[std::size_t{slot_size} * number]; }

  Team* team_;
  const PanelKernels* kernels_;
  const PanelFormat* format_ = nullptr;
  const Elimination* elimination_;
  SweepPlan plan_;
  Pages panels_;
  std::vector<std::size_t> task_start_;  ///< in `panels_`, in floats
  AlignedVector<float> work_;
  std::vector<Scratch> scratch_;
  std::vector<Progress> progress_;
};

}  // namespace nacre

#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "linalg/pages.hpp"
#include "linalg/sweep_plan.hpp"

namespace nacre {

/// A Cholesky factor, laid out for back-solves, which memory traffic bounds: it stores
/// no zero block and no padding, and each sweep reads it as one stream.
class CompactFactor {
 public:
  CompactFactor(const Layout& layout, const Supernodes& supernodes);

  [[nodiscard]] std::size_t entries() const { return plan_.entries_before.back(); }
  [[nodiscard]] Storage storage() const { return storage_; }
  /// Loses the factor, as `release` does.
  void set_storage(Storage storage);
  void release() { panels_.release(); }

  /// Rounds the columns of one node into place. Threads may store different nodes at once.
  void store(Index place, const PanelSource& source, void* scratch) {
    format_->pack(source, scratch, panel(place));
  }

  /// x = L⁻ᵀ S L⁻¹ x, where `largest` is the largest magnitude in x. S is -1 at the bits that are set in
  /// `negative`, which may be empty, and 1 elsewhere.
  void solve(std::span<double> x, double largest, std::span<const unsigned char> negative);

 private:
  /// The number of sweeps that a task has finished in this solve.
  struct alignas(64) Progress {
    std::atomic<int> sweeps{0};
  };

  template <class Real>
  void sweep(std::span<double> x, double scale, std::span<const unsigned char> negative);
  template <class Real>
  void change_signs(Index t, std::span<const unsigned char> negative);
  template <class Real>
  void forward(Index t, std::span<const double> x, double scale, void* scratch);
  template <class Real>
  void backward(Index t, std::span<double> x, double scale, void* scratch);
  void wait_for(std::span<const Index> tasks, int sweeps) const;
  [[nodiscard]] PanelRun run_of(Index t) const;
  [[nodiscard]] void* panel(Index place) const { return panels_.as<std::byte>() + panel_start_[place]; }
  template <class Real>
  [[nodiscard]] Real* slot(Index number) const {
    return work_.as<Real>() + std::size_t{slot_size} * number;
  }

  Team* team_;
  const PanelKernels* kernels_;
  const PanelFormat* format_ = nullptr;
  Storage storage_ = Storage::single;
  const Supernodes* supernodes_;
  SweepPlan plan_;
  Pages panels_;
  std::vector<std::size_t> panel_start_;  ///< in `panels_`, in bytes
  Pages work_;
  std::vector<AlignedVector<std::byte>> scratch_;  ///< of each thread
  std::vector<Progress> progress_;
};

}  // namespace nacre

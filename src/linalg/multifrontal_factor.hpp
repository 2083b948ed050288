#pragma once

#include <deque>

#include "linalg/compact_factor.hpp"
#include "linalg/factor.hpp"
#include "linalg/front_plan.hpp"

namespace nacre {

/// A multifrontal Cholesky factorisation of the symmetric part, on 6 x 6 blocks and on every thread.
/// It computes in double precision, and rounds each finished column straight into a compact factor.
class MultifrontalFactor final : public Factor {
 public:
  /// With either sign the factor is L S Lᵀ, where S = ±1. Nothing is exchanged, so a small pivot can spoil
  /// it.
  enum class Pivots { positive, of_either_sign };

  explicit MultifrontalFactor(const OrderedSystem& system, Pivots pivots = Pivots::positive);

  [[nodiscard]] std::size_t entries() const { return compact_.entries(); }
  [[nodiscard]] Storage storage() const { return compact_.storage(); }
  /// Comes before `factorise`.
  void set_storage(Storage storage) { compact_.set_storage(storage); }

  [[nodiscard]] bool factorise(const BlockMatrix& matrix) override;
  void apply(std::span<double> x, double largest) override { compact_.solve(x, largest, negative_); }
  [[nodiscard]] Index negative_pivots() const;
  void release() override;
  [[nodiscard]] FactorCost cost() const override;

 private:
  /// Of one thread.
  struct Workspace {
    explicit Workspace(const FrontPlan& plan);

    Pages memory;
    std::array<double*, 2> stacks;
    double* pivot_tiles;
    Vector triangles;
    std::vector<std::ptrdiff_t> block_offsets;
    AlignedVector<std::byte> pack_scratch;
  };

  class Front;

  const OrderedSystem* system_;
  const FrontKernels* kernels_;
  FrontPlan plan_;
  CompactFactor compact_;
  Pages shared_updates_;
  std::vector<unsigned char> negative_;  ///< by place, as in `PivotColumns`; empty for Cholesky
  std::deque<Workspace> workspaces_;
};

}  // namespace nacre

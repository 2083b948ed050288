#pragma once

#include <vector>

#include "linalg/compact_factor.hpp"
#include "linalg/factor.hpp"
#include "linalg/ordered_system.hpp"

namespace nacre {

/// CHOLMOD's supernodal factor of the symmetric part, applied through a compact copy at first.
class CholeskyFactor final : public Factor {
 public:
  explicit CholeskyFactor(const OrderedSystem& system);

  [[nodiscard]] bool factorise(const BlockMatrix& matrix) override;
  void apply(std::span<double> x, double largest) override;
  [[nodiscard]] Precision precision() const override { return precision_; }
  bool raise_precision() override;
  void release() override;
  [[nodiscard]] FactorCost cost() const override;

 private:
  /// The relaxed supernodes by rows instead of nodes, as `cholmod_factor` describes them.
  struct Structure {
    explicit Structure(const Supernodes& supernodes);

    std::vector<SparseIndex> first{0};
    std::vector<SparseIndex> row_start{0};
    std::vector<SparseIndex> value_start{0};
    std::vector<SparseIndex> rows;
    std::size_t largest_update = 1;
    std::size_t most_rows_below = 1;
    double flops = 0;
  };

  [[nodiscard]] cholmod_factor view();
  void set_precision(Precision precision);

  const OrderedSystem* system_;
  Cholmod cholmod_;
  Structure structure_;
  Pages values_;
  CompactFactor compact_;
  Vector solve_scratch_;
  Precision precision_ = Precision::single;
};

}  // namespace nacre

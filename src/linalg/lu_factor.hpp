#pragma once

#include <umfpack.h>

#include <array>
#include <vector>

#include "linalg/factor.hpp"
#include "linalg/ordered_system.hpp"
#include "linalg/pages.hpp"
#include "linalg/suitesparse.hpp"

namespace nacre {

/// UMFPACK's factor of the true matrix, which may be indefinite and unsymmetric.
class LuFactor final : public Factor {
 public:
  explicit LuFactor(const OrderedSystem& system);
  LuFactor(const LuFactor&) = delete;
  LuFactor& operator=(const LuFactor&) = delete;
  ~LuFactor() override;

  [[nodiscard]] bool factorise(const BlockMatrix& matrix) override;
  void apply(std::span<double> x, double largest) override;
  void release() override;
  [[nodiscard]] FactorCost cost() const override { return cost_; }

 private:
  const OrderedSystem* system_;
  std::array<double, UMFPACK_CONTROL> control_{};
  Pages input_;
  void* symbolic_ = nullptr;
  void* numeric_ = nullptr;
  std::vector<SparseIndex> index_scratch_;
  Vector scratch_;
  Vector rhs_;
  FactorCost cost_;
};

}  // namespace nacre

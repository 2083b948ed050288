#pragma once

#include <optional>
#include <span>

#include "linalg/cholesky_factor.hpp"
#include "linalg/lu_factor.hpp"

namespace nacre {

/// The preconditioner: the best kind of factor that an earlier matrix allowed, turned with the nodes.
class KeptFactor {
 public:
  explicit KeptFactor(const BlockPattern& pattern);

  /// Keeps no factor if the matrix is singular to working precision, or not finite.
  Definiteness factorise(const BlockMatrix& matrix);
  /// Takes the next more exact factor of the same matrix: a higher precision, then LU.
  /// Returns false if there is none, and then keeps no factor if the matrix proved singular.
  bool strengthen(const BlockMatrix& matrix);
  void forget();

  [[nodiscard]] bool exists() const { return factor_ != nullptr; }
  /// Whether factorising would give the same preconditioner again.
  [[nodiscard]] bool is_of(const BlockMatrix& matrix) const {
    return exists() && turns_.empty() && revision_ == matrix.revision();
  }

  void turn(std::span<const NodeTurn> turns) { turns_ = turns; }
  void apply(std::span<const double> rhs, std::span<double> x);

  [[nodiscard]] SolverWork work() const;
  [[nodiscard]] FactorCost cost() const { return exists() ? factor_->cost() : cholesky_.cost(); }

 private:
  bool adopt(Factor& factor, const BlockMatrix& matrix);
  bool adopt_lu(const BlockMatrix& matrix);
  bool contracts(Factor& factor, const BlockMatrix& matrix);
  bool is_regular(Factor& factor);

  OrderedSystem system_;
  CholeskyFactor cholesky_;
  std::optional<LuFactor> lu_;
  Factor* factor_ = nullptr;
  std::uint64_t revision_ = 0;
  std::span<const NodeTurn> turns_;
  Vector ordered_;
  Vector probe_;
  Vector product_;
  Vector error_;
  SolverWork work_;
};

}  // namespace nacre

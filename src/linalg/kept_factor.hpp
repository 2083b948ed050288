#pragma once

#include <optional>
#include <span>

#include "linalg/lu_factor.hpp"
#include "linalg/multifrontal_factor.hpp"

namespace nacre {

/// The preconditioner: the fastest kind of factor that an earlier matrix allowed, turned with the nodes.
class KeptFactor {
 public:
  explicit KeptFactor(const BlockPattern& pattern);

  /// Keeps no factor if the matrix is singular to working precision, or not finite.
  Definiteness factorise(const BlockMatrix& matrix);
  /// Replaces a Cholesky factor by an LU one, for a matrix whose symmetric part is no guide to it. Returns
  /// false if it was LU already, or if the matrix proves singular, which leaves no factor.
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
  [[nodiscard]] Storage storage_for(double condition) const;
  bool try_cholesky(const BlockMatrix& matrix, Storage storage);
  bool try_lu(const BlockMatrix& matrix);
  bool try_factor(Factor& factor, const BlockMatrix& matrix);
  double estimate_condition(Factor& factor);

  OrderedSystem system_;
  MultifrontalFactor cholesky_;
  std::optional<LuFactor> lu_;
  Factor* factor_ = nullptr;
  double condition_ = 0;  ///< as estimated for the last matrix
  std::uint64_t revision_ = 0;
  std::span<const NodeTurn> turns_;
  Vector ordered_;
  SolverWork work_;
};

}  // namespace nacre

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "linalg/block_matrix.hpp"

namespace nacre {

/// How a node's unknowns have turned since the factor was made: entry (i, j) is at 3 j + i.
struct NodeTurn {
  std::array<double, 9> translation{};
  std::array<double, 9> rotation{};
};

/// Counted from sizes and calls, never from a clock, so that decisions which rest on it repeat.
struct SolverWork {
  std::int64_t factorisations = 0;
  std::int64_t back_solves = 0;
  double factorisation_cost = 0;  ///< of one, in back-solves
};

enum class LinearStatus { solved, singular, not_converged };
enum class Definiteness { positive, indefinite, singular };

/// Solves with matrices of one pattern, and keeps a factor of an earlier one as its preconditioner.
/// Fixed rows are zero in every right-hand side and every solution.
class LinearSolver {
 public:
  virtual ~LinearSolver() = default;

  /// Solves until `backward_error` is at most `tolerance`. Replaces the kept factor by one of
  /// `matrix` when there is none, or when counted work shows that this pays.
  virtual LinearStatus solve(const BlockMatrix& matrix, std::span<const double> rhs, double tolerance,
                             std::span<double> x) = 0;

  /// Replaces the kept factor, and clears its turns. `positive`: Cholesky of the symmetric part
  /// had strictly positive pivots only.
  virtual Definiteness factorise(const BlockMatrix& matrix) = 0;
  /// Drops the kept factor, as when the next matrix is unrelated to it.
  virtual void forget() = 0;
  [[nodiscard]] virtual bool has_factor() const = 0;

  /// From now on the kept factor F acts as T F⁻¹ Tᵀ, masked to the free rows. One turn per node;
  /// they must stay in place until the next call or factorisation.
  virtual void turn(std::span<const NodeTurn> turns) = 0;
  /// One back-solve with the kept factor: an approximation, good to two digits or more.
  virtual void precondition(std::span<const double> rhs, std::span<double> x) = 0;

  [[nodiscard]] virtual SolverWork work() const = 0;
};

/// Flexible GMRES over a kept Cholesky factor, or an UMFPACK one where Cholesky fails.
[[nodiscard]] std::unique_ptr<LinearSolver> make_krylov_solver(const BlockPattern& pattern);

/// N2-L: ‖K x - rhs‖ / (‖K‖ ‖x‖ + ‖rhs‖) in infinity norms, with 0/0 = 0; NaN if anything is not
/// finite. Leaves K x - rhs in `defect`.
[[nodiscard]] double backward_error(const BlockMatrix& matrix, std::span<const double> x,
                                    std::span<const double> rhs, std::span<double> defect);

}  // namespace nacre

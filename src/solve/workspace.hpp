#pragma once

#include "core/stopwatch.hpp"
#include "solve/measures.hpp"

namespace nacre {

/// Where the wall-clock time of a run goes. Nothing is decided by it.
struct SolveTimes {
  Stopwatch residuals, tangents, linear_algebra, checks;
};

/// A system and its linear solver, with the records of the trial at hand.
class Workspace {
 public:
  Workspace(System& equations, LinearSolver& linear_solver);

  /// Fills `residual` and its norms. Fails if the state is not valid or the residual not finite.
  [[nodiscard]] Status evaluate(const Trial& trial);
  /// Fills `matrix`, unless the system is linear and it already holds this tangent.
  void assemble(const TangentWeights& weights);
  /// `matrix` was changed by hand, and the kept factor is of no use for it.
  void forget_matrix();
  /// The next `measure` takes its round term from its own trial, as it does after `assemble`.
  void expire_round();
  /// Fills `scales`, and records N2-R and N3-psi.
  void measure(double null_tolerance, GateValues& gates);
  /// Fills `derivatives`, and records what N3, N4 and N6 ask beside the Newton gates.
  Energies audit(GateValues& gates);
  /// After `audit`: fails unless the hidden defects are finite and A_alg is regular.
  [[nodiscard]] Status check_null_space(const GateValues& gates) const;

  /// Solves `matrix` x = rhs and holds the result to N2-L, whatever the solver says of it. Keeps the
  /// worst value in `gates`, and leaves `matrix` x - rhs in `defect`.
  [[nodiscard]] Status solve(std::span<const double> rhs, std::span<double> x, GateValues& gates);
  /// Makes the solver's kept factor one of `matrix`.
  Definiteness factorise();
  /// Turns the kept factor to this trial's rotations.
  void turn_factor();

  System& system;
  LinearSolver& solver;
  const Layout& layout;
  BlockMatrix matrix;
  Vector residual, defect;
  PerChannel residual_norms{};
  PerChannel residual_scales{};  ///< S at the last `measure`
  Scales scales;
  std::vector<PsiDerivatives> derivatives;
  SolveTimes times;

 private:
  std::optional<TangentWeights> assembled_;
  bool round_is_due_ = true;
};

}  // namespace nacre

#pragma once

#include "solve/newton.hpp"
#include "solve/static_search.hpp"
#include "solve/time_error.hpp"

namespace nacre {

struct IntegratorOptions {
  HhtScheme scheme = HhtScheme::of(-0.05);
  NewtonOptions newton{};
  /// Makes N7's two read-only solves at each increment, for `Integrator::leftover`.
  bool estimate_leftover = false;
  bool solves_initial_acceleration = true;
  /// Allows `travel`, `displacement_error` and `half_increment_force`.
  bool measures_time_error = false;
};

/// What the default policy went on from, where the strict one would have stopped.
struct Leniencies {
  bool drill_was_solved = false;
  bool null_rank_changed = false;
  bool balance_missed = false;
};

struct Attempt {
  double h = 0;
  double time = 0;  ///< of the step, at the end
  int most_corrections = max_corrections;
  bool relaxes = false;  ///< to find a static start
};

/// Advances a system through one step, and commits a state only when it passes every gate.
/// A failure changes nothing that was committed. Only `start` allocates.
class Integrator {
 public:
  /// A state that has passed every gate.
  struct Candidate {
    GateValues gates{};
    Energies energies{};
    PathShape path{};
    bool is_stable = false;
  };

  Integrator(System& system, LinearSolver& solver, const IntegratorOptions& options);
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;

  /// Commits the state at time 0+. An empty span stands for zeros; rates in fixed rows must be zero. A static
  /// start, or one that keeps its acceleration, need not be in equilibrium.
  [[nodiscard]] Status start(std::span<const double> position = {}, std::span<const double> velocity = {},
                             std::span<const double> acceleration = {});
  [[nodiscard]] Status attempt(const Attempt& attempt);
  /// Follows an attempt that succeeded.
  void commit();
  /// Both of them.
  [[nodiscard]] Status advance(double h);

  [[nodiscard]] const Candidate& candidate() const { return candidate_; }
  [[nodiscard]] Travel travel() const { return time_error_->travel(); }
  [[nodiscard]] double displacement_error(bool relative) {
    return time_error_->displacement(committed_, relative);
  }
  [[nodiscard]] double half_increment_force() {
    return time_error_->half_increment_force(committed_, attempt_.time);
  }

  [[nodiscard]] Policy policy() const { return options_.newton.policy; }
  [[nodiscard]] bool is_linear() const { return work_.system.is_linear(); }
  [[nodiscard]] bool is_static() const { return options_.scheme.kind == HhtScheme::Kind::statics; }
  /// Static and nonlinear.
  [[nodiscard]] bool follows_path() const { return search_.has_value(); }

  [[nodiscard]] const MotionState& state() const { return committed_; }
  [[nodiscard]] const GateValues& gates() const { return accepted_.gates; }
  [[nodiscard]] const Energies& energies() const { return accepted_.energies; }
  [[nodiscard]] const Energies& opening_energies() const { return opening_energies_; }
  /// On a static path: whether the symmetric part of the tangent is positive definite. Else false.
  [[nodiscard]] bool is_stable() const { return accepted_.is_stable; }
  /// Of each node: the bound on what Newton and round-off have left in its committed x.
  [[nodiscard]] std::span<const PerChannel> leftover() const { return leftover_; }

  [[nodiscard]] const Leniencies& leniencies() const { return leniencies_; }
  /// The nodes that have gained or lost their null direction since the start, at the last trial.
  [[nodiscard]] std::vector<Index> nodes_of_changed_rank() const;
  /// The corrections of the last attempt, even if it failed.
  [[nodiscard]] std::span<const CorrectionRecord> history() const { return newton_.history(); }
  [[nodiscard]] const SolveTimes& times() const { return work_.times; }

 private:
  [[nodiscard]] Status start_consistently(MotionState& state, Candidate& opening);
  [[nodiscard]] Status start_as_given(const MotionState& state, Candidate& opening);
  [[nodiscard]] Status converge(GateValues& gates);
  [[nodiscard]] bool check_stability();
  [[nodiscard]] Status check_balance(const GateValues& gates);
  [[nodiscard]] Status check_null_rank();

  IntegratorOptions options_;
  Workspace work_;
  MotionState committed_;
  HhtTrial trial_;
  Newton newton_;
  std::optional<StaticSearch> search_;
  std::optional<TimeError> time_error_;
  Energies opening_energies_;
  Attempt attempt_, previous_;  ///< the latter was committed
  Candidate candidate_, accepted_;
  std::vector<Nullity> initial_nullity_;
  std::vector<PerChannel> leftover_;
  Leniencies leniencies_;
};

}  // namespace nacre

#pragma once

#include "solve/newton.hpp"

namespace nacre {

struct IntegratorOptions {
  HhtScheme scheme = HhtScheme::of(-0.05);
  NewtonOptions newton{};
  /// Makes N7's two read-only solves at each increment, for `Integrator::leftover`.
  bool estimate_leftover = false;
};

/// What the default policy went on from, where the strict one would have stopped.
struct Leniencies {
  bool drill_was_solved = false;
  bool null_rank_changed = false;
  bool balance_missed = false;
};

/// Advances a system through time, and commits a state only when it passes every gate.
/// A failure changes nothing that was committed. `advance` does not allocate.
class Integrator {
 public:
  Integrator(System& system, LinearSolver& solver, const IntegratorOptions& options);
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;

  /// Commits the state at time 0+. An empty span stands for zeros; fixed rows must be zero.
  [[nodiscard]] Status start(std::span<const double> position = {}, std::span<const double> velocity = {});
  [[nodiscard]] Status advance(double h);

  [[nodiscard]] const MotionState& state() const { return committed_; }
  [[nodiscard]] const GateValues& gates() const { return gates_; }
  [[nodiscard]] const Energies& energies() const { return energies_; }
  /// Of each node: the bound on what Newton and round-off have left in its committed x.
  [[nodiscard]] std::span<const PerChannel> leftover() const { return leftover_; }

  [[nodiscard]] const Leniencies& leniencies() const { return leniencies_; }
  /// The nodes that have gained or lost their null direction since the start, at the last trial.
  [[nodiscard]] std::vector<Index> nodes_of_changed_rank() const;
  /// The corrections of the last `advance`, even if it failed.
  [[nodiscard]] std::span<const CorrectionRecord> history() const { return newton_.history(); }
  [[nodiscard]] const SolveTimes& times() const { return work_.times; }

 private:
  [[nodiscard]] Status check_balance(const GateValues& gates);
  [[nodiscard]] Status check_null_rank();

  IntegratorOptions options_;
  Workspace work_;
  MotionState committed_;
  HhtTrial trial_;
  Newton newton_;
  GateValues gates_;
  Energies energies_;
  double previous_h_ = 0;
  std::vector<Nullity> initial_nullity_;
  std::vector<PerChannel> leftover_;
  Leniencies leniencies_;
};

}  // namespace nacre

#include "solve/integrator.hpp"

#include <algorithm>
#include <cmath>

#include "solve/initial_state.hpp"

namespace nacre {

Integrator::Integrator(System& system, LinearSolver& solver, const IntegratorOptions& options)
    : options_(options),
      work_(system, solver),
      committed_(work_.layout.rows()),
      trial_(work_.layout, options.scheme),
      newton_(work_, trial_, options.newton),
      leftover_(options.estimate_leftover ? work_.layout.nodes() : 0) {}

Status Integrator::start(std::span<const double> position, std::span<const double> velocity) {
  MotionState state(work_.layout.rows());
  std::ranges::copy(position, state.position.begin());
  std::ranges::copy(velocity, state.velocity.begin());
  GateValues gates;
  const InitialState initial = make_consistent(work_, options_.newton.policy, state, gates);
  if (initial.failure) return initial.failure;
  leniencies_.drill_was_solved = initial.drill_was_solved;

  // In a spinning body that is not yet deformed, M a + c is round-off at each node and the round term is
  // zero. So the balance of a moving start is also measured against each row's uncancelled scale.
  if (channel_norms(work_.layout, state.velocity) != PerChannel{}) {
    const double factor = rule_of(Gate::force_balance).limit / gamma32;
    double* round = work_.scales.round.data();
    for_rows(work_.layout,
             [&](const RowRange& rows) { rows.combine(1, round, factor, work_.scales.plain.data(), round); });
  }
  const Energies energies = work_.audit(gates);
  // The exempt rows of nearly null nodes are out of balance.
  const bool has_exempt_rows = std::ranges::count(work_.scales.nullity, Nullity::nearly) > 0;
  if (Status failure = has_exempt_rows ? Status{} : check_balance(gates)) return failure;
  initial_nullity_ = work_.scales.nullity;
  std::ranges::replace(initial_nullity_, Nullity::nearly, Nullity::none);

  gates[Gate::corrections] = gates[Gate::exact_corrections] = 0;
  work_.system.commit();
  committed_ = std::move(state);
  gates_ = gates;
  energies_ = energies;
  previous_h_ = 0;
  return {};
}

Status Integrator::advance(double h) {
  const TangentWeights weights = options_.scheme.weights(h);
  if (!std::isnormal(weights.velocity) || !std::isnormal(weights.acceleration))
    return Failure{Cause::not_finite};
  trial_.open(committed_, h, previous_h_ > 0 ? previous_h_ : h);
  GateValues gates;
  if (Status failure = newton_.converge(gates)) return failure;

  {
    const auto lap = work_.times.checks.start();
    gates[Gate::update] = trial_.update_defect();
  }
  if (!passes(Gate::update, gates[Gate::update])) {
    return Failure{Cause::commit_gate, {}, Gate::update, gates[Gate::update]};
  }
  if (Status failure = check_null_rank()) return failure;
  const Energies energies = work_.audit(gates);
  if (!std::isfinite(energies.remainder())) return Failure{Cause::not_finite};
  if (Status failure = work_.check_null_space(gates)) return failure;
  if (Status failure = check_balance(gates)) return failure;
  if (options_.estimate_leftover) {
    if (Status failure = newton_.estimate_leftover(leftover_)) return failure;
  }

  newton_.accept();
  work_.system.commit();
  trial_.commit_to(committed_);
  if (options_.newton.policy == Policy::standard) {
    const auto lap = work_.times.checks.start();
    if (work_.system.change_charts(committed_)) newton_.forget_motion();
  }
  gates_ = gates;
  energies_ = energies;
  previous_h_ = h;
  return {};
}

Status Integrator::check_balance(const GateValues& gates) {
  for (const Gate gate : {Gate::force_balance, Gate::moment_balance}) {
    if (passes(gate, gates[gate])) continue;
    if (options_.newton.policy == Policy::strict) return Failure{Cause::commit_gate, {}, gate, gates[gate]};
    leniencies_.balance_missed = true;
  }
  return {};
}

Status Integrator::check_null_rank() {
  const auto changed = std::ranges::mismatch(initial_nullity_, work_.scales.nullity).in1;
  if (changed == initial_nullity_.end()) return {};
  if (options_.newton.policy == Policy::strict) {
    return Failure{Cause::null_rank, {static_cast<Index>(changed - initial_nullity_.begin())}};
  }
  leniencies_.null_rank_changed = true;
  return {};
}

std::vector<Index> Integrator::nodes_of_changed_rank() const {
  std::vector<Index> nodes;
  for (Index node = 0; node < std::ssize(initial_nullity_); ++node) {
    if (initial_nullity_[node] != work_.scales.nullity[node]) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace nacre

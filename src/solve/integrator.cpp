#include "solve/integrator.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/vectors.hpp"
#include "solve/initial_state.hpp"

namespace nacre {

Integrator::Integrator(System& system, LinearSolver& solver, const IntegratorOptions& options)
    : options_(options),
      work_(system, solver),
      committed_(work_.layout.rows()),
      trial_(work_.layout, options.scheme),
      newton_(work_, trial_, options.newton),
      leftover_(options.estimate_leftover ? work_.layout.nodes() : 0) {
  if (is_static() && !is_linear()) search_.emplace(work_, trial_);
  if (options.measures_time_error) time_error_.emplace(work_, trial_);
}

Status Integrator::start(std::span<const double> position, std::span<const double> velocity,
                         std::span<const double> acceleration) {
  MotionState state(work_.layout.rows());
  std::ranges::copy(position, state.position.begin());
  const std::span<const DrivenRow> driven = work_.system.set_time(0);
  if (!is_static()) {
    std::ranges::copy(velocity, state.velocity.begin());
    if (!options_.solves_initial_acceleration) std::ranges::copy(acceleration, state.acceleration.begin());
    drive(driven, state);
    state.algorithmic_acceleration = state.acceleration;
  }
  Candidate opening;
  const bool is_solved = !is_static() && options_.solves_initial_acceleration;
  if (Status failure = is_solved ? start_consistently(state, opening) : start_as_given(state, opening))
    return failure;

  opening.gates[Gate::corrections] = opening.gates[Gate::exact_corrections] = 0;
  initial_nullity_ = work_.scales.nullity;
  std::ranges::replace(initial_nullity_, Nullity::nearly, Nullity::none);
  committed_ = std::move(state);
  if (time_error_) time_error_->set_origin(committed_.position);
  accepted_ = opening;
  opening_energies_ = opening.energies;
  previous_ = {};
  return {};
}

Status Integrator::start_consistently(MotionState& state, Candidate& opening) {
  const InitialState initial = make_consistent(work_, policy(), state, opening.gates);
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
  opening.energies = work_.audit(opening.gates);
  // The exempt rows of nearly null nodes are out of balance.
  const bool has_exempt_rows = std::ranges::count(work_.scales.nullity, Nullity::nearly) > 0;
  if (Status failure = has_exempt_rows ? Status{} : check_balance(opening.gates)) return failure;
  work_.system.commit();
  return {};
}

/// The system does not commit this state: the first increment's work starts from the last step's loads.
Status Integrator::start_as_given(const MotionState& state, Candidate& opening) {
  if (Status failure = work_.evaluate({state.position, state.velocity, state.acceleration, state.position}))
    return failure;
  GateValues unjudged;
  work_.measure(0, unjudged);
  opening.energies = work_.audit(unjudged);
  opening.is_stable = check_stability();
  return {};
}

bool Integrator::check_stability() {
  return search_ && search_->is_stable();
}

Status Integrator::advance(double h) {
  const Status failure = attempt({h, previous_.time + h});
  if (!failure) commit();
  return failure;
}

Status Integrator::converge(GateValues& gates) {
  if (!is_static()) return newton_.converge(attempt_.most_corrections, gates);
  if (!search_) {
    trial_.start(Guess::unmoved);
    return newton_.converge_from_start(attempt_.most_corrections, gates);
  }
  GateValues prediction;
  const Status unpredicted = search_->predict(prediction);
  if (Status failure = attempt_.relaxes
                           ? search_->relax(accepted_.is_stable && work_.system.is_conservative())
                           : unpredicted)
    return failure;
  return newton_.converge_from_start(attempt_.most_corrections, gates);
}

Status Integrator::attempt(const Attempt& attempt) {
  attempt_ = attempt;
  const TangentWeights weights = options_.scheme.weights(attempt.h);
  if (!is_static() && (!std::isnormal(weights.velocity) || !std::isnormal(weights.acceleration))) {
    return Failure{Cause::not_finite};
  }
  trial_.open(committed_, attempt.h, previous_.h > 0 ? previous_.h : attempt.h,
              work_.system.set_time(attempt.time));
  candidate_ = {};
  GateValues& gates = candidate_.gates;
  if (Status failure = converge(gates)) return failure;

  {
    const auto lap = work_.times.checks.start();
    gates[Gate::update] = trial_.update_defect();
  }
  if (!passes(Gate::update, gates[Gate::update])) {
    return Failure{Cause::commit_gate, {}, Gate::update, gates[Gate::update]};
  }
  // The null space belongs to the mass, which a static step does not use.
  if (Status failure = is_static() ? Status{} : check_null_rank()) return failure;
  if (is_static()) std::ranges::fill(work_.scales.nullity, Nullity::none);
  candidate_.energies = work_.audit(gates);
  if (is_static()) gates[Gate::null_dimension] = gates[Gate::psi] = gates[Gate::psi_plain] = std::nan("");
  if (!std::isfinite(candidate_.energies.remainder())) return Failure{Cause::not_finite};
  if (Status failure = work_.check_null_space(gates)) return failure;
  if (Status failure = check_balance(gates)) return failure;
  if (search_) candidate_.path = search_->shape();
  candidate_.is_stable = check_stability();
  return options_.estimate_leftover ? newton_.estimate_leftover(leftover_) : Status{};
}

void Integrator::commit() {
  newton_.accept();
  work_.system.commit();
  trial_.commit_to(committed_);
  if (policy() == Policy::standard) {
    const auto lap = work_.times.checks.start();
    if (work_.system.change_charts(committed_)) newton_.forget_motion();
  }
  accepted_ = candidate_;
  previous_ = attempt_;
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

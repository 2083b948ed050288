#include "verification/transient.hpp"

#include <fmt/core.h>

#include <cmath>

#include "nacre/core/error.hpp"

namespace nacre::verification {
namespace {

/// The largest defect of a formula, over the largest absolute sum of its terms.
class FormulaDefect {
 public:
  template <class... Terms>
  void add(double left, Terms... terms) {
    defect_.add(left - (... + terms));
    size_.add((... + std::abs(terms)));
  }
  [[nodiscard]] double value() const { return relative(defect_.value(), size_.value()); }

 private:
  Peak defect_, size_;
};

double update_defect(const Transient& run) {
  const auto [alpha, beta, gamma, kind] = run.scheme;
  const double h = run.h;
  Peak worst;
  for (std::size_t n = 1; n < run.states.size(); ++n) {
    const auto& [q0, v0, a0, lagged0] = run.states[n - 1];
    const auto& [q1, v1, a1, lagged1] = run.states[n];
    std::array<FormulaDefect, 3> formulas;
    for (std::size_t i = 0; i < q0.size(); ++i) {
      formulas[0].add(q1[i], q0[i], h * v0[i], h * h * (0.5 - beta) * lagged0[i], h * h * beta * lagged1[i]);
      formulas[1].add(v1[i], v0[i], h * (1 - gamma) * lagged0[i], h * gamma * lagged1[i]);
      formulas[2].add(lagged1[i], (1 + alpha) * a1[i], -alpha * a0[i]);
    }
    for (const FormulaDefect& formula : formulas) worst.add(formula.value());
  }
  return worst.value();
}

}  // namespace

Transient integrate(const Subject& subject, System& system, const TransientPlan& plan) {
  const auto judged = subject.wrap(system);
  const auto solver = make_krylov_solver(judged->pattern());
  Transient run{.scheme = subject.scheme(plan.alpha), .h = plan.duration / plan.steps};
  Integrator integrator(*judged, *solver,
                        {.scheme = run.scheme,
                         .newton = {.policy = Policy::strict, .correction_limit = study_correction_limit},
                         .estimate_leftover = true});
  for (int n = 0; n <= plan.steps; ++n) {
    if (const Status failure =
            n == 0 ? integrator.start(plan.position, plan.velocity) : integrator.advance(run.h)) {
      throw Error(fmt::format("increment {} of {}: {}", n, plan.steps, describe(*failure)));
    }
    run.states.push_back(integrator.state());
    run.energies.push_back(integrator.energies());
    run.worst_gates.keep_worst(integrator.gates());
    for (const PerChannel& node : integrator.leftover()) {
      for (int c = 0; c < channels; ++c) run.leftover[c] = std::max(run.leftover[c], node[c]);
    }
  }
  return run;
}

std::string describe(const Failure& failure) {
  if (!failure.gate) return std::string(name_of(failure.cause));
  return fmt::format("{} ({} is {:.3g})", name_of(failure.cause), rule_of(*failure.gate).id, failure.value);
}

void judge_gates(const GateValues& worst, double correction_limit, Evidence& evidence) {
  const auto at_most = [&](std::string_view rule, double limit, std::initializer_list<Gate> gates) {
    for (const Gate gate : gates) {
      if (std::isnan(worst[gate])) continue;
      evidence.at_most(rule, rule_of(gate).id, worst[gate], limit);
      evidence.set_gate();
    }
  };
  at_most("N2", 100, {Gate::corrections});
  at_most("N2", 1e-10, {Gate::residual_u, Gate::residual_phi});
  at_most("N2", correction_limit,
          {Gate::position_u, Gate::position_phi, Gate::velocity_u, Gate::velocity_phi, Gate::acceleration_u,
           Gate::acceleration_phi, Gate::algorithmic_acceleration_u, Gate::algorithmic_acceleration_phi});
  at_most("N2", 1e-12, {Gate::linear_solve});
  at_most("N3", 1e-10, {Gate::psi});
  at_most("N3", 1e-12, {Gate::update});
  at_most("N6", 1e-8, {Gate::force_balance, Gate::moment_balance});
  if (!std::isnan(worst[Gate::algebraic_rcond])) {
    evidence.at_least("N4", rule_of(Gate::algebraic_rcond).id, worst[Gate::algebraic_rcond], 0x1p-32);
    evidence.set_gate();
  }
}

void judge_increments(const Transient& run, Evidence& evidence) {
  judge_gates(run.worst_gates, study_correction_limit, evidence);
  evidence.at_most("N3", "update formulas", update_defect(run), 1e-12);
}

}  // namespace nacre::verification

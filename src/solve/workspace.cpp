#include "solve/workspace.hpp"

#include <cmath>
#include <utility>

namespace nacre {

Workspace::Workspace(System& equations, LinearSolver& linear_solver)
    : system(equations),
      solver(linear_solver),
      layout(system.pattern().layout()),
      matrix(system.pattern()),
      residual(layout.rows()),
      defect(layout.rows()),
      scales(layout),
      derivatives(layout.nodes()) {}

Status Workspace::evaluate(const Trial& trial) {
  const auto lap = times.residuals.start();
  if (Status invalid = system.evaluate(trial, residual)) return invalid;
  residual_norms = channel_norms(layout, residual);
  return check_finite(residual, residual_norms);
}

void Workspace::assemble(const TangentWeights& weights) {
  if (system.is_linear() && assembled_ == weights) return;
  const auto lap = times.tangents.start();
  system.tangent(weights, matrix);
  assembled_ = weights;
  expire_round();
}

void Workspace::forget_matrix() {
  assembled_.reset();
  solver.forget();
}

void Workspace::expire_round() {
  round_is_due_ = round_is_due_ || !system.is_linear();
}

void Workspace::measure(double null_tolerance, GateValues& gates) {
  const auto lap = times.checks.start();
  if (std::exchange(round_is_due_, false)) system.refresh_round();
  system.measure(null_tolerance, scales);
  residual_scales = record_residual(layout, residual, scales, gates);
}

Energies Workspace::audit(GateValues& gates) {
  const auto lap = times.checks.start();
  const Audit found = system.audit(scales, derivatives);
  record_null_space(layout, scales, derivatives, gates);
  record_balance(found, gates);
  return found.energies;
}

Status Workspace::check_null_space(const GateValues& gates) const {
  for (const Gate gate : {Gate::first_hidden, Gate::second_hidden, Gate::algebraic_rcond}) {
    if (gate == Gate::algebraic_rcond ? passes(gate, gates[gate]) : !std::isinf(gates[gate])) continue;
    return Failure{Cause::commit_gate, worst_null_node(gate, scales, derivatives), gate, gates[gate]};
  }
  return {};
}

Status Workspace::solve(std::span<const double> rhs, std::span<double> x, GateValues& gates) {
  const auto lap = times.linear_algebra.start();
  if (!std::isfinite(matrix.norm())) return Failure{Cause::not_finite};
  const std::int64_t factorisations = solver.work().factorisations;
  const LinearStatus status = solver.solve(matrix, rhs, rule_of(Gate::linear_solve).limit, x);
  if (solver.work().factorisations != factorisations) system.set_turn_origin();
  if (status == LinearStatus::singular) return Failure{Cause::singular_matrix};

  const double error = backward_error(matrix, x, rhs, defect);
  if (std::isnan(error)) return Failure{Cause::not_finite};
  gates[Gate::linear_solve] = std::fmax(gates[Gate::linear_solve], error);
  if (passes(Gate::linear_solve, error)) return {};
  const PerChannel norms = channel_norms(layout, defect);
  return Failure{Cause::linear_solve, largest_entry(defect, norms[1] > norms[0] ? 1 : 0), Gate::linear_solve,
                 error};
}

Definiteness Workspace::factorise() {
  const auto lap = times.linear_algebra.start();
  system.set_turn_origin();
  return solver.factorise(matrix);
}

void Workspace::turn_factor() {
  const auto lap = times.linear_algebra.start();
  if (solver.has_factor()) solver.turn(system.turns());
}

}  // namespace nacre

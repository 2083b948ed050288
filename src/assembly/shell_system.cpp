#include "assembly/shell_system.hpp"

#include <algorithm>

#include "assembly/drives.hpp"
#include "assembly/terms.hpp"

// The residual and the tangent. shell_checks.cpp has what the gates need, shell_rotations.cpp what
// follows from the nodes' rotations alone, and shell_steps.cpp the start and the end of a step.

namespace nacre {

bool ShellSystem::is_linear() const {
  return nonlinear_ == 0 && !terms_->changes_tangent;
}

bool ShellSystem::is_conservative() const {
  return !terms_->has_moments && !terms_->has_followers;
}

std::span<const DrivenRow> ShellSystem::set_time(double time) {
  terms_->set_time(time);
  return drives_->set_time(time);
}

NodeArrays ShellSystem::arrays() const {
  return {{trial_.position.data(), trial_.velocity.data(), trial_.acceleration.data(), nonlinear_,
           chart_changes_.references()},
          motions_.data(),
          charts_.data(),
          spin_derivatives_.data(),
          null_axes_.data(),
          reach_.data()};
}

Status ShellSystem::evaluate(const Trial& trial, std::span<double> residual) {
  trial_ = trial;
  const NodeArrays nodes = arrays();
  const auto invalid = layout_.reduce<std::optional<Index>>(
      [&](Index first, Index end) {
        const Index node = node_kernels_.orient(nodes.trial, first, end, motions_.data(), charts_.data());
        return node < 0 ? std::nullopt : std::optional(node);
      },
      [](std::optional<Index>& total, std::optional<Index> part) { total = total ? total : part; });
  if (invalid) {
    const Vector3 phi = values_at(trial.position, *invalid).phi;
    const Point sizes = to_point(magnitude(phi));
    const int dof = 3 + static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
    return Failure{
        std::isfinite(length(phi)) ? Cause::chart : Cause::not_finite, {*invalid, dof}, {}, length(phi)};
  }

  if (Status failure = elements_.residual(nodes, imbalance_)) return failure;
  terms_->evaluate(nodes, chart_changes_.charts().past_angles);

  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const NodeValues<double> sum = values_at(imbalance_, node);
      NodeValues<double> load{terms_->dead_force(node), {}};
      if (const TermSums* others = terms_->sums(node)) load += others->total();
      const NodeValues<double> rows{sum.u - load.u,
                                    charts_[node].jacobian.transposed().times(sum.phi - load.phi)};
      set_values(rows, imbalance_, node);
      set_values(masked(rows, layout_.free()[node]), residual, node);
    }
  });
  return {};
}

void ShellSystem::tangent(const TangentWeights& weights, BlockMatrix& matrix) {
  const NodeArrays nodes = arrays();
  layout_.for_ranges([&](Index first, Index end) {
    node_kernels_.differentiate(nodes.trial, weights, first, end, spin_derivatives_.data());
  });
  elements_.tangent(nodes, weights, matrix);
  terms_->add_tangent(weights, matrix);
  matrix.finish();
}

void ShellSystem::refresh_round() {
  elements_.refresh_round(arrays());
}

NodeValues<double> ShellSystem::total_load() const {
  return terms_->total_load();
}

NodeValues<double> ShellSystem::spatial(Index node, const NodeValues<double>& change) const {
  return {mesh_.length_scale() * change.u, charts_[node].jacobian.times(change.phi)};
}

NodeValues<double> ShellSystem::reaction(Index node) const {
  if (layout_.free()[node] == all_free) return {};
  const NodeValues<double> rows = masked(values_at(imbalance_, node), all_free & ~layout_.free()[node]);
  return {rows.u, charts_[node].jacobian.transposed().solve(rows.phi)};
}

NodeResult ShellSystem::result(Index node) const {
  const double ell = mesh_.length_scale();
  const NodeMotion<double>& motion = motions_[node];
  const NodeValues<double> held = reaction(node);
  const Vector3 rotation = chart_changes_.references() != nullptr
                               ? chart_changes_.total_rotation(node, motion.rotation)
                               : values_at(trial_.position, node).phi;
  return {{ell * motion.displacement, rotation},
          {ell * values_at(trial_.velocity, node).u, motion.spin.omega},
          {ell * motion.acceleration, motion.spin.alpha},
          {(1 / ell) * held.u, held.phi}};
}

}  // namespace nacre

#include "assembly/shell_system.hpp"

#include <algorithm>

// The residual and the tangent. shell_checks.cpp has what the gates need, and shell_rotations.cpp what
// follows from the nodes' rotations alone.

namespace nacre {

ShellSystem::ShellSystem(ShellMesh& mesh, const Step& step)
    : mesh_(mesh),
      layout_(mesh.layout()),
      node_kernels_(kernels_for<NodeKernels>(layout_.instruction_set())),
      nonlinear_(step.nonlinear_geometry ? 1 : 0),
      loads_(mesh.scaled_vector(step.loads, &PointLoad::magnitude, 1)),
      pattern_(layout_, mesh.corner_nodes(), max_corners),
      elements_(mesh, pattern_),
      motions_(layout_.nodes()),
      charts_(layout_.nodes()),
      spin_derivatives_(layout_.nodes()),
      null_axes_(layout_.nodes()),
      imbalance_(layout_.rows()),
      reach_(layout_.rows()),
      chart_changes_(layout_),
      turn_origins_(is_linear() ? 0 : layout_.nodes()),
      turns_(turn_origins_.size()) {
  for (Index node = 0; node < layout_.nodes(); ++node) {
    if (length(values_at(loads_, node).phi) != 0) moment_nodes_.push_back(node);
  }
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

  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const NodeValues<double> sum = values_at(imbalance_, node);
      const NodeValues<double> load = values_at(loads_, node);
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

  // A moment that is fixed in space enters as Jᵀm.
  for (const Index node : moment_nodes_) {
    if (layout_.free()[node] == 0) continue;
    double* block = matrix.block(pattern_.find(node, node));
    const Vector3 moment = (nonlinear_ * weights.position) * values_at(loads_, node).phi;
    for (int k = 0; k < 3; ++k) {
      double* column = &block[node_dofs * (3 + k) + 3];
      write3(read3(column) - charts_[node].jacobian.transposed_rate_times(axis<double>(k), moment), column);
    }
  }
  matrix.finish();
}

void ShellSystem::refresh_round() {
  elements_.refresh_round(arrays());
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

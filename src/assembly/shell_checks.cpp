#include <algorithm>

#include "assembly/shell_system.hpp"

// What the gates need of a shell: the residual's scales, the null space and the balance.

namespace nacre {
namespace {

/// One side of N6, summed node by node.
struct Balance {
  Vector3 sum{};
  double size = 0, round = 0;

  void add(const Vector3& term) {
    if (term.x == 0 && term.y == 0 && term.z == 0) return;
    sum += term;
    size += length(term);
  }
  void join(const Balance& other) {
    sum += other.sum;
    size += other.size;
    round += other.round;
  }
  [[nodiscard]] Imbalance result() const { return {length(sum), size, round}; }
};

}  // namespace

struct ShellSystem::NodeAudit {
  Energies energies;
  Balance force, moment;

  void join(const NodeAudit& other) {
    energies.kinetic += other.energies.kinetic;
    energies.strain += other.energies.strain;
    energies.drill += other.energies.drill;
    energies.external_work += other.energies.external_work;
    force.join(other.force);
    moment.join(other.moment);
  }
};

void ShellSystem::measure(double null_tolerance, Scales& scales) {
  const NodeReference<double>* references = chart_changes_.references();
  layout_.for_ranges([&](Index first, Index end) {
    for (std::size_t row = std::size_t{node_dofs} * first; row < std::size_t{node_dofs} * end; ++row) {
      reach_[row] = std::max(std::abs(trial_.position[row]), std::abs(trial_.committed_position[row]));
    }
    // A reference rotation is stored with round-off too.
    for (Index node = first; node < end && references != nullptr; ++node) {
      const auto [u, phi] = values_at(reach_, node);
      set_values({u, phi + 2.0 * magnitude(references[node].rotation.vector)}, reach_, node);
    }
  });
  const auto sums = elements_.scales(arrays());
  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) finish_scales(node, sums[node], null_tolerance, scales);
  });
}

void ShellSystem::finish_scales(Index node, const CornerScales<double>& sum, double null_tolerance,
                                Scales& scales) {
  const Jacobian<double>& chart = charts_[node].jacobian;
  const NodeValues<double> load = values_at(loads_, node);
  const Vector3 moment = chart.transposed().times(load.phi);
  set_values({sum.plain.u + magnitude(load.u), sum.plain.phi + magnitude(moment)}, scales.plain, node);
  set_values(sum.round, scales.round, node);

  // N4: the null direction is J⁻¹d, if the supports leave it free.
  const Vector3 d = director(node);
  const Vector3 direction = chart.solve(d);
  const Vector3 free = masked({{}, direction}, layout_.free()[node]).phi;
  const Vector3 held = magnitude(direction - free);
  const double most_held = std::max({held.x, held.y, held.z});
  const double norm = length(direction);
  const bool is_null = norm > 0 && most_held <= null_tolerance * norm;
  const Vector3 z = is_null ? (1 / (most_held == 0 ? norm : length(free))) * free : Vector3{};
  scales.nullity[node] = !is_null ? Nullity::none : most_held == 0 ? Nullity::exact : Nullity::nearly;
  set_values({{}, z}, scales.null_basis, node);
  scales.psi[node] = dot(z, sum.static_moment - moment);
  null_axes_[node] = is_null ? NullAxis<double>{d, 1 / norm} : NullAxis<double>{};
}

Audit ShellSystem::audit(const Scales& scales, std::span<PsiDerivatives> derivatives) {
  const auto sums = elements_.audit(arrays());
  auto total = layout_.reduce<NodeAudit>(
      [&](Index first, Index end) {
        NodeAudit part;
        for (Index node = first; node < end; ++node) {
          const CornerAudit<double>& sum = sums[node];
          if (scales.nullity[node] != Nullity::none) derivatives[node] = differentiate_psi(node, sum);
          add_to_audit(node, sum, scales, part);
        }
        return part;
      },
      [](NodeAudit& sum, const NodeAudit& part) { sum.join(part); });

  // The work of the moments, by the trapezoidal rule.
  for (const Index node : moment_nodes_) {
    const Vector3 before = values_at(trial_.committed_position, node).phi;
    const Vector3 change = values_at(trial_.position, node).phi - before;
    const Vector3 spin =
        jacobian_of(nonlinear_ * before).times(change) + charts_[node].jacobian.times(change);
    total.energies.external_work += dot(values_at(loads_, node).phi, spin) / 2;
  }
  trial_work_ = total.energies.external_work += committed_work_;
  return {total.energies, total.force.result(), total.moment.result()};
}

/// psi = n p, where p is the whole static moment about the director d, and n = 1/|J⁻¹d|. Terms with p
/// itself as a factor are left out, since N3-psi holds it at zero.
PsiDerivatives ShellSystem::differentiate_psi(Index node, CornerAudit<double> sum) const {
  const auto& [d, n] = null_axes_[node];
  const auto& [omega, alpha] = motions_[node].spin;
  const Vector3 d_rate = nonlinear_ * cross(omega, d);
  const Vector3 moment = nonlinear_ * values_at(loads_, node).phi;
  const auto subtract_load = [&](const Vector3& change, Tally<double>& tally) {
    tally.value -= dot(moment, change);
    tally.size += dot(magnitude(moment), magnitude(change));
  };
  subtract_load(d_rate, sum.p_rate);
  subtract_load(cross(alpha, d), sum.p_second_rate);
  subtract_load(cross(omega, d_rate), sum.p_second_rate);

  const Jacobian<double>& chart = charts_[node].jacobian;
  const Vector3 z = chart.solve(d);
  const Vector3 z_rate =
      chart.solve(d_rate - chart.rate_times(nonlinear_ * values_at(trial_.velocity, node).phi, z));
  const double mixed = -2 * n * n * n * dot(z, z_rate) * sum.p_rate.value;
  return {{n * sum.p_rate.value, n * sum.p_rate.size},
          {n * sum.p_second_rate.value + mixed, n * sum.p_second_rate.size + std::abs(mixed)},
          n * n * sum.p_stiffness,
          n * n * sum.drill_scale};
}

void ShellSystem::add_to_audit(Index node, const CornerAudit<double>& sum, const Scales& scales,
                               NodeAudit& audit) const {
  const NodeValues<double> load = values_at(loads_, node);
  const Vector3& displacement = motions_[node].displacement;
  audit.energies.kinetic += sum.kinetic_energy;
  audit.energies.strain += sum.strain_energy;
  audit.energies.drill += sum.drill_energy;
  audit.energies.external_work += dot(load.u, displacement - values_at(trial_.committed_position, node).u);

  const Vector3 arm = mesh_.positions()[node] + nonlinear_ * displacement;
  const auto add = [&](const NodeValues<double>& term) {
    audit.force.add(term.u);
    audit.moment.add(cross(arm, term.u));
    audit.moment.add(term.phi);
  };
  add(load);
  if (layout_.free()[node] != all_free) add(reaction(node));
  add({-1.0 * sum.inertia.u, -1.0 * sum.inertia.phi});

  const NodeValues<double> round = values_at(scales.round, node);
  const double force_round = length(round.u);
  audit.force.round += force_round;
  audit.moment.round += length(arm) * force_round + length(round.phi);
}

}  // namespace nacre

#include <algorithm>

#include "assembly/drives.hpp"
#include "assembly/shell_system.hpp"
#include "assembly/terms.hpp"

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
    energies.damping += other.energies.damping;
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
  NodeValues<double> plain{sum.plain.u + magnitude(terms_->dead_force(node)), sum.plain.phi};
  NodeValues<double> round = sum.round;
  Vector3 moment{};
  if (const TermSums* others = terms_->sums(node)) {
    moment = chart.transposed().times(others->total().phi);
    plain += {magnitude(others->load.u) + others->size.u,
              magnitude(chart.transposed().times(others->load.phi)) +
                  transposed_times(magnitude(chart.matrix()), others->size.phi)};
    round += terms_->round(node);
  }
  set_values(plain, scales.plain, node);
  set_values(round, scales.round, node);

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

  terms_->add_energies(total.energies);
  trial_ledger_.work = total.energies.external_work += committed_ledger_.work;
  trial_ledger_.dissipation = total.energies.damping += committed_ledger_.dissipation;
  return {total.energies, total.force.result(), total.moment.result()};
}

void ShellSystem::commit() {
  std::swap(committed_ledger_, trial_ledger_);
}

void ShellSystem::massless_rates(int order, std::span<double> rates) {
  std::ranges::fill(rates, 0.0);
  for (const MasslessRow& massless : unknowns_.massless) {
    const auto node = static_cast<Index>(massless.row / node_dofs);
    const auto [force, moment] = terms_->rates(node, true)[order - 1];
    set_values({-1.0 * force, -1.0 * moment}, rates, node);
  }
  terms_->subtract_dead_rates(order, rates);
}

/// psi = n p, where p is the whole static moment about the director d, and n = 1/|J⁻¹d|. Terms with p
/// itself as a factor are left out, since N3-psi holds it at zero.
PsiDerivatives ShellSystem::differentiate_psi(Index node, CornerAudit<double> sum) const {
  const auto& [d, n] = null_axes_[node];
  const auto& [omega, alpha] = motions_[node].spin;
  const Vector3 d_rate = nonlinear_ * cross(omega, d);
  const Jacobian<double>& chart = charts_[node].jacobian;
  const Vector3 z = chart.solve(d);
  if (const TermSums* others = terms_->sums(node)) {
    const auto subtract = [](const Vector3& moment, const Vector3& direction, Tally<double>& tally) {
      tally.value -= dot(moment, direction);
      tally.size += dot(magnitude(moment), magnitude(direction));
    };
    const Vector3 moment = others->twisting;
    const auto [rate, second_rate] = terms_->rates(node, false);
    subtract(moment, d_rate, sum.p_rate);
    subtract(rate.phi, d, sum.p_rate);
    subtract(moment, nonlinear_ * cross(alpha, d), sum.p_second_rate);
    subtract(moment, cross(omega, d_rate), sum.p_second_rate);
    subtract(2.0 * rate.phi, d_rate, sum.p_second_rate);
    subtract(second_rate.phi, d, sum.p_second_rate);
    const double springs = dot(d, terms_->spring_moment(node, z));
    sum.p_stiffness += springs;
    sum.drill_scale += std::abs(springs);
  }

  const Vector3 z_rate =
      chart.solve(d_rate - chart.rate_times(nonlinear_ * values_at(trial_.velocity, node).phi, z));
  const double mixed = -2 * n * n * n * dot(z, z_rate) * sum.p_rate.value;
  return {{n * sum.p_rate.value, n * sum.p_rate.size},
          {n * sum.p_second_rate.value + mixed, n * sum.p_second_rate.size + std::abs(mixed)},
          n * n * sum.p_stiffness,
          n * n * sum.drill_scale};
}

double ShellSystem::work_of(Index node, const NodeValues<double>& before,
                            const NodeValues<double>& now) const {
  const NodeValues<double> start = values_at(trial_.committed_position, node);
  const Vector3 change = values_at(trial_.position, node).phi - start.phi;
  double twice = dot(before.u + now.u, motions_[node].displacement - start.u);
  if (dot(now.phi, now.phi) + dot(before.phi, before.phi) != 0) {
    twice += dot(before.phi, jacobian_of(nonlinear_ * start.phi).times(change)) +
             dot(now.phi, charts_[node].jacobian.times(change));
  }
  return twice / 2;
}

/// Both forces are turned to the middle of the increment. There the chord of a rigid rotation by theta is a
/// spin by 2 sin(theta/2), on which forces that balance each other do no work.
double ShellSystem::turning_work_of(Index node, const NodeValues<double>& before,
                                    const NodeValues<double>& now) const {
  if (nonlinear_ == 0) return work_of(node, before, now);
  const NodeValues<double> start = values_at(trial_.committed_position, node);
  const Quaternion<double> whole =
      quaternion_of(charts_[node].jacobian.phi).after(quaternion_of(-1.0 * start.phi));
  const double cosine = std::sqrt((1 + whole.scalar) / 2);
  const Quaternion<double> half{cosine, (0.5 / cosine) * whole.vector};
  const Quaternion<double> back{cosine, -1.0 * half.vector};
  const auto mean = [&](const Vector3& first, const Vector3& last) {
    return 0.5 * (first + half.change_of(first) + last + back.change_of(last));
  };
  return dot(mean(before.u, now.u), motions_[node].displacement - start.u) +
         dot(mean(before.phi, now.phi), 2.0 * whole.vector);
}

void ShellSystem::add_to_audit(Index node, const CornerAudit<double>& sum, const Scales& scales,
                               NodeAudit& audit) {
  const TermSums* others = terms_->sums(node);
  const NodeValues<double> applied = terms_->load(node);
  const NodeValues<double> held = reaction(node);
  audit.energies.kinetic += sum.kinetic_energy;
  audit.energies.strain += sum.strain_energy;
  audit.energies.drill += sum.drill_energy;

  const NodeValues<double> working = drives_->masks()[node] != 0 ? applied + held : applied;
  set_values(working, trial_ledger_.loads, node);
  audit.energies.external_work += work_of(node, values_at(committed_ledger_.loads, node), working);
  NodeValues<double> damping{-1.0 * sum.damping.u, -1.0 * sum.damping.phi};
  if (others != nullptr) damping += others->damping;
  if (!trial_ledger_.damping.empty()) {
    set_values(damping, trial_ledger_.damping, node);
    audit.energies.damping -= turning_work_of(node, values_at(committed_ledger_.damping, node), damping);
  }

  const Vector3 arm = mesh_.positions()[node] + nonlinear_ * motions_[node].displacement;
  const auto add = [&](const NodeValues<double>& term) {
    audit.force.add(term.u);
    audit.moment.add(cross(arm, term.u));
    audit.moment.add(term.phi);
  };
  add(applied);
  if (layout_.free()[node] != all_free) add(held);
  if (!trial_ledger_.damping.empty()) add(damping);
  if (others != nullptr) {
    add(others->other);
    audit.moment.size += length(others->size.phi);  // of a rigid body's terms, which cancel at its node
  }
  add({-1.0 * sum.inertia.u, -1.0 * sum.inertia.phi});

  const NodeValues<double> round = values_at(scales.round, node);
  const double force_round = length(round.u);
  audit.force.round += force_round;
  audit.moment.round += length(arm) * force_round + length(round.phi);
}

}  // namespace nacre

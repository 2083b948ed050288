#include "solve/measures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "solve/node_maxima.hpp"

namespace nacre {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The entry of W⁻¹ A_alg W⁻¹; 0 unless k is finite and positive.
double scaled_stiffness(const PsiDerivatives& psi) {
  const double scaled = std::abs(psi.stiffness / psi.drill_scale);
  return psi.drill_scale > 0 && std::isfinite(scaled) ? scaled : 0;
}

}  // namespace

double ratio(double numerator, double denominator) {
  if (!std::isfinite(numerator) || !std::isfinite(denominator)) return infinity;
  return numerator == 0 ? 0 : numerator / denominator;
}

bool passes(Gate gate, double value) {
  const GateRule& rule = rule_of(gate);
  return rule.bound == Bound::at_least ? !(value < rule.limit) : !(value > rule.limit);
}

bool has_channel(const Layout& layout, int channel) {
  const int rows = 0b111 << channel * channel_dofs;
  return std::ranges::any_of(layout.free(), [&](FreeMask mask) { return (mask & rows) != 0; });
}

PerChannel channel_norms(const Layout& layout, std::span<const double> x) {
  const auto by_dof = largest_over_nodes<node_dofs>(layout, [&](Index node, auto& most) {
#pragma GCC unroll 6
    for (int dof = 0; dof < node_dofs; ++dof) most[dof].add(x[std::size_t{node_dofs} * node + dof]);
  });
  PerChannel norms{};
  for (int dof = 0; dof < node_dofs; ++dof) keep_larger(norms[dof / channel_dofs], by_dof[dof]);
  return norms;
}

Place largest_entry(std::span<const double> x, int channel) {
  Place place;
  double most = -1;
  for (std::size_t row = 0; row < x.size() && std::isfinite(most); ++row) {
    const int dof = static_cast<int>(row % node_dofs);
    if (dof / channel_dofs != channel || std::abs(x[row]) <= most) continue;
    most = std::abs(x[row]);
    place = {static_cast<Index>(row / node_dofs), dof};
  }
  return place;
}

Status check_finite(std::span<const double> x, const PerChannel& norms) {
  for (int channel = 0; channel < channels; ++channel) {
    if (!std::isfinite(norms[channel])) return Failure{Cause::not_finite, largest_entry(x, channel)};
  }
  return {};
}

PerChannel record_residual(const Layout& layout, std::span<const double> residual, const Scales& scales,
                           GateValues& gates) {
  constexpr double round_factor = gamma32 / 1e-10;
  // Three maxima (the defect, its scale, its plain scale) for u, for phi and for psi.
  constexpr int psi = 3 * channels;
  const auto most = largest_over_nodes<psi + 3>(layout, [&](Index node, auto& maxima) {
    const Nullity nullity = scales.nullity[node];
    const int judged = layout.free()[node] & (nullity == Nullity::nearly ? 0b111 : all_free);
    double psi_scale = 0;
    double psi_plain = 0;
#pragma GCC unroll 6
    for (int dof = 0; dof < node_dofs; ++dof) {
      if ((judged >> dof & 1) == 0) continue;
      const std::size_t row = std::size_t{node_dofs} * node + dof;
      const double scale = scales.plain[row] + round_factor * scales.round[row];
      const int first = 3 * (dof / channel_dofs);
      maxima[first].add(residual[row]);
      maxima[first + 1].add(scale);
      maxima[first + 2].add(scales.plain[row]);
      psi_scale += std::abs(scales.null_basis[row]) * scale;
      psi_plain += std::abs(scales.null_basis[row]) * scales.plain[row];
    }
    if (nullity != Nullity::exact) return;
    maxima[psi].add(scales.psi[node]);
    maxima[psi + 1].add(psi_scale);
    maxima[psi + 2].add(psi_plain);
  });

  const auto record = [&](bool applies, int first, Gate gate, Gate plain_gate) {
    gates[gate] = applies ? ratio(most[first], most[first + 1]) : std::nan("");
    gates[plain_gate] = applies ? ratio(most[first], most[first + 2]) : std::nan("");
  };
  for (int channel = 0; channel < channels; ++channel) {
    record(has_channel(layout, channel), 3 * channel, of_channel(Gate::residual_u, channel),
           of_channel(Gate::residual_u_plain, channel));
  }
  record(std::ranges::find(scales.nullity, Nullity::exact) != scales.nullity.end(), psi, Gate::psi,
         Gate::psi_plain);
  return {most[1], most[4]};
}

void record_null_space(const Layout& layout, const Scales& scales,
                       std::span<const PsiDerivatives> derivatives, GateValues& gates) {
  const auto dimension = std::ranges::count(scales.nullity, Nullity::exact);
  gates[Gate::null_dimension] = static_cast<double>(dimension);
  if (dimension == 0) return;

  const auto [rate, rate_size, second, second_size, norm, inverse_norm] =
      largest_over_nodes<6>(layout, [&](Index node, auto& maxima) {
        if (scales.nullity[node] != Nullity::exact) return;
        const PsiDerivatives& psi = derivatives[node];
        maxima[0].add(psi.rate.value);
        maxima[1].add(psi.rate.size);
        maxima[2].add(psi.second_rate.value);
        maxima[3].add(psi.second_rate.size);
        maxima[4].add(scaled_stiffness(psi));
        maxima[5].add(1 / scaled_stiffness(psi));
      });
  gates[Gate::first_hidden_raw] = ratio(rate, 1);
  gates[Gate::first_hidden] = ratio(rate, rate_size);
  gates[Gate::second_hidden_raw] = ratio(second, 1);
  gates[Gate::second_hidden] = ratio(second, second_size);
  gates[Gate::algebraic_rcond] = std::isfinite(inverse_norm) ? 1 / (norm * inverse_norm) : 0;
}

void record_balance(const Audit& audit, GateValues& gates) {
  const auto record = [&](const std::optional<Imbalance>& imbalance, Gate gate, Gate plain_gate) {
    if (!imbalance) return;
    gates[gate] = ratio(imbalance->value, imbalance->size + gamma32 / 1e-8 * imbalance->round);
    gates[plain_gate] = ratio(imbalance->value, imbalance->size);
  };
  record(audit.force, Gate::force_balance, Gate::force_balance_plain);
  record(audit.moment, Gate::moment_balance, Gate::moment_balance_plain);
}

Place worst_null_node(Gate gate, const Scales& scales, std::span<const PsiDerivatives> derivatives) {
  const auto badness = [&](Index node) {
    if (gate == Gate::psi) return std::abs(scales.psi[node]);
    if (gate == Gate::first_hidden) return std::abs(derivatives[node].rate.value);
    if (gate == Gate::second_hidden) return std::abs(derivatives[node].second_rate.value);
    return 1 / scaled_stiffness(derivatives[node]);
  };
  Place place;
  double worst = -1;
  for (Index node = 0; node < std::ssize(scales.nullity) && std::isfinite(worst); ++node) {
    if (scales.nullity[node] != Nullity::exact || badness(node) <= worst) continue;
    worst = badness(node);
    place.node = node;
  }
  if (place.node < 0) return place;
  const auto direction = std::span(scales.null_basis).subspan(std::size_t{node_dofs} * place.node, node_dofs);
  place.dof = static_cast<int>(std::ranges::max_element(direction, {}, [](double z) { return std::abs(z); }) -
                               direction.begin());
  return place;
}

}  // namespace nacre

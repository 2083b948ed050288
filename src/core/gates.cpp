#include "nacre/core/gates.hpp"

#include <cmath>
#include <limits>

namespace nacre {
namespace {

constexpr auto rules = std::to_array<GateRule>({
    {Gate::corrections, "corrections", Bound::at_most, 100},
    {Gate::exact_corrections, "exact_corrections"},
    {Gate::residual_u, "N2-R_u", Bound::at_most, 1e-10},
    {Gate::residual_phi, "N2-R_phi", Bound::at_most, 1e-10},
    {Gate::residual_u_plain, "N2-R_u_plain"},
    {Gate::residual_phi_plain, "N2-R_phi_plain"},
    {Gate::position_u, "N2-Q_u", Bound::at_most, 1e-10},
    {Gate::position_phi, "N2-Q_phi", Bound::at_most, 1e-10},
    {Gate::velocity_u, "N2-V_u", Bound::at_most, 1e-10},
    {Gate::velocity_phi, "N2-V_phi", Bound::at_most, 1e-10},
    {Gate::acceleration_u, "N2-a_u", Bound::at_most, 1e-10},
    {Gate::acceleration_phi, "N2-a_phi", Bound::at_most, 1e-10},
    {Gate::algorithmic_acceleration_u, "N2-A_u", Bound::at_most, 1e-10},
    {Gate::algorithmic_acceleration_phi, "N2-A_phi", Bound::at_most, 1e-10},
    {Gate::linear_solve, "N2-L", Bound::at_most, 1e-12},
    {Gate::psi, "N3-psi", Bound::at_most, 1e-10},
    {Gate::psi_plain, "N3-psi_plain"},
    {Gate::update, "N3-update", Bound::at_most, 1e-12},
    {Gate::first_hidden_raw, "N3-hidden1_raw"},
    {Gate::first_hidden, "N3-hidden1"},
    {Gate::second_hidden_raw, "N3-hidden2_raw"},
    {Gate::second_hidden, "N3-hidden2"},
    {Gate::null_dimension, "N4-null"},
    {Gate::algebraic_rcond, "N4-rcond", Bound::at_least, 0x1p-32},
    {Gate::force_balance, "N6-force", Bound::at_most, 1e-8},
    {Gate::moment_balance, "N6-moment", Bound::at_most, 1e-8},
    {Gate::force_balance_plain, "N6-force_plain"},
    {Gate::moment_balance_plain, "N6-moment_plain"},
});

constexpr bool lists_every_gate_in_order() {
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (static_cast<std::size_t>(rules[i].gate) != i) return false;
  }
  return rules.size() * sizeof(double) == sizeof(GateValues);
}
static_assert(lists_every_gate_in_order());

}  // namespace

std::span<const GateRule> gate_rules() {
  return rules;
}

const GateRule& rule_of(Gate gate) {
  return rules[static_cast<std::size_t>(gate)];
}

GateValues::GateValues() {
  values_.fill(std::numeric_limits<double>::quiet_NaN());
}

void GateValues::keep_worst(const GateValues& other) {
  for (const GateRule& rule : rules) {
    double& value = (*this)[rule.gate];
    value = rule.bound == Bound::at_least ? std::fmin(value, other[rule.gate])
                                          : std::fmax(value, other[rule.gate]);
  }
}

}  // namespace nacre

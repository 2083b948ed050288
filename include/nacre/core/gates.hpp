#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace nacre {

/// What is recorded of every accepted increment; docs/contract.md defines each. `u` and `phi` are
/// the translation and rotation channels. A `plain` ratio leaves out the round-off term of its scale.
enum class Gate {
  corrections,
  exact_corrections,
  residual_u,
  residual_phi,
  residual_u_plain,
  residual_phi_plain,
  position_u,
  position_phi,
  velocity_u,
  velocity_phi,
  acceleration_u,
  acceleration_phi,
  algorithmic_acceleration_u,
  algorithmic_acceleration_phi,
  linear_solve,
  psi,
  psi_plain,
  update,
  first_hidden_raw,
  first_hidden,
  second_hidden_raw,
  second_hidden,
  null_dimension,
  algebraic_rcond,
  force_balance,
  moment_balance,
  force_balance_plain,
  moment_balance_plain,
};

enum class Bound { recorded_only, at_most, at_least };

struct GateRule {
  Gate gate{};
  std::string_view id{};  ///< as in messages and result files, such as "N2-R_u"
  Bound bound = Bound::recorded_only;
  double limit = 0;
};

/// Every `Gate`, in its order.
[[nodiscard]] std::span<const GateRule> gate_rules();
[[nodiscard]] const GateRule& rule_of(Gate gate);

/// One value per `Gate`. NaN, which all start as, means that the gate does not apply.
class GateValues {
 public:
  GateValues();

  [[nodiscard]] double& operator[](Gate gate) { return values_[static_cast<std::size_t>(gate)]; }
  [[nodiscard]] double operator[](Gate gate) const { return values_[static_cast<std::size_t>(gate)]; }

  /// Keeps, of each gate, the worse of this value and the other's.
  void keep_worst(const GateValues& other);

 private:
  std::array<double, static_cast<std::size_t>(Gate::moment_balance_plain) + 1> values_{};
};

}  // namespace nacre

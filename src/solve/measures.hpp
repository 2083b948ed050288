#pragma once

#include <array>
#include <span>

#include "solve/system.hpp"

// The ratios of the contract, as pure functions of a trial's records.

namespace nacre {

inline constexpr double gamma32 = 0x1p-48 / (1 - 0x1p-48);

inline constexpr int channels = 2;
inline constexpr int channel_dofs = node_dofs / channels;
/// One value for u and one for phi.
using PerChannel = std::array<double, channels>;

/// The gate of a channel, given that of u.
[[nodiscard]] constexpr Gate of_channel(Gate gate_of_u, int channel) {
  return static_cast<Gate>(static_cast<int>(gate_of_u) + channel);
}

/// 0/0 is 0. Infinite if a nonzero is over 0 or either is not finite, so that every limit fails.
[[nodiscard]] double ratio(double numerator, double denominator);

/// Whether the value is within the gate's limit; true of a gate that does not apply.
[[nodiscard]] bool passes(Gate gate, double value);

/// Whether the channel has a free row.
[[nodiscard]] bool has_channel(const Layout& layout, int channel);

/// Infinity norms; NaN if an entry is not finite.
[[nodiscard]] PerChannel channel_norms(const Layout& layout, std::span<const double> x);

/// A channel's largest entry, or its first that is not finite.
[[nodiscard]] Place largest_entry(std::span<const double> x, int channel);
[[nodiscard]] Status check_finite(std::span<const double> x, const PerChannel& norms);

/// Records N2-R and N3-psi, without the rotation rows of nearly null nodes, and returns each channel's S.
PerChannel record_residual(const Layout& layout, std::span<const double> residual, const Scales& scales,
                           GateValues& gates);

/// Records the hidden defects, the null dimension and the rcond of A_alg, all of exactly null nodes.
void record_null_space(const Layout& layout, const Scales& scales,
                       std::span<const PsiDerivatives> derivatives, GateValues& gates);

void record_balance(const Audit& audit, GateValues& gates);

/// The node that is worst for a gate on psi, its derivatives or A_alg.
[[nodiscard]] Place worst_null_node(Gate gate, const Scales& scales,
                                    std::span<const PsiDerivatives> derivatives);

}  // namespace nacre

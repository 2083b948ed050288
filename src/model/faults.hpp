#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "nacre/model/model.hpp"

// The physical checks that `validate` is made of. A material or a step takes several lines of a deck, so
// the reader asks about each line's values on their own and can point at the one at fault.

namespace nacre {

inline constexpr std::int64_t max_increments = 1'000'000'000;

/// What is wrong and, after a line break, the likely fix. Empty if all is well.
using Fault = std::optional<std::string>;

[[nodiscard]] Fault elasticity_fault(const Material& material);
[[nodiscard]] Fault density_fault(const Material& material);
[[nodiscard]] Fault thickness_fault(double thickness);
[[nodiscard]] Fault time_fault(const Step& step);
[[nodiscard]] Fault alpha_fault(double alpha);

/// `kind` is "node" or "element".
[[nodiscard]] std::string duplicate_fault(std::string_view kind, Label label);

/// Passes a quadrilateral whose corners are convex and whose corner normals lie within 90 degrees of one
/// another, so that its Jacobian is positive everywhere.
[[nodiscard]] Fault shape_fault(Label element, const std::array<Node, 4>& corners);

}  // namespace nacre

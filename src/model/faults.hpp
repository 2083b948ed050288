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

[[nodiscard]] Fault finite_fault(std::string_view what, double value);
[[nodiscard]] Fault positive_fault(std::string_view what, double value);
[[nodiscard]] Fault nonnegative_fault(std::string_view what, double value);
[[nodiscard]] Fault direction_fault(std::string_view what, const Point& direction);

[[nodiscard]] Fault elasticity_fault(const Material& material);
[[nodiscard]] Fault density_fault(const Material& material);
[[nodiscard]] Fault damping_fault(const Material& material);
[[nodiscard]] Fault thickness_fault(double thickness);
[[nodiscard]] Fault transverse_shear_fault(const std::array<double, 3>& stiffness);
[[nodiscard]] Fault orientation_fault(const Orientation& orientation);
[[nodiscard]] Fault inertia_fault(const PointMass& mass);
[[nodiscard]] Fault amplitude_fault(const Amplitude& amplitude);
[[nodiscard]] Fault time_fault(const Step& step);
[[nodiscard]] Fault alpha_fault(double alpha);
[[nodiscard]] Fault modes_fault(const ModeRequest& modes);

/// `kind` is "node" or "element".
[[nodiscard]] std::string duplicate_fault(std::string_view kind, Label label);

}  // namespace nacre

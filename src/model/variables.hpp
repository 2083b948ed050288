#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

// The names by which `Step::frame_variables` and `HistoryRequest::variables` ask for output.

namespace nacre {

/// The fields of a result, in the order of `Field`.
inline constexpr std::array<std::string_view, 15> field_names{
    "U", "UR", "V", "VR", "A", "AR", "RF", "RM", "SF", "SM", "SE", "SK", "S", "MISES", "SPLY"};

/// By position in `field_names`.
using FieldSet = std::bitset<field_names.size()>;

/// The fields that an output variable, in capitals, stands for; or nothing if there is no such variable.
/// As in Abaqus, U brings UR, SF brings SM, and a component such as U3 brings its field. An energy such as
/// ALLKE is a variable without a field, since the energies are always written.
[[nodiscard]] std::optional<FieldSet> fields_of_variable(std::string_view variable);

}  // namespace nacre

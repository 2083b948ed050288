#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "results/fields.hpp"

// The names and codes that the writer and the reader share. docs/results.md describes the file.

namespace nacre::result_format {

inline constexpr std::int64_t version = 1;

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

inline constexpr std::array<std::string_view, 6> energy_columns{"kinetic", "strain",        "drill",
                                                                "damping", "external_work", "remainder"};

[[nodiscard]] inline std::array<double, energy_columns.size()> energy_row(const Energies& energies) {
  return {energies.kinetic, energies.strain,        energies.drill,
          energies.damping, energies.external_work, energies.remainder()};
}

inline constexpr std::array<std::string_view, 4> peak_columns{"value", "time", "index", "component"};

/// The dataset that holds a field's frames.
[[nodiscard]] inline std::string frames_path(FieldKey key) {
  return (key.location == Location::nodes ? "/VTKHDF/PointData/" : "/VTKHDF/CellData/") +
         std::string(nacre::name_of(key.field));
}

// `/frames/kind` is the step's procedure.
static_assert(Procedure{0} == Procedure::dynamic && Procedure{1} == Procedure::statics &&
              Procedure{2} == Procedure::frequency);

[[nodiscard]] constexpr std::string_view name_of(Procedure procedure) {
  if (procedure == Procedure::frequency) return "frequency";
  return procedure == Procedure::statics ? "static" : "dynamic";
}

[[nodiscard]] constexpr std::string_view name_of(Policy policy) {
  return policy == Policy::strict ? "strict" : "default";
}

[[nodiscard]] constexpr std::string_view name_of(Bound bound) {
  if (bound == Bound::recorded_only) return "recorded_only";
  return bound == Bound::at_most ? "at_most" : "at_least";
}

}  // namespace nacre::result_format

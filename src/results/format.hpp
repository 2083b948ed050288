#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "nacre/core/gates.hpp"
#include "nacre/core/types.hpp"

// The names and codes that the writer and the reader share. docs/results.md describes the file.

namespace nacre::result_format {

inline constexpr std::int64_t version = 1;

/// By `Field`.
inline constexpr std::array<const char*, 8> field_names{"U", "UR", "V", "VR", "A", "AR", "RF", "RM"};

inline constexpr std::array<std::string_view, 5> energy_columns{"kinetic", "strain", "drill", "external_work",
                                                                "remainder"};

[[nodiscard]] inline std::array<double, energy_columns.size()> energy_row(const Energies& energies) {
  return {energies.kinetic, energies.strain, energies.drill, energies.external_work, energies.remainder()};
}

/// `/frames/kind` of a state of a dynamic step.
inline constexpr std::int64_t dynamic_frame = 0;

[[nodiscard]] constexpr std::string_view name_of(Policy policy) {
  return policy == Policy::strict ? "strict" : "default";
}

[[nodiscard]] constexpr std::string_view name_of(Bound bound) {
  if (bound == Bound::recorded_only) return "recorded_only";
  return bound == Bound::at_most ? "at_most" : "at_least";
}

}  // namespace nacre::result_format

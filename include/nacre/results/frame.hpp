#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "nacre/core/gates.hpp"
#include "nacre/core/types.hpp"

namespace nacre {

/// The nodal fields, three global components each. Rates of rotation and moments are spatial.
enum class Field {
  displacement,          ///< U
  rotation,              ///< UR, a rotation vector in radians
  velocity,              ///< V
  angular_velocity,      ///< VR
  acceleration,          ///< A
  angular_acceleration,  ///< AR
  reaction_force,        ///< RF
  reaction_moment,       ///< RM
};

/// An accepted increment, the start of a step (increment 0), or a mode (numbered from 1).
struct Increment {
  int step = 1;  ///< from 1
  std::int64_t number = 0;
  double time = 0;  ///< total time
  GateValues gates{};
  Energies energies{};
  double step_time = 0;
  double load_factor = 1;                ///< in a static step, the share of its period that has passed
  std::optional<double> frequency_hz{};  ///< of a mode; negative if its eigenvalue is
};

/// A view of the state at an accepted increment.
struct Frame {
  Increment increment{};
  std::array<std::span<const Point>, 8> fields{};  ///< by `Field`; one point per node of the model

  [[nodiscard]] std::span<const Point> operator[](Field field) const {
    return fields[static_cast<std::size_t>(field)];
  }
};

}  // namespace nacre

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "nacre/core/gates.hpp"
#include "nacre/core/types.hpp"

namespace nacre {

/// docs/results.md gives the components and signs.
enum class Field {
  // At nodes, with three global components each. Rates of rotation and moments are spatial.
  displacement,          ///< U
  rotation,              ///< UR, a rotation vector in radians
  velocity,              ///< V
  angular_velocity,      ///< VR
  acceleration,          ///< A
  angular_acceleration,  ///< AR
  reaction_force,        ///< RF
  reaction_moment,       ///< RM

  // At the centres of elements, and averaged at nodes; in the shell's own axes.
  section_force,   ///< SF: N11, N22, N12, Q13, Q23, per unit length
  section_moment,  ///< SM: M11, M22, M12, per unit length
  section_strain,  ///< SE: conjugate to SF
  curvature,       ///< SK: conjugate to SM
  stress,          ///< S: S11, S22, S12 and von Mises on the bottom surface, then on the top
  mises,           ///< MISES: the largest von Mises stress through the thickness
  ply_stress,      ///< SPLY: ply by ply, as S but in the ply's axes; absent without plies
};

inline constexpr std::size_t nodal_field_count = 8;
inline constexpr std::size_t section_field_count = 7;

enum class Location { nodes, elements };

/// A field's values: a row of components for each node or element of the model.
struct FieldView {
  std::span<const double> values{};
  std::size_t components = 0;

  [[nodiscard]] std::span<const double> operator[](std::size_t item) const {
    return values.subspan(item * components, components);
  }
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

/// A view of the state at an accepted increment, or of a mode. A field that it lacks is empty: a step may
/// limit its frames (`Step::frame_variables`), and a mode has only U and UR.
struct Frame {
  Increment increment{};
  std::array<std::span<const Point>, nodal_field_count> fields{};  ///< by `Field`; a point for each node
  std::array<std::array<FieldView, section_field_count>, 2> section_fields{};  ///< by `Location`

  /// One of U to RM.
  [[nodiscard]] std::span<const Point> operator[](Field field) const {
    return fields[static_cast<std::size_t>(field)];
  }

  /// Any field, as in `frame.at(Location::nodes, Field::stress)[node][0]`.
  [[nodiscard]] FieldView at(Location location, Field field) const {
    const auto index = static_cast<std::size_t>(field);
    if (index >= nodal_field_count) {
      return section_fields[static_cast<std::size_t>(location)][index - nodal_field_count];
    }
    if (location != Location::nodes || fields[index].empty()) return {};
    return {{fields[index].front().data(), 3 * fields[index].size()}, 3};
  }
};

}  // namespace nacre

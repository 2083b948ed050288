#pragma once

#include <span>
#include <vector>

#include "core/vector3.hpp"
#include "linalg/layout.hpp"

namespace nacre {

/// The reference directors (docs/theory.md).
struct Directors {
  /// `corner_nodes` has four nodes for each element.
  Directors(std::span<const Vector3> positions, std::span<const Index> corner_nodes,
            std::span<const FreeMask> free, double fold_angle_degrees);

  std::vector<Vector3> of_corner;  ///< unit, on the element's positive side
  std::vector<Vector3> of_node;    ///< the only one of a smooth node; zero at a fold or an unused node
};

/// Whether the supports hold the node's rotation about the director.
[[nodiscard]] bool holds_drill(FreeMask free, const Vector3& director);

}  // namespace nacre

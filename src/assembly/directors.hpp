#pragma once

#include <span>
#include <vector>

#include "assembly/mesh_order.hpp"
#include "core/vector3.hpp"
#include "linalg/layout.hpp"

namespace nacre {

/// The reference directors (docs/theory.md), in the mesh's numbering.
struct Directors {
  /// Throws `ModelError` if a given normal is far from its element's.
  Directors(const Model& model, const MeshOrder& order, std::span<const Support> supports);

  std::vector<Vector3> of_corner;  ///< at [element * max_corners + corner]: unit, on the positive side
  std::vector<Vector3> of_node;    ///< the only one of a smooth node; zero at a fold or an unused node
};

/// Whether the supports hold the node's rotation about the director.
[[nodiscard]] bool holds_drill(FreeMask free, const Vector3& director);

}  // namespace nacre

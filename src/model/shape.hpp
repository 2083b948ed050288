#pragma once

#include "core/vector3.hpp"
#include "model/faults.hpp"

// The shape of a shell whose nodes exist.

namespace nacre {

/// Passes an element whose corners are convex and whose corner normals lie within 90 degrees of one
/// another, so that its Jacobian is positive everywhere.
[[nodiscard]] Fault shape_fault(const Model& model, const Element& element);

/// Angles are in degrees.
struct Distortion {
  double smallest_corner = 180, largest_corner = 0;
  double aspect_ratio = 1;  ///< the longest edge over the shortest
  double warp = 0;          ///< between the normals at opposite corners
};

/// For an element without a fault.
[[nodiscard]] Distortion distortion_of(const Model& model, const Element& element);

/// The unit normal at the centre of an element without a fault.
[[nodiscard]] Vector3 normal_of(const Model& model, const Element& element);

}  // namespace nacre

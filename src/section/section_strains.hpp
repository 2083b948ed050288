#pragma once

#include <array>

#include "core/tensor.hpp"

namespace nacre {

/// Green-Lagrange strains in the section's axes, which turn with the material. At a height z above the
/// mid-surface, along the positive normal, the strain is `membrane` + z `curvature`.
template <class Real>
struct SectionStrains {
  Vec3<Real> membrane, curvature;  ///< 11, 22 and twice 12
  std::array<Real, 2> shear;       ///< twice 13 and twice 23
};

/// The work conjugates of `SectionStrains`, per unit length.
template <class Real>
struct Resultants {
  Vec3<Real> membrane, moment;
  std::array<Real, 2> shear;
};
using SectionForces = Resultants<double>;

}  // namespace nacre

#pragma once

#include "core/tensor.hpp"

namespace nacre {

/// Resultants per unit length from strains in orthonormal surface axes, ordered (11, 22, 2 x 12).
template <class Real>
struct ElasticSection {
  Mat3<Real> membrane;
  Mat3<Real> bending;
  Real shear;  ///< transverse force per engineering shear strain
  Real drill;  ///< kd: an element stores kd chi²/2 at each corner
  Real thickness;
  Real density;
};

/// A homogeneous isotropic shell in plane stress, with the shear factor 5/6.
[[nodiscard]] ElasticSection<double> isotropic_section(double youngs_modulus, double poissons_ratio,
                                                       double density, double thickness);

}  // namespace nacre

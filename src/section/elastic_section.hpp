#pragma once

#include <array>

#include "section/section_strains.hpp"

namespace nacre {

/// What an element needs of its section. Strains are those of `SectionStrains`, and z is the height above
/// the mid-surface.
template <class Real>
struct ElasticSection {
  Mat3<Real> membrane, coupling, bending;  ///< A, B and D
  std::array<Real, 3> shear;               ///< K11, K22 and K12
  Real drill;                              ///< kd, unless `drill_stiffness` limits it
  Real thickness;
  Real rise;                 ///< from the nodes to the mid-surface, along the director
  std::array<Real, 5> mass;  ///< ∫ rho (2z/t)^k dz
  Real mass_damping, stiffness_damping;
};

template <class Real>
NACRE_INLINE Resultants<Real> forces_of(const ElasticSection<Real>& section, const SectionStrains<Real>& e) {
  const auto& k = section.shear;
  return {times(section.membrane, e.membrane) + times(section.coupling, e.curvature),
          times(section.coupling, e.membrane) + times(section.bending, e.curvature),
          {k[0] * e.shear[0] + k[2] * e.shear[1], k[2] * e.shear[0] + k[1] * e.shear[1]}};
}

/// The same section with lengths divided by ell. Energies and times keep their values.
[[nodiscard]] ElasticSection<double> scaled(ElasticSection<double> section, double ell);

/// kd of an element with this area: a quadrilateral stores kd chi²/2 at each corner.
[[nodiscard]] double drill_stiffness(const ElasticSection<double>& section, double area);

/// Whether the rotations stretch the mid-surface, or its stretching bends it.
[[nodiscard]] bool is_coupled(const ElasticSection<double>& section);

}  // namespace nacre

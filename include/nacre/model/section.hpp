#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "nacre/core/types.hpp"

// What shells are made of.

namespace nacre {

/// An orthotropic layer in plane stress. Axis 1 runs along the fibres, and axis 3 is the normal.
struct Lamina {
  double e1 = 0, e2 = 0, nu12 = 0;
  double g12 = 0, g13 = 0, g23 = 0;
};

/// Linear elastic.
struct Material {
  std::string name{};
  double youngs_modulus = 0;
  double poissons_ratio = 0;
  std::optional<double> density{};
  std::optional<Lamina> lamina{};  ///< replaces the two isotropic constants
  double mass_damping = 0;         ///< Rayleigh's alpha, per unit time
  double stiffness_damping = 0;    ///< Rayleigh's beta, a time; it acts on the strain rates
};

/// Three axes at each point of space. On a shell, the one after `normal_axis` in cyclic order is turned
/// about that axis by the angle, and projected on the surface as direction 1.
struct Orientation {
  enum class System {
    rectangular,  ///< axis 0 points from `origin` to `a`, and `b` lies in the plane of axes 0 and 1
    cylindrical,  ///< radial, circumferential and axial, about the line from `a` to `b`
    spherical,    ///< radial, circumferential and meridional, with the centre `a` and `b` on the polar axis
  };

  std::string name{};
  System system = System::rectangular;
  Point a{1, 0, 0}, b{0, 1, 0}, origin{};
  int normal_axis = 2;
  double angle_degrees = 0;
};

struct Ply {
  Index material = 0;
  double thickness = 0;
  double angle_degrees = 0;            ///< of the fibres from direction 1, anticlockwise about the normal
  std::optional<Index> orientation{};  ///< replaces the section's
};

struct ShellSection {
  Index material = 0;
  double thickness = 0;
  std::vector<Ply> plies{};  ///< in the direction of the normal; they replace the material and thickness
  /// Without one, direction 1 is the projection of global X, or of Z within 0.1 degree of X.
  std::optional<Index> orientation{};
  double offset = 0;                 ///< from the mid-surface to the nodes, in thicknesses along the normal
  bool has_nodal_thickness = false;  ///< takes `Node::thickness`; plies keep their shares of it
  std::optional<std::array<double, 3>> transverse_shear{};  ///< K11, K22 and K12, if not computed
  double added_mass = 0;                                    ///< per unit area
};

}  // namespace nacre

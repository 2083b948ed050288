#pragma once

#include "element/shell_kernels.hpp"
#include "element/symmetric.hpp"

// The terms in which a shape describes itself to the shell kernels. `Quad` shows what a shape provides.

namespace nacre::NACRE_ISA::shell {

using Vec = Vec3<Pack>;
using Mat = Mat3<Pack>;

/// The first two modes of every shape: the tangents at the centre, where r = s = 0.
inline constexpr int x_r = 0;
inline constexpr int x_s = 1;

/// A strain is the sum of its terms `weight` a·b, halved where a is b, less their reference values.
/// `a` is always a mode of the surface.
struct StrainTerm {
  int strain;
  int a, b;
  double weight = 1;
};

struct GaussPoint {
  double r, s, weight;
};

/// The heights at which the Jacobian is checked, in half thicknesses: those of Gauss's three points.
inline constexpr std::array<double, 3> gauss3{-0.77459666924148337704, 0, 0.77459666924148337704};

/// Derivatives along r and s, or what is conjugate to them.
template <class T>
struct Gradient {
  T r, s;
};

/// A shape has `plane` membrane strains, then as many of bending, then those of transverse shear. Its
/// internal unknowns are condensed.
template <int corner_count, int plane, int shears, int internal>
struct ShapeSizes {
  static constexpr int corners = corner_count;
  /// The surface has the modes before d_0. The director field has its mean d_0, and then the same modes.
  static constexpr int d_0 = corners - 1;
  static constexpr int mode_count = 2 * corners - 1;
  static constexpr int first_bending = plane;
  static constexpr int first_shear = 2 * plane;
  static constexpr int strain_count = first_shear + shears;
  static constexpr int internal_count = internal;
  static constexpr bool is_plain = false;  ///< promises that no batch is damped or coupled

  using Vectors = std::array<Vec, corners>;
  using SurfaceModes = std::array<Vec, d_0>;
  using Modes = std::array<Vec, mode_count>;
  using Strains = std::array<Pack, strain_count>;
  using Internals = std::array<Pack, internal>;
};

/// The contravariant base vectors at a point, in the section's axes 1 and 2.
struct SurfacePoint {
  Pack area;  ///< per unit r and s
  Pack r1, r2, s1, s2;

  /// Direction 1 at the centre is turned the shortest way, so that the node order does not matter.
  static SurfacePoint of(const Gradient<Vec>& g, const Gradient<Vec>& centre, const Vec& axis) {
    const Vec centre_normal = unit(cross(centre.r, centre.s));
    const Vec centre_axis = unit(axis - dot(axis, centre_normal) * centre_normal);
    const Vec normal = unit(cross(g.r, g.s));
    const Vec e1 = centre_axis -
                   (dot(centre_axis, normal) / (1.0 + dot(centre_normal, normal))) * (centre_normal + normal);
    const Vec e2 = cross(normal, e1);
    const Pack size = dot(cross(g.r, g.s), normal);
    return {size, dot(g.s, e2) / size, -dot(g.s, e1) / size, -dot(g.r, e2) / size, dot(g.r, e1) / size};
  }

  /// (e_11, e_22, 2 e_12) from (e_rr, e_ss, 2 e_rs)
  [[nodiscard]] NACRE_INLINE Vec cartesian(const Vec& e) const {
    return e.x * Vec{r1 * r1, r2 * r2, 2.0 * r1 * r2} + e.y * Vec{s1 * s1, s2 * s2, 2.0 * s1 * s2} +
           e.z * Vec{r1 * s1, r2 * s2, r1 * s2 + r2 * s1};
  }
  [[nodiscard]] NACRE_INLINE std::array<Pack, 2> cartesian(const Pack& along_r, const Pack& along_s) const {
    return {along_r * r1 + along_s * s1, along_r * r2 + along_s * s2};
  }
};

}  // namespace nacre::NACRE_ISA::shell

#pragma once

#include "element/shape.hpp"

namespace nacre::NACRE_ISA::shell {

/// MITC3+, with r and s measured from the centroid. The surface is x_0 + r x_r + s x_s, and the director
/// field d_0 + r d_r + s d_s plus a cubic bubble, whose two covariant components are the internal unknowns.
struct Triangle : ShapeSizes<3, 3, 3, 2> {
  static constexpr int d_r = 3, d_s = 4;
  static constexpr double third = 1.0 / 3, sixth = 1.0 / 6;

  /// Strains 6 and 7 are the constant shear that the three inner tying points give, and 8 is the twist.
  static constexpr std::array<StrainTerm, 17> strain_terms{{
      {0, x_r, x_r},
      {1, x_s, x_s},
      {2, x_r, x_s},
      {3, x_r, d_r},
      {4, x_s, d_s},
      {5, x_r, d_s},
      {5, x_s, d_r},
      {6, x_r, d_0},
      {6, x_r, d_r, sixth},
      {6, x_r, d_s, -sixth},
      {6, x_s, d_r, -sixth},
      {7, x_s, d_0},
      {7, x_s, d_s, sixth},
      {7, x_r, d_s, -sixth},
      {7, x_s, d_r, -sixth},
      {8, x_r, d_s},
      {8, x_s, d_r, -1},
  }};
  /// The bubble's mean curvature is zero, so only the constant shear moves it.
  static constexpr std::array<int, 2> condensed_strains{first_shear, first_shear + 2};

  /// Of kd: two triangles take the place of a quadrilateral.
  static constexpr double drill_weight = 0.5;

  /// Radon's rule, of degree 5.
  static constexpr std::array<GaussPoint, 7> stiffness_points = [] {
    constexpr double root = 3.87298334620741688518;  // sqrt(15)
    std::array<GaussPoint, 7> points{{{0, 0, 9.0 / 80}}};
    auto* point = &points[1];
    for (const double sign : {-1, 1}) {
      const double a = (sign * root - 1) / 21;
      const double weight = (155 + sign * root) / 2400;
      *point++ = {a, a, weight};
      *point++ = {-2 * a, a, weight};
      *point++ = {a, -2 * a, weight};
    }
    return points;
  }();
  static constexpr auto mass_points = stiffness_points;
  /// The Jacobian is linear in r and s, and so least at a corner.
  static constexpr std::array<GaussPoint, 0> checked_on_surface{};
  static constexpr std::array<GaussPoint, 3> checked_in_volume{
      {{-third, -third, 0}, {2 * third, -third, 0}, {-third, 2 * third, 0}}};

  NACRE_INLINE static constexpr double shape_function(int i, const GaussPoint& at) {
    return third + at.r * share(x_r, i) + at.s * share(x_s, i);
  }

  NACRE_INLINE static constexpr double share(int mode, int i) {
    if (mode == d_0) return third;
    if (i == 0) return -1;
    return i == (mode == x_r || mode == d_r ? 1 : 2) ? 1 : 0;
  }

  NACRE_INLINE static SurfaceModes surface_modes(const Vectors& v) { return {v[1] - v[0], v[2] - v[0]}; }
  NACRE_INLINE static Vec mean(const Vectors& v) { return third * (v[0] + v[1] + v[2]); }

  NACRE_INLINE static Pack volume_jacobian(const Modes& m, double r, double s, const Pack& z) {
    return dot(cross(m[x_r] + z * m[d_r], m[x_s] + z * m[d_s]), m[d_0] + r * m[d_r] + s * m[d_s]);
  }

  /// The surface has one gradient.
  struct DrillGradient {
    DrillGradient() = default;
    explicit DrillGradient(const Modes& /*reference*/) {}

    NACRE_INLINE static Gradient<Vec> at(int /*i*/, const Modes& m) { return {m[x_r], m[x_s]}; }
    NACRE_INLINE static Gradient<double> shares(int /*i*/, int j) { return {share(x_r, j), share(x_s, j)}; }
    NACRE_INLINE static Vectors forces(const std::array<Gradient<Vec>, corners>& on) {
      const Vec along_r = on[0].r + on[1].r + on[2].r;
      const Vec along_s = on[0].s + on[1].s + on[2].s;
      return {-1.0 * (along_r + along_s), along_r, along_s};
    }
  };

  class StrainField {
   public:
    StrainField(const Modes& m, const Vec& axis)
        : plane_(SurfacePoint::of({m[x_r], m[x_s]}, {m[x_r], m[x_s]}, axis)) {}

    [[nodiscard]] NACRE_INLINE const Pack& area(int /*point*/) const { return plane_.area; }

    [[nodiscard]] NACRE_INLINE SectionStrains<Pack> at(int point, const Strains& e,
                                                       const Internals& bubble) const {
      constexpr double tying_distance = 1e-4;  // from the centroid, of the points that tie the twist
      const GaussPoint& here = stiffness_points[point];
      const auto n = [&](int i) { return shape_function(i, here); };
      // The bubble is 27 N_0 N_1 N_2. It is 1/2 where the constant shear is tied, but with that weight coarse
      // meshes are too stiff in bending.
      constexpr double in_shear = 0.75;
      const Gradient<double> slope{27 * n(2) * (n(0) - n(1)), 27 * n(1) * (n(0) - n(2))};
      const Pack twist = 3 * tying_distance * e[8];
      return {plane_.cartesian({e[0], e[1], e[2]}),
              plane_.cartesian({e[3] + slope.r * bubble[0], e[4] + slope.s * bubble[1],
                                e[5] + slope.s * bubble[0] + slope.r * bubble[1]}),
              plane_.cartesian(e[6] + in_shear * bubble[0] + here.s * twist,
                               e[7] + in_shear * bubble[1] - here.r * twist)};
    }

    /// The element's mean strains, which are those of its centroid.
    [[nodiscard]] NACRE_INLINE ElementStrains<Pack> recover(const Strains& e, const Internals& bubble) const {
      const SectionStrains<Pack> centre = at(0, e, bubble);
      return {centre, {centre, centre, centre, centre}};
    }

   private:
    SurfacePoint plane_;
  };
};

}  // namespace nacre::NACRE_ISA::shell

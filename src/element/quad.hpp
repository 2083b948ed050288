#pragma once

#include "element/shape.hpp"

namespace nacre::NACRE_ISA::shell {

/// MITC4+ with four enhanced membrane strains. The surface is x_0 + r x_r + s x_s + r s x_d, and the
/// director field d_0 + r d_r + s d_s + r s d_d.
struct Quad : ShapeSizes<4, 6, 4, 4> {
  static constexpr int x_d = 2, d_r = 4, d_s = 5, d_d = 6;
  static constexpr std::array<double, corners> corner_r{-1, 1, 1, -1};
  static constexpr std::array<double, corners> corner_s{-1, -1, 1, 1};

  static constexpr std::array<StrainTerm, 23> strain_terms{{
      {0, x_r, x_r},  {1, x_s, x_s},  {2, x_r, x_s},  {3, x_r, x_d},  {4, x_s, x_d},  {5, x_d, x_d},
      {6, x_r, d_r},  {7, x_s, d_s},  {8, x_r, d_s},  {8, x_s, d_r},  {9, x_r, d_d},  {9, x_d, d_r},
      {10, x_s, d_d}, {10, x_d, d_s}, {11, x_d, d_d}, {12, x_r, d_0}, {12, x_d, d_s}, {13, x_r, d_s},
      {13, x_d, d_0}, {14, x_s, d_0}, {14, x_d, d_r}, {15, x_s, d_r}, {15, x_d, d_0},
  }};
  /// The internal unknowns depend on the strains from the first of these up to the second.
  static constexpr std::array<int, 2> condensed_strains{0, first_shear};
  static constexpr double drill_weight = 1;  ///< of kd

  static constexpr double gauss2 = 0.57735026918962576451;  // 1/sqrt(3)
  static constexpr std::array<GaussPoint, 4> stiffness_points{
      {{-gauss2, -gauss2, 1}, {gauss2, -gauss2, 1}, {gauss2, gauss2, 1}, {-gauss2, gauss2, 1}}};
  static constexpr std::array<GaussPoint, 9> mass_points = [] {
    constexpr std::array<double, 3> weight{5.0 / 9, 8.0 / 9, 5.0 / 9};
    std::array<GaussPoint, 9> points{};
    for (int k = 0; k < 9; ++k) points[k] = {gauss3[k % 3], gauss3[k / 3], weight[k % 3] * weight[k / 3]};
    return points;
  }();
  /// N5 checks the Jacobian at these on the mid-surface, and at these through the thickness.
  static constexpr auto checked_on_surface = stiffness_points;
  static constexpr auto checked_in_volume = mass_points;

  static constexpr double shape_function(int i, const GaussPoint& at) {
    return 0.25 * (1 + at.r * corner_r[i]) * (1 + at.s * corner_s[i]);
  }

  /// What corner i gives to a mode.
  NACRE_INLINE static constexpr double share(int mode, int i) {
    if (mode == d_0) return 0.25;
    if (mode == x_r || mode == d_r) return 0.25 * corner_r[i];
    if (mode == x_s || mode == d_s) return 0.25 * corner_s[i];
    return 0.25 * corner_r[i] * corner_s[i];
  }

  /// Neighbours are subtracted first, so that a common part leaves no round-off.
  NACRE_INLINE static SurfaceModes surface_modes(const Vectors& v) {
    return {0.25 * ((v[1] - v[0]) + (v[2] - v[3])), 0.25 * ((v[3] - v[0]) + (v[2] - v[1])),
            0.25 * ((v[2] - v[3]) - (v[1] - v[0]))};
  }
  NACRE_INLINE static Vec mean(const Vectors& v) { return 0.25 * ((v[0] + v[1]) + (v[2] + v[3])); }

  /// The determinant of the volume map at (r, s, z).
  NACRE_INLINE static Pack volume_jacobian(const Modes& m, double r, double s, const Pack& z) {
    const Vec twist = m[x_d] + z * m[d_d];
    const Vec g_r = (m[x_r] + z * m[d_r]) + s * twist;
    const Vec g_s = (m[x_s] + z * m[d_s]) + r * twist;
    return dot(cross(g_r, g_s), (m[d_0] + s * m[d_s]) + r * (m[d_r] + s * m[d_d]));
  }

  /// x_d = c_r x_r + c_s x_s + a normal part
  static Gradient<Pack> skew_of(const Modes& m) {
    const Vec normal = cross(m[x_r], m[x_s]);
    const Pack square = dot(normal, normal);
    return {dot(cross(m[x_d], m[x_s]), normal) / square, dot(cross(m[x_r], m[x_d]), normal) / square};
  }

  /// The surface's gradient as the drill term sees it at a corner: the centre's, plus twice that of the
  /// hourglass mode, which is the part of x_d that no linear field has.
  class DrillGradient {
   public:
    DrillGradient() = default;
    explicit DrillGradient(const Modes& reference) : c_(skew_of(reference)) {}

    [[nodiscard]] NACRE_INLINE Gradient<Vec> at(int i, const Modes& m) const {
      const Vec twice = 2.0 * (m[x_d] - c_.r * m[x_r] - c_.s * m[x_s]);
      return {m[x_r] + corner_s[i] * twice, m[x_s] + corner_r[i] * twice};
    }

    /// What corner j gives to the gradient at corner i.
    [[nodiscard]] NACRE_INLINE Gradient<Pack> shares(int i, int j) const {
      const Pack twice = twice_hourglass(j);
      return {share(x_r, j) + corner_s[i] * twice, share(x_s, j) + corner_r[i] * twice};
    }

    /// The forces on the corners, from those on their gradients.
    [[nodiscard]] NACRE_INLINE Vectors forces(const std::array<Gradient<Vec>, corners>& on) const {
      Vec along_r{}, along_s{}, on_hourglass{};
      NACRE_UNROLL
      for (int i = 0; i < corners; ++i) {
        along_r += on[i].r;
        along_s += on[i].s;
        on_hourglass += corner_r[i] * on[i].s + corner_s[i] * on[i].r;
      }
      Vectors result;
      NACRE_UNROLL
      for (int j = 0; j < corners; ++j)
        result[j] = share(x_r, j) * along_r + share(x_s, j) * along_s + twice_hourglass(j) * on_hourglass;
      return result;
    }

   private:
    [[nodiscard]] NACRE_INLINE Pack twice_hourglass(int j) const {
      return 2.0 * (share(x_d, j) - c_.r * share(x_r, j) - c_.s * share(x_s, j));
    }

    Gradient<Pack> c_;
  };

  /// Turns the generalised strains and the internal unknowns into the section's strains.
  class StrainField {
   public:
    StrainField(const Modes& m, const Vec& axis) : c_(skew_of(m)) {
      const Gradient<Vec> centre{m[x_r], m[x_s]};
      centre_ = SurfacePoint::of(centre, centre, axis);
      for (int i = 0; i < corners; ++i) {
        const GaussPoint& at = stiffness_points[i];
        points_[i] = SurfacePoint::of({m[x_r] + at.s * m[x_d], m[x_s] + at.r * m[x_d]}, centre, axis);
      }
    }

    [[nodiscard]] NACRE_INLINE const Pack& area(int point) const { return points_[point].area; }

    [[nodiscard]] NACRE_INLINE SectionStrains<Pack> at(int point, const Strains& e,
                                                       const Internals& enhanced) const {
      const double r = stiffness_points[point].r;
      const double s = stiffness_points[point].s;
      const auto covariant = [&](const Pack* k) {
        return Vec{k[0] + s * k[3] + s * s * k[5], k[1] + r * k[4] + r * r * k[5],
                   k[2] + r * k[3] + s * k[4] + 2 * r * s * k[5]};
      };
      const SurfacePoint& here = points_[point];
      const Vec added =
          centre_.cartesian({r * enhanced[0], s * enhanced[1], r * enhanced[2] + s * enhanced[3]});
      return {here.cartesian(covariant(tied_membrane(e).data())) + (centre_.area / here.area) * added,
              here.cartesian(covariant(&e[first_bending])),
              here.cartesian(e[first_shear] + s * e[first_shear + 1],
                             e[first_shear + 2] + r * e[first_shear + 3])};
    }

    /// The bilinear field through the stiffness points.
    [[nodiscard]] NACRE_INLINE ElementStrains<Pack> recover(const Strains& e,
                                                            const Internals& enhanced) const {
      std::array<SectionStrains<Pack>, corners> found;
      NACRE_UNROLL
      for (int point = 0; point < corners; ++point) found[point] = at(point, e, enhanced);
      // Outwards along the lines of points in r, and then along those in s.
      const auto extend = [&](int a, int b) {
        constexpr double beyond = (1 / gauss2 - 1) / 2;
        const SectionStrains<Pack> step = plus(found[a], -1, found[b]);
        found[a] = plus(found[a], beyond, step);
        found[b] = plus(found[b], -beyond, step);
      };
      extend(0, 1);
      extend(3, 2);
      extend(0, 3);
      extend(1, 2);
      const SectionStrains<Pack> sum = plus(plus(found[0], 1, found[1]), 1, plus(found[2], 1, found[3]));
      return {plus(sum, -0.75, sum), {found[0], found[1], found[2], found[3]}};
    }

   private:
    /// a + factor b
    NACRE_INLINE static SectionStrains<Pack> plus(const SectionStrains<Pack>& a, double factor,
                                                  const SectionStrains<Pack>& b) {
      return {a.membrane + factor * b.membrane,
              a.curvature + factor * b.curvature,
              {a.shear[0] + factor * b.shear[0], a.shear[1] + factor * b.shear[1]}};
    }

    /// MITC4+: keeps the edge strains n_r = m1 + m6 and n_s = m2 + m6, and replaces m6.
    [[nodiscard]] NACRE_INLINE std::array<Pack, 6> tied_membrane(const Strains& m) const {
      const Pack n_r = m[0] + m[5];
      const Pack n_s = m[1] + m[5];
      const Pack tied = (c_.r * (m[3] - c_.r * n_r - c_.s * m[2]) + c_.s * (m[4] - c_.s * n_s)) /
                        (1.0 - c_.r * c_.r - c_.s * c_.s);
      return {n_r - tied, n_s - tied, m[2], m[3], m[4], tied};
    }

    Gradient<Pack> c_;
    SurfacePoint centre_;
    std::array<SurfacePoint, corners> points_;
  };
};

}  // namespace nacre::NACRE_ISA::shell

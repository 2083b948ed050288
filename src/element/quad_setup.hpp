#pragma once

#include "element/quad_geometry.hpp"

// Integrates an elastic quadrilateral once, into its constant stiffness H and mass C_k.

namespace nacre::NACRE_ISA::quad {

/// The contravariant base vectors at a point, in orthonormal surface axes 1 and 2.
struct SurfacePoint {
  Pack area;  ///< per unit r and s
  Pack r1, r2, s1, s2;

  /// (e_11, e_22, 2 e_12) from (e_rr, e_ss, 2 e_rs)
  [[nodiscard]] Vec cartesian(const Vec& e) const {
    return e.x * Vec{r1 * r1, r2 * r2, 2.0 * r1 * r2} + e.y * Vec{s1 * s1, s2 * s2, 2.0 * s1 * s2} +
           e.z * Vec{r1 * s1, r2 * s2, r1 * s2 + r2 * s1};
  }
};

/// The axes are the centre's, turned the shortest way, so that the node order does not matter.
inline SurfacePoint surface_point(const Modes& m, double r, double s) {
  const Vec centre_normal = unit(cross(m[x_r], m[x_s]));
  const Vec centre_axis = unit(m[x_r]);
  const Vec g_r = m[x_r] + s * m[x_d];
  const Vec g_s = m[x_s] + r * m[x_d];
  const Vec normal = unit(cross(g_r, g_s));
  const Vec e1 = centre_axis -
                 (dot(centre_axis, normal) / (1.0 + dot(centre_normal, normal))) * (centre_normal + normal);
  const Vec e2 = cross(normal, e1);
  const Pack area = dot(cross(g_r, g_s), normal);
  return {area, dot(g_s, e2) / area, -dot(g_s, e1) / area, -dot(g_r, e2) / area, dot(g_r, e1) / area};
}

/// The covariant strain that each of six membrane or bending strains gives at (r, s).
inline std::array<Vec, 6> covariant_patterns(double r, double s) {
  const auto vec = [](double a, double b, double c) { return Vec{broadcast(a), broadcast(b), broadcast(c)}; };
  return {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1), vec(s, 0, r), vec(0, r, s), vec(s * s, r * r, 2 * r * s)};
}

/// MITC4+: keeps the edge strains n_r = m1 + m6 and n_s = m2 + m6, and replaces m6 by
/// (c_r m4 + c_s m5 - c_r² n_r - c_s² n_s - c_r c_s m3) / (1 - c_r² - c_s²).
inline void tie_membrane(const Pack& c_r, const Pack& c_s, std::array<Vec, 6>& patterns) {
  const Pack rr = c_r * c_r;
  const Pack ss = c_s * c_s;
  const std::array<Pack, 6> weights{-rr, -ss, -c_r * c_s, c_r, c_s, -rr - ss};
  const Vec replaced = (1.0 / (1.0 - rr - ss)) * (patterns[5] - patterns[0] - patterns[1]);
  patterns[5] = patterns[0] + patterns[1];
  for (int k = 0; k < 6; ++k) patterns[k] += weights[k] * replaced;
}

template <int n>
void add_energy(const std::array<Vec, n>& strains, const Mat& moduli, const Pack& area, Symmetric<n>& h) {
  for (int i = 0; i < n; ++i) {
    const Vec resultant = area * times(moduli, strains[i]);
    for (int j = 0; j <= i; ++j) h(i, j) += dot(resultant, strains[j]);
  }
}

/// Returns the area.
inline Pack integrate_stiffness(const Modes& m, const ElasticSection<Pack>& section, Constants& c) {
  constexpr int enhanced = 4;
  Symmetric<6 + enhanced> membrane{};
  const SurfacePoint centre = surface_point(m, 0, 0);
  const Mat shear_moduli{section.shear * axis<Pack>(0), section.shear * axis<Pack>(1), Vec{}};
  Pack area{};
  for (int i = 0; i < corners; ++i) {
    const double r = gauss2 * corner_r[i];
    const double s = gauss2 * corner_s[i];
    const SurfacePoint point = surface_point(m, r, s);
    area += point.area;

    std::array<Vec, 6> patterns = covariant_patterns(r, s);
    for (Vec& pattern : patterns) pattern = point.cartesian(pattern);
    add_energy<6>(patterns, section.bending, point.area, c.bending);

    tie_membrane(c.c_r, c.c_s, patterns);
    std::array<Vec, 6 + enhanced> stretch;
    for (int k = 0; k < 6; ++k) stretch[k] = patterns[k];
    const auto mapped = [&](int k) { return (centre.area / point.area) * centre.cartesian(axis<Pack>(k)); };
    stretch[6] = r * mapped(0);
    stretch[7] = s * mapped(1);
    stretch[8] = r * mapped(2);
    stretch[9] = s * mapped(2);
    add_energy<6 + enhanced>(stretch, section.membrane, point.area, membrane);

    const Vec along_r{point.r1, point.r2, Pack{}};
    const Vec along_s{point.s1, point.s2, Pack{}};
    add_energy<4>({along_r, s * along_r, along_s, r * along_s}, shear_moduli, point.area, c.shear);
  }

  // The enhanced modes take the values that minimise the energy.
  for (int k = 6 + enhanced - 1; k >= 6; --k) {
    for (int i = 0; i < k; ++i) {
      const Pack multiplier = membrane(k, i) / membrane(k, k);
      for (int j = 0; j <= i; ++j) membrane(i, j) -= multiplier * membrane(k, j);
    }
  }
  for (std::size_t k = 0; k < c.membrane.lower.size(); ++k) c.membrane.lower[k] = membrane.lower[k];
  return area;
}

inline void integrate_mass(const Modes& m, const Pack& density, Constants& c) {
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      const double r = gauss3[a];
      const double s = gauss3[b];
      std::array<Pack, 3> moments{};
      for (int level = 0; level < 3; ++level) {
        const Pack z = gauss3[level] * c.half_thickness;
        const Pack mass = gauss3_weight[a] * gauss3_weight[b] * gauss3_weight[level] * c.half_thickness *
                          density * volume_jacobian(m, r, s, z);
        moments[0] += mass;
        moments[1] += mass * z;
        moments[2] += mass * z * z;
      }
      const auto shape = [&](int i) { return 0.25 * (1 + r * corner_r[i]) * (1 + s * corner_s[i]); };
      for (int k = 0; k < 3; ++k) {
        for (int i = 0; i < corners; ++i) {
          for (int j = 0; j <= i; ++j) c.mass[k](i, j) += shape(i) * shape(j) * moments[k];
        }
      }
    }
  }
}

template <int n>
Pack infinity_norm(const Symmetric<n>& a) {
  Pack norm{};
  for (int i = 0; i < n; ++i) {
    Pack row{};
    for (int j = 0; j < n; ++j) row += magnitude(a(i, j));
    norm = greater(norm, row);
  }
  return norm;
}

/// 1 / (‖A‖ ‖A⁻¹‖), or 0 unless every Cholesky pivot is positive. Overwrites A.
template <int n>
Pack reciprocal_condition(Symmetric<n>& a) {
  const Pack norm = infinity_norm(a);
  auto positive = norm > 0.0;
  // Sweeping every pivot leaves -A⁻¹; the pivots are those of Cholesky, squared.
  for (int k = 0; k < n; ++k) {
    positive &= a(k, k) > 0.0;
    const Pack inverse = 1.0 / a(k, k);
    std::array<Pack, n> column;
    for (int i = 0; i < n; ++i) column[i] = a(i, k);
    Pack* entry = a.lower.data();
    for (int i = 0; i < n; ++i) {
      const Pack multiplier = column[i] * inverse;
      for (int j = 0; j <= i; ++j) *entry++ -= multiplier * column[j];
    }
    for (int i = 0; i < n; ++i) a(i, k) = column[i] * inverse;
    a(k, k) = -inverse;
  }
  return positive ? 1.0 / (norm * infinity_norm(a)) : Pack{};
}

/// N4, on three translations and two turns of the director at each corner.
inline Pack mass_condition(const Constants& c, const PerCorner<Vec>& positions, MassScaling scaling) {
  constexpr int directions = 5;
  Pack longest{};
  for (int i = 0; i < corners; ++i) {
    const Vec edge = positions[(i + 1) % corners] - positions[i];
    longest = greater(longest, dot(edge, edge));
  }
  const auto order = [](int k) { return k % directions < 3 ? 0 : 1; };
  std::array<Vec, corners * directions> basis;
  for (int i = 0; i < corners; ++i) {
    const Vec& d = c.directors[i];
    const Vec tangent = unit(c.surface[x_r] - dot(c.surface[x_r], d) * d);
    for (int k = 0; k < 3; ++k) basis[directions * i + k] = square_root(longest) * axis<Pack>(k);
    basis[directions * i + 3] = tangent;
    basis[directions * i + 4] = cross(d, tangent);
  }
  const auto entry = [&](int i, int j) {
    return c.mass[order(i) + order(j)](i / directions, j / directions) * dot(basis[i], basis[j]);
  };
  if (scaling == MassScaling::own_diagonal) {
    for (int i = 0; i < corners * directions; ++i) basis[i] = (1.0 / square_root(entry(i, i))) * basis[i];
  }
  Symmetric<corners * directions> block;
  for (int i = 0; i < corners * directions; ++i) {
    for (int j = 0; j <= i; ++j) block(i, j) = entry(i, j);
  }
  return reciprocal_condition(block);
}

inline ShellProperties<Pack> prepare(const ShellDefinition<Pack>& shell, MassScaling scaling, Constants& c) {
  const Modes m = modes_of(shell.corners, shell.directors);
  const Vec normal = cross(m[x_r], m[x_s]);
  const Pack area_squared = dot(normal, normal);
  c = Constants{};
  c.surface = {m[x_r], m[x_s], m[x_d]};
  c.directors = shell.directors;
  c.c_r = dot(cross(m[x_d], m[x_s]), normal) / area_squared;
  c.c_s = dot(cross(m[x_r], m[x_d]), normal) / area_squared;
  c.half_thickness = 0.5 * shell.section.thickness;
  c.drill = shell.section.drill / (4.0 * area_squared);

  ShellProperties<Pack> properties{};
  properties.area = integrate_stiffness(m, shell.section, c);
  integrate_mass(m, shell.section.density, c);
  for (int i = 0; i < corners; ++i) {
    for (int j = 0; j < corners; ++j) {
      properties.mass += c.mass[0](i, j);
      properties.mass_moment += c.mass[0](i, j) * shell.corners[j] + c.mass[1](i, j) * shell.directors[j];
    }
  }
  properties.mass_rcond = mass_condition(c, shell.corners, scaling);
  return properties;
}

}  // namespace nacre::NACRE_ISA::quad

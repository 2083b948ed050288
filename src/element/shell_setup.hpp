#pragma once

#include "element/shell_constants.hpp"

// Integrates an elastic element once, into its constant stiffness H and mass C_k.

namespace nacre::NACRE_ISA::shell {

/// Returns the area of the mid-surface.
template <class Shape>
Pack integrate_stiffness(const Part<Shape>& part, const ElasticSection<Pack>& section) {
  constexpr int strains = Shape::strain_count;
  constexpr int size = strains + Shape::internal_count;
  Recovery<Shape>& recovery = part.recovery();
  Symmetric<size> h{};
  Pack area{};
  for (int point = 0; point < std::ssize(Shape::stiffness_points); ++point) {
    const Pack weight = Shape::stiffness_points[point].weight * recovery.field.area(point);
    area += weight;
    std::array<SectionStrains<Pack>, size> unit;
    for (int i = 0; i < size; ++i) {
      typename Shape::Strains e{};
      typename Shape::Internals internals{};
      (i < strains ? e[i] : internals[i - strains]) = broadcast(1);
      unit[i] = recovery.field.at(point, e, internals);
      const auto [membrane, moment, shear] = forces_of(section, unit[i]);
      for (int j = 0; j <= i; ++j) {
        h(i, j) += weight * (dot(membrane, unit[j].membrane) + dot(moment, unit[j].curvature) +
                             shear[0] * unit[j].shear[0] + shear[1] * unit[j].shear[1]);
      }
    }
  }

  // The internal unknowns take the values that minimise the energy.
  for (int k = strains; k < size; ++k) h.sweep(k);
  for (int k = recovery.first; k < recovery.end; ++k) {
    for (int n = strains; n < size; ++n) recovery.internals[k - recovery.first][n - strains] = -h(n, k);
  }
  Constants<Shape>& c = part.constants();
  c.membrane.take_block(h, 0);
  c.bending.take_block(h, Shape::first_bending);
  c.shear.take_block(h, Shape::first_shear);
  if (Coupling<Shape>* coupling = part.coupling()) {
    for (int i = 0; i < Shape::first_bending; ++i) {
      for (int j = 0; j < Shape::first_bending; ++j) coupling->h[i][j] = h(i, Shape::first_bending + j);
    }
  }
  return area;
}

template <class Shape>
typename Shape::Modes mid_surface(const Part<Shape>& part) {
  typename Shape::Modes modes = part.constants().reference_modes();
  if (const Coupling<Shape>* coupling = part.coupling()) coupling->lift(modes);
  return modes;
}

/// C_k for a density with the given `ElasticSection::mass`. The Jacobian is quadratic in z, so three heights
/// give it.
template <class Shape>
std::array<Symmetric<Shape::corners>, 3> integrate_mass(const Part<Shape>& part,
                                                        const std::array<Pack, 5>& density) {
  const typename Shape::Modes m = mid_surface(part);
  const Pack half = part.constants().half_thickness;
  const Pack rise = part.coupling() != nullptr ? part.coupling()->rise : Pack{};
  std::array<Symmetric<Shape::corners>, 3> mass{};
  for (const GaussPoint& point : Shape::mass_points) {
    std::array<Pack, 3> j;
    for (int k = 0; k < 3; ++k) j[k] = Shape::volume_jacobian(m, point.r, point.s, (k - 1.0) * half);
    const auto central = [&](int k) {
      return j[1] * density[k] + 0.5 * (j[2] - j[0]) * density[k + 1] +
             0.5 * ((j[2] - j[1]) + (j[0] - j[1])) * density[k + 2];
    };
    const Pack first = half * central(1);
    const std::array<Pack, 3> moments{central(0), first + rise * central(0),
                                      half * half * central(2) + rise * (2.0 * first + rise * central(0))};
    for (int a = 0; a < Shape::corners; ++a) {
      for (int b = 0; b <= a; ++b) {
        const double weight =
            point.weight * Shape::shape_function(a, point) * Shape::shape_function(b, point);
        for (int k = 0; k < 3; ++k) mass[k](a, b) += weight * moments[k];
      }
    }
  }
  return mass;
}

template <class Shape>
ShellMoments<Pack> moments_of(const Part<Shape>& part) {
  const Constants<Shape>& c = part.constants();
  const Pack t = 2.0 * c.half_thickness;
  const auto volume = integrate_mass(part, {t, Pack{}, t / 3.0, Pack{}, t / 5.0});
  ShellMoments<Pack> result{};
  for (int i = 0; i < Shape::corners; ++i) {
    for (int j = 0; j < Shape::corners; ++j) {
      for (int k = 0; k < 3; ++k) result.mass[k][i][j] = c.mass[k](i, j);
      for (int k = 0; k < 2; ++k) result.volume[k][i] += volume[k](i, j);
    }
  }
  return result;
}

/// N4, on three translations and two turns of the director at each corner.
template <class Shape>
Pack mass_condition(const Constants<Shape>& c, const typename Shape::Vectors& positions,
                    MassScaling scaling) {
  constexpr int corners = Shape::corners;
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

template <class Shape>
ShellProperties<Pack> prepare(const Part<Shape>& part, const ShellDefinition<Pack>& shell,
                              MassScaling scaling) {
  Constants<Shape>& c = part.constants();
  typename Shape::Vectors positions;
  for (int i = 0; i < Shape::corners; ++i) {
    positions[i] = shell.corners[i];
    c.directors[i] = shell.directors[i];
  }
  c.surface = Shape::surface_modes(positions);
  c.drill_gradient = typename Shape::DrillGradient(c.reference_modes());
  c.half_thickness = 0.5 * shell.section.thickness;
  c.mass_damping = shell.section.mass_damping;
  c.stiffness_damping = shell.section.stiffness_damping;
  if (Coupling<Shape>* coupling = part.coupling()) coupling->rise = shell.section.rise;
  part.recovery().field = {mid_surface(part), shell.axis};
  c.mass = integrate_mass(part, shell.section.mass);

  ShellProperties<Pack> properties{};
  properties.area = integrate_stiffness(part, shell.section);
  for (int i = 0; i < Shape::corners; ++i) {
    for (int j = 0; j < Shape::corners; ++j) {
      properties.mass += c.mass[0](i, j);
      properties.mass_moment += c.mass[0](i, j) * positions[j] + c.mass[1](i, j) * c.directors[j];
    }
  }
  properties.mass_rcond = mass_condition(c, positions, scaling);
  return properties;
}

}  // namespace nacre::NACRE_ISA::shell

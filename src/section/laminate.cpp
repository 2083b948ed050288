#include "section/laminate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/vector3.hpp"

namespace nacre {
namespace {

using Matrix = Mat3<double>;

Matrix product(const Matrix& a, const Matrix& b) {
  return by_columns([&](int k) { return times(a, b[k]); });
}

/// a + factor b
Matrix plus(const Matrix& a, double factor, const Matrix& b) {
  return by_columns([&](int k) { return a[k] + factor * b[k]; });
}

/// Of a symmetric, positive definite matrix.
Matrix inverse(const Matrix& a) {
  const double size = a[0].x + a[1].y + a[2].z;
  const Matrix unit = plus({}, 1 / size, a);
  const double determinant = dot(unit[0], cross(unit[1], unit[2]));
  return by_columns(
      [&](int k) { return (1 / (determinant * size)) * cross(unit[(k + 1) % 3], unit[(k + 2) % 3]); });
}

/// The mean over all directions of the stiffness along a direction.
double mean_stiffness(const Matrix& a) {
  return (3 * a[0].x + 3 * a[1].y + 2 * a[0].y + 4 * a[2].z) / 8;
}

Lamina lamina_of(const Material& material) {
  const double e = material.youngs_modulus;
  const double g = e / (2 * (1 + material.poissons_ratio));
  return material.lamina.value_or(Lamina{e, e, material.poissons_ratio, g, g, g});
}

Matrix plane_stress(const Lamina& lamina) {
  const double factor = 1 / (1 - lamina.nu12 * lamina.nu12 * lamina.e2 / lamina.e1);
  const double mixed = factor * lamina.nu12 * lamina.e2;
  return {{{factor * lamina.e1, mixed, 0}, {mixed, factor * lamina.e2, 0}, {0, 0, lamina.g12}}};
}

/// A ply's axes: the cosine and sine of its angle.
struct Turn {
  explicit Turn(double degrees)
      : c(std::cos(degrees * std::numbers::pi / 180)), s(std::sin(degrees * std::numbers::pi / 180)) {}

  /// Takes the section's strains to the ply's axes. Its transpose takes stresses back.
  [[nodiscard]] Matrix of_strains() const {
    return {{{c * c, s * s, -2 * c * s}, {s * s, c * c, 2 * c * s}, {c * s, -c * s, c * c - s * s}}};
  }

  double c, s;
};

}  // namespace

Laminate::Laminate(const ShellSection& section, std::span<const Ply> plies,
                   std::span<const Material> materials) {
  double& thickness = elastic_.thickness;
  for (const Ply& ply : plies) thickness += ply.thickness;
  elastic_.rise = -section.offset * thickness;

  double mass = 0;
  double bottom = -thickness / 2;
  for (const Ply& ply : plies) {
    const Material& material = materials[ply.material];
    const Matrix turn = Turn(ply.angle_degrees).of_strains();
    const Layer layer{{bottom, bottom + ply.thickness}, product(plane_stress(lamina_of(material)), turn), {}};
    const Matrix moduli = product(transposed(turn), layer.stress);
    const double middle = bottom + ply.thickness / 2;
    elastic_.membrane = plus(elastic_.membrane, ply.thickness, moduli);
    elastic_.coupling = plus(elastic_.coupling, ply.thickness * middle, moduli);
    elastic_.bending = plus(elastic_.bending,
                            ply.thickness * (middle * middle + ply.thickness * ply.thickness / 12), moduli);
    elastic_.stiffness_damping += material.stiffness_damping * ply.thickness * mean_stiffness(moduli);

    const double density = material.density.value_or(0) + section.added_mass / thickness;
    for (int k = 0; k < std::ssize(elastic_.mass); ++k) {
      const auto integral = [&](double z) { return z * std::pow(2 * z / thickness, k) / (k + 1); };
      elastic_.mass[k] += density * (integral(layer.heights[1]) - integral(bottom));
    }
    mass += density * ply.thickness;
    elastic_.mass_damping += material.mass_damping * density * ply.thickness;
    layers_.push_back(layer);
    bottom = layer.heights[1];
  }
  if (mass > 0) elastic_.mass_damping /= mass;
  elastic_.stiffness_damping /= mean_stiffness(elastic_.membrane);

  // What round-off leaves of B in a symmetric layup would only cost time.
  const double noise = 1e-14 * thickness * mean_stiffness(elastic_.membrane);
  if (std::ranges::all_of(elastic_.coupling, [&](const Vector3& column) { return length(column) <= noise; }))
    elastic_.coupling = {};

  // With no membrane force, a curvature stretches the mid-surface by -A⁻¹B, and meets D - B A⁻¹B.
  const Matrix shift = product(inverse(elastic_.membrane), elastic_.coupling);
  const Matrix free_bending = plus(elastic_.bending, -1, product(elastic_.coupling, shift));
  elastic_.drill = mean_stiffness(free_bending);
  balance_shear(plies, shift, inverse(free_bending));
  elastic_.shear = section.transverse_shear.value_or(shear_stiffness(plies, materials));
}

/// Rolfes and Rohwer, Int. J. Numer. Meth. Engng 40 (1997) 51-60: each shear force is the gradient of its own
/// bending moment alone, and the shear stresses balance the gradient of the stresses that it causes.
void Laminate::balance_shear(std::span<const Ply> plies, const Matrix& shift, const Matrix& flexibility) {
  const auto gradient = [](const Matrix& by_moment) {
    return Flow{by_moment[0].x, by_moment[0].z, by_moment[1].z, by_moment[1].y};
  };
  Flow below{};
  for (std::size_t i = 0; i < plies.size(); ++i) {
    Layer& layer = layers_[i];
    const Matrix moduli = product(transposed(Turn(plies[i].angle_degrees).of_strains()), layer.stress);
    const Flow constant = gradient(product(moduli, product(shift, flexibility)));
    const Flow linear = gradient(product(moduli, flexibility));
    const auto [bottom, top] = layer.heights;
    for (int k = 0; k < 4; ++k) {
      const auto integral = [&](double z) { return z * (constant[k] - z * linear[k] / 2); };
      layer.shear_flow[0][k] = below[k] - integral(bottom);
      layer.shear_flow[1][k] = constant[k];
      layer.shear_flow[2][k] = -linear[k] / 2;
      below[k] += integral(top) - integral(bottom);
    }
  }
}

/// The stiffness that stores the energy of those shear stresses.
std::array<double, 3> Laminate::shear_stiffness(std::span<const Ply> plies,
                                                std::span<const Material> materials) const {
  const double outer = std::sqrt(0.15);
  const std::array<std::array<double, 2>, 3> gauss{
      {{0.5 - outer, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + outer, 5.0 / 18}}};
  double f11 = 0, f22 = 0, f12 = 0;
  for (int i = 0; i < std::ssize(plies); ++i) {
    const Lamina lamina = lamina_of(materials[plies[i].material]);
    const Turn turn(plies[i].angle_degrees);
    for (const auto& [share, weight] : gauss) {
      const auto first = shear_stress({.membrane{}, .moment{}, .shear{1, 0}}, i, share);
      const auto second = shear_stress({.membrane{}, .moment{}, .shear{0, 1}}, i, share);
      for (const auto& [x, y, modulus] :
           {Vector3{turn.c, turn.s, lamina.g13}, {-turn.s, turn.c, lamina.g23}}) {
        const double a = x * first[0] + y * first[1];
        const double b = x * second[0] + y * second[1];
        const double flexibility = weight * plies[i].thickness / modulus;
        f11 += flexibility * a * a;
        f22 += flexibility * b * b;
        f12 += flexibility * a * b;
      }
    }
  }
  const double factor = 1 / (1 - (f12 / f11) * (f12 / f22));
  return {factor / f11, factor / f22, -factor * (f12 / f11) / f22};
}

std::array<double, 2> Laminate::shear_stress(const SectionForces& forces, int ply, double share) const {
  const Layer& layer = layers_[ply];
  const double z = std::lerp(layer.heights[0], layer.heights[1], share);
  const auto flow = [&](int k) {
    return layer.shear_flow[0][k] + z * (layer.shear_flow[1][k] + z * layer.shear_flow[2][k]);
  };
  return {flow(0) * forces.shear[0] + flow(2) * forces.shear[1],
          flow(1) * forces.shear[0] + flow(3) * forces.shear[1]};
}

}  // namespace nacre

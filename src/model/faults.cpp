#include "model/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/vector3.hpp"

namespace nacre {
namespace {

Fault first_of(std::initializer_list<Fault> faults) {
  for (const Fault& fault : faults) {
    if (fault) return fault;
  }
  return {};
}

std::string of_material(std::string_view what, const Material& material) {
  return fmt::format("{} of material \"{}\"", what, material.name);
}

Fault lamina_fault(const Material& material) {
  const Lamina& lamina = *material.lamina;
  for (const auto& [name, value] :
       {std::pair("E1", lamina.e1), std::pair("E2", lamina.e2), std::pair("G12", lamina.g12),
        std::pair("G13", lamina.g13), std::pair("G23", lamina.g23)}) {
    if (Fault fault = positive_fault(of_material(name, material), value)) return fault;
  }
  const double limit = std::sqrt(lamina.e1 / lamina.e2);
  if (std::abs(lamina.nu12) < limit) return {};
  return fmt::format(
      "{} is {}, so the stiffness is not positive definite\nIts size must be below sqrt(E1 / E2) = {:.4g}.",
      of_material("nu12", material), lamina.nu12, limit);
}

Fault table_fault(const Amplitude& amplitude, const std::string& name) {
  const auto& points = amplitude.points;
  if (points.empty()) return name + " has no points";
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i][0] > points[i - 1][0]) continue;
    return fmt::format("the times of {} must ascend, but {} follows {}\nSpread a jump over a short time.",
                       name, points[i][0], points[i - 1][0]);
  }
  if (amplitude.smoothing >= 0 && amplitude.smoothing <= 0.5) return {};
  return fmt::format("the smoothing of {} is {}, and must lie between 0 and 0.5", name, amplitude.smoothing);
}

Fault automatic_fault(const Step& step) {
  const AutomaticIncrements& automatic = *step.automatic;
  if (Fault fault = first_of(
          {nonnegative_fault("the smallest increment", automatic.smallest),
           nonnegative_fault("the largest increment", automatic.largest),
           positive_fault("the half-increment tolerance", automatic.half_increment_force.value_or(1))})) {
    return fault;
  }
  if (automatic.most && *automatic.most < 1) return "a step must be allowed at least one increment";
  const double limit = std::min(step.increment, automatic.largest > 0 ? automatic.largest : step.increment);
  if (automatic.smallest <= limit) return {};
  return fmt::format("the smallest increment, {}, is above the first or the largest, {}", automatic.smallest,
                     limit);
}

}  // namespace

Fault finite_fault(std::string_view what, double value) {
  if (std::isfinite(value)) return {};
  return fmt::format("{} is not finite", what);
}

Fault positive_fault(std::string_view what, double value) {
  if (value > 0 && std::isfinite(value)) return {};
  return fmt::format("{} is {}, and must be positive and finite", what, value);
}

Fault nonnegative_fault(std::string_view what, double value) {
  if (value >= 0 && std::isfinite(value)) return {};
  return fmt::format("{} is {}, and must be finite and not negative", what, value);
}

Fault direction_fault(std::string_view what, const Point& direction) {
  const double size = length(to_vector(direction));
  if (size > 0 && std::isfinite(size)) return {};
  return fmt::format("{} is ({}, {}, {}), which points nowhere", what, direction[0], direction[1],
                     direction[2]);
}

Fault elasticity_fault(const Material& material) {
  if (material.lamina) return lamina_fault(material);
  if (Fault fault = positive_fault(of_material("Young's modulus", material), material.youngs_modulus)) {
    return fault;
  }
  if (material.poissons_ratio > -1 && material.poissons_ratio <= 0.5) return {};
  return fmt::format("{} is {}, and must be above -1 and at most 0.5",
                     of_material("Poisson's ratio", material), material.poissons_ratio);
}

Fault density_fault(const Material& material) {
  return positive_fault(of_material("the density", material), material.density.value_or(1));
}

Fault damping_fault(const Material& material) {
  return first_of({nonnegative_fault(of_material("the damping ALPHA", material), material.mass_damping),
                   nonnegative_fault(of_material("the damping BETA", material), material.stiffness_damping)});
}

Fault thickness_fault(double thickness) {
  return positive_fault("the shell thickness", thickness);
}

Fault transverse_shear_fault(const std::array<double, 3>& stiffness) {
  const auto [k11, k22, k12] = stiffness;
  if (Fault fault = first_of({positive_fault("the transverse shear stiffness K11", k11),
                              positive_fault("the transverse shear stiffness K22", k22)})) {
    return fault;
  }
  if (std::abs(k12) < std::sqrt(k11) * std::sqrt(k22)) return {};
  return "the transverse shear stiffness is not positive definite\nThe size of K12 must be below sqrt(K11 "
         "K22).";
}

Fault orientation_fault(const Orientation& orientation) {
  const std::string name = fmt::format("orientation \"{}\"", orientation.name);
  if (orientation.normal_axis < 0 || orientation.normal_axis > 2) {
    return fmt::format("{} has the axis index {}, outside 0 to 2", name, orientation.normal_axis);
  }
  if (Fault fault = finite_fault("the angle of " + name, orientation.angle_degrees)) return fault;
  const Vector3 a = to_vector(orientation.a), b = to_vector(orientation.b);
  if (orientation.system != Orientation::System::rectangular) {
    return direction_fault("the axis of " + name, to_point(b - a));
  }
  const Vector3 origin = to_vector(orientation.origin);
  if (length(cross(normalised(a - origin), normalised(b - origin))) > 1e-8) return {};
  return fmt::format("the points a and b of {} lie on one line with its origin\nThe three must span a plane.",
                     name);
}

Fault inertia_fault(const PointMass& mass) {
  if (Fault fault = first_of(
          {nonnegative_fault(fmt::format("the mass of element {}", mass.label), mass.mass),
           nonnegative_fault(fmt::format("the damping of element {}", mass.label), mass.mass_damping)})) {
    return fault;
  }
  // Positive semidefinite to the digits that one types: no principal minor is negative.
  std::array<double, 6> scaled = mass.rotary_inertia;
  double size = 0;
  for (const double entry : scaled) size += std::abs(entry);
  if (size == 0) return {};
  for (double& entry : scaled) entry /= size;
  const auto [xx, yy, zz, xy, xz, yz] = scaled;
  const double determinant = xx * yy * zz + 2 * xy * xz * yz - xx * yz * yz - yy * xz * xz - zz * xy * xy;
  const std::array minors{xx, yy, zz, xx * yy - xy * xy, xx * zz - xz * xz, yy * zz - yz * yz, determinant};
  if (std::ranges::all_of(minors, [](double minor) { return minor >= -1e-6; })) return {};
  return fmt::format("the rotary inertia of element {} is negative about some axis, or not finite",
                     mass.label);
}

Fault amplitude_fault(const Amplitude& amplitude) {
  const std::string name = fmt::format("amplitude \"{}\"", amplitude.name);
  const auto finite = [](const auto& values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
  };
  if (!std::ranges::all_of(amplitude.points, finite) ||
      !finite(std::array{amplitude.start, amplitude.offset, amplitude.height})) {
    return name + " has a number that is not finite";
  }
  if (amplitude.shape == Amplitude::Shape::periodic) {
    return positive_fault("the circular frequency of " + name, amplitude.circular_frequency);
  }
  if (amplitude.shape == Amplitude::Shape::decay) {
    return positive_fault("the decay time of " + name, amplitude.decay_time);
  }
  return table_fault(amplitude, name);
}

Fault time_fault(const Step& step) {
  if (Fault fault = first_of({positive_fault("the time increment", step.increment),
                              positive_fault("the step's time period", step.period)})) {
    return fault;
  }
  if (step.automatic) return automatic_fault(step);
  if (step.increment_count() <= max_increments) return {};
  return fmt::format(
      "a period of {} in increments of {} is past the limit of {} increments\n"
      "Use a larger increment or a shorter period.",
      step.period, step.increment, max_increments);
}

Fault alpha_fault(double alpha) {
  if (alpha >= -0.5 && alpha <= 0) return {};
  return fmt::format(
      "ALPHA is {}, and must lie between -0.5 and 0\n"
      "0 gives no numerical damping, and the default of -0.05 gives a little.",
      alpha);
}

Fault modes_fault(const ModeRequest& modes) {
  if (modes.count < 0 || (modes.count == 0 && !modes.highest_hz)) {
    return "a frequency step needs a positive number of modes, or a highest frequency";
  }
  if (Fault fault = first_of({nonnegative_fault("the lowest frequency", modes.lowest_hz.value_or(0)),
                              positive_fault("the highest frequency", modes.highest_hz.value_or(1))})) {
    return fault;
  }
  if (!modes.highest_hz || modes.lowest_hz.value_or(0) < *modes.highest_hz) return {};
  return "the lowest frequency must be below the highest";
}

std::string duplicate_fault(std::string_view kind, Label label) {
  return fmt::format("duplicate label: {0} {1} is defined twice\nGive each {0} a label of its own.", kind,
                     label);
}

}  // namespace nacre

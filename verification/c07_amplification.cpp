// C07: what the integrator does to a linear oscillator.

#include <fmt/core.h>

#include "core/vector3.hpp"
#include "verification/cases.hpp"
#include "verification/small_system.hpp"
#include "verification/transient.hpp"

namespace nacre::verification {
namespace {

/// Of q'' + q = 0 over one step h, on the state (q, v, A - a), from two steps of the integrator.
Mat3<double> measure_amplification(const Subject& subject, double alpha, double h) {
  const auto orbit = [&](double q, double v) {
    SmallSystem spring(oscillator(1, 0));
    const std::array position{q};
    const std::array velocity{v};
    std::vector<Vector3> states;
    for (const MotionState& state :
         integrate(subject, spring, {2 * h, 2, alpha, position, velocity}).states) {
      states.push_back(
          {state.position[0], state.velocity[0], state.algorithmic_acceleration[0] - state.acceleration[0]});
    }
    return states;
  };
  const std::vector<Vector3> plucked = orbit(1, 0);
  const std::vector<Vector3> struck = orbit(0, 1);
  Mat3<double> matrix{plucked[1], struck[1], Vector3{}};
  // A run starts with A = a, so the last column comes from a second step. At alpha = 0, A stays a.
  const std::vector<Vector3>& lagging = h > 1 ? plucked : struck;
  if (alpha != 0) matrix[2] = (1 / lagging[1].z) * (lagging[2] - times(matrix, lagging[1]));
  return matrix;
}

/// Splits a real root off the characteristic cubic. A complex pair's modulus is then the root of a
/// coefficient, which keeps its digits where the two nearly meet.
double spectral_radius(const Mat3<double>& m) {
  const double trace = m[0].x + m[1].y + m[2].z;
  const double minors = cross(m[1], m[2]).x + cross(m[2], m[0]).y + cross(m[0], m[1]).z;
  const double determinant = dot(m[0], cross(m[1], m[2]));
  double high = 1 + std::abs(trace) + std::abs(minors) + std::abs(determinant);
  double root = -high;
  for (int i = 0; i < 200; ++i) {
    const double x = (root + high) / 2;
    (((x - trace) * x + minors) * x < determinant ? root : high) = x;
  }
  const double mean = (trace - root) / 2;
  const double product = minors - 2 * root * mean;
  Peak radius;
  radius.add(root);
  radius.add(mean * mean < product ? std::sqrt(product) : std::abs(mean) + std::sqrt(mean * mean - product));
  return radius.value();
}

void judge_spectrum(const Subject& subject, double alpha, Evidence& evidence) {
  double radius = 0;
  for (int quarter_decade = -8; quarter_decade <= 24; ++quarter_decade) {
    const double h = std::pow(10.0, quarter_decade / 4.0);
    evidence.examine(fmt::format("omega h = {:.3g}", h), [&] {
      radius = spectral_radius(measure_amplification(subject, alpha, h));
      evidence.at_most("C07", "spectral radius - 1", radius - 1, 1e-12);
    });
  }
  evidence.at_most("C07", "high-frequency limit", std::abs(radius - (1 + alpha) / (1 - alpha)), 1e-3);
}

void judge_conservation(const Subject& subject, Evidence& evidence) {
  SmallSystem spring(oscillator(1, 1));
  Deviation energy;
  for (const MotionState& state :
       integrate(subject, spring, {.duration = 100, .steps = 1000, .alpha = 0}).states) {
    energy.add(std::pow(state.velocity[0], 2) / 2 + std::pow(state.position[0] - 1, 2) / 2, 0.5);
  }
  evidence.at_most("N6", "conserved energy", energy.value(), 1e-10);
}

}  // namespace

void verify_amplification(const Subject& subject, Evidence& evidence) {
  evidence.examine("oscillator", [&] { judge_conservation(subject, evidence); });
  for (const double alpha : {0.0, -0.05, -0.3}) {
    evidence.examine(fmt::format("alpha = {}", alpha), [&] { judge_spectrum(subject, alpha, evidence); });
  }
}

}  // namespace nacre::verification

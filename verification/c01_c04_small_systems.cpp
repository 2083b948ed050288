// C01 to C04: small systems with exact solutions.

#include "verification/cases.hpp"
#include "verification/exact_solution.hpp"

namespace nacre::verification {

/// q'' + q = 1
void verify_oscillator(const Subject& subject, Evidence& evidence) {
  const auto solution = [](const Taylor& t) { return Pair{1 - cos(t)}; };
  judge_convergence(study_of(subject, oscillator(1, 1), solution, 64), evidence);
}

/// M = [2 1; 1 2]/6, K = [2 -1; -1 2]/2, F = (1, 0)
void verify_consistent_mass(const Subject& subject, Evidence& evidence) {
  const auto terms = [](const Pair& q, const Pair& /*v*/) {
    return SmallTerms{.mass = {{{2.0 / 6, 1.0 / 6}, {1.0 / 6, 2.0 / 6}}},
                      .physical_force = {q[0] - q[1] / 2, q[1] - q[0] / 2},
                      .load = {1, 0}};
  };
  const auto solution = [](const Taylor& t) {
    const Taylor s = 1 - cos(t);
    const Taylor d = (1 - cos(3 * t)) / 3;
    return Pair{s + d, s - d};
  };
  judge_convergence(study_of(subject, {2, terms}, solution, 128), evidence);
}

/// A unit mass at (x, y) = (1 + q1)(cos q2, sin q2), with U = (x - 5/4)²/2 + 2 (y - 1/4)².
void verify_moving_mass(const Subject& subject, Evidence& evidence) {
  const auto terms = [](const Pair& q, const Pair& v) {
    const Taylor r = 1 + q[0];
    const Taylor x = r * cos(q[1]);
    const Taylor y = r * sin(q[1]);
    const Taylor u_x = x - 1.25;
    const Taylor u_y = 4 * (y - 0.25);
    return SmallTerms{.mass = {{{1, 0}, {0, r * r}}},
                      .velocity_force = {-r * v[1] * v[1], 2 * r * v[0] * v[1]},
                      .physical_force = {(u_x * x + u_y * y) / r, u_y * x - u_x * y}};
  };
  const auto solution = [](const Taylor& t) {
    const Taylor x = 1 + (1 - cos(t)) / 4;
    const Taylor y = (1 - cos(2 * t)) / 4;
    return Pair{sqrt(x * x + y * y) - 1, atan(y / x)};
  };
  judge_convergence(study_of(subject, {2, terms}, solution, 64), evidence);
}

/// y = q1 + q2²/2, T = y'²/2 and U = y²/2 - y/2 + (q2 - sin y)²/2, whose last term is the drill's.
void verify_singular_mass(const Subject& subject, Evidence& evidence) {
  const auto terms = [](const Pair& q, const Pair& v) {
    const auto along_y = [&](const Taylor& force) { return Pair{force, force * q[1]}; };
    const Taylor y = q[0] + q[1] * q[1] / 2;
    const Taylor chi = q[1] - sin(y);
    const Taylor norm = sqrt(1 + q[1] * q[1]);
    return SmallTerms{.mass = {along_y(1), along_y(q[1])},
                      .velocity_force = along_y(v[1] * v[1]),
                      .physical_force = along_y(y),
                      .load = along_y(0.5),
                      .drill_force = {-chi * cos(y), chi * (1 - q[1] * cos(y))},
                      .twist = chi,
                      .null_direction = Pair{-q[1] / norm, 1 / norm}};
  };
  const auto solution = [](const Taylor& t) {
    const Taylor y = (1 - cos(t)) / 2;
    return Pair{y - sin(y) * sin(y) / 2, sin(y)};
  };
  TimeStudy study = study_of(subject, {2, terms}, solution, 64);
  study.has_null_space = true;
  judge_convergence(study, evidence);

  const MotionState start = study.run(study.steps).states.front();
  Deviation acceleration;
  for (int i = 0; i < 2; ++i) acceleration.add(start.acceleration[i], 0.5);
  evidence.at_most("N3", "initial acceleration", acceleration.value(), 1e-10);
  evidence.holds("N3", "A starts as a", start.algorithmic_acceleration == start.acceleration);
}

}  // namespace nacre::verification

// C05: N5's derivatives against central differences.

#include <limits>

#include "verification/cases.hpp"
#include "verification/fixtures.hpp"
#include "verification/turning.hpp"

namespace nacre::verification {
namespace {

struct Direction {
  std::string name;
  Column p;  ///< of unit length
  bool has_zero_action = false;
};

/// `function(p)` is the value at a step p from the point where `derivative` was taken.
void judge_sweep(const std::string& name, const std::function<Column(const Column&)>& function,
                 const Dense& derivative, const Direction& direction, Evidence& evidence) {
  const Column action = product(derivative, direction.p);
  Sweep sweep{.name = name, .direction = direction.name, .is_zero = direction.has_zero_action};
  double best_pair = std::numeric_limits<double>::infinity();
  for (int j = 8; j <= 20; j += 2) {
    const double s = std::ldexp(1.0, -j);
    const Column difference = (function(s * direction.p) - function(-s * direction.p)) / (2 * s);
    const double error = sweep.is_zero
                             ? (difference.norm() + action.norm()) / derivative.norm()
                             : (difference - action).norm() / std::max(difference.norm(), action.norm());
    if (j >= 12 && j <= 18) {
      Peak pair;
      pair.add(error);
      pair.add(sweep.points.back().error);
      best_pair = std::min(best_pair, pair.value());
    }
    sweep.points.push_back({j, error});
  }
  evidence.at_most("N5", name, best_pair, sweep.is_zero ? 1e-10 : 1e-6);
  evidence.note("along " + direction.name);
  evidence.add(sweep);
}

/// `limp` is the shell without stiffness, damping or loads, whose round-off would blur the inertia.
void judge_element(Probe& shell, Probe& limp, const State& state, const TangentWeights& of_scheme,
                   Arbitrary& arbitrary, Evidence& evidence) {
  const auto along = [&](const char* name, double u, double phi) {
    return Direction{name, arbitrary.column(shell.nodes(), u, phi).normalized()};
  };
  const auto sweep = [&](const char* name, Probe& of, const State& at, const TangentWeights& weights,
                         const Direction& direction) {
    const auto function = [&](const Column& p) { return of.residual(at.moved(weights, p)); };
    judge_sweep(name, function, of.tangent(at, weights), direction, evidence);
  };
  for (Direction direction : {along("u", 1, 0), along("phi", 0, 1), along("u and phi", 1, 1)}) {
    sweep("K_eff", shell, state, of_scheme, direction);
    sweep("K_int - K_load", shell, State::at_rest(state.q), {.position = 1}, direction);
    if (shell.mesh.is_damped()) sweep("D_v E", shell, state, {.velocity = 1}, direction);
    direction.has_zero_action = direction.name == "u";  // the inertia knows neither u nor its rate
    sweep("D_q I", limp, state, {.position = 1}, direction);
    sweep("D_v I", limp, state, {.velocity = 1}, direction);
  }
}

Column column_of(const Vector3& a) {
  return Eigen::Vector3d(a.x, a.y, a.z);
}

/// A director's derivatives as the node kernels imply them: d' = omega × d, d'' = alpha × d + omega × d'.
struct DirectorDerivatives {
  DirectorDerivatives(const Vector3& reference, const Vector3& phi, const Vector3& w) {
    const std::array<double, node_dofs> q{0, 0, 0, phi.x, phi.y, phi.z};
    const std::array<double, node_dofs> v{0, 0, 0, w.x, w.y, w.z};
    const std::array<double, node_dofs> a{};
    const NodeTrial trial{q.data(), v.data(), a.data()};
    const auto& kernels = kernels_for<NodeKernels>(chosen_instruction_set());
    NodeMotion<double> motion{};
    NodeChart<double> chart{};
    SpinDerivatives<double> spin{};
    if (kernels.orient(trial, 0, 1, &motion, &chart) >= 0) throw Error("the sweep has left the chart");
    kernels.differentiate(trial, {.position = 1}, 0, 1, &spin);

    const Vector3 d = reference + motion.rotation.change_of(reference);
    for (int k = 0; k < 3; ++k) {
      const Path director = path(d, cross(chart.jacobian.times(axis<double>(k)), d));
      const Path omega = path(motion.spin.omega, spin.omega[k]);
      const Path curvature =
          cross(path(motion.spin.alpha, spin.alpha[k]), director) + cross(omega, cross(omega, director));
      first.col(k) = column_of(part(director, &Taylor::first));
      second = column_of(part(curvature, &Taylor::value));
      third.col(k) = column_of(part(curvature, &Taylor::first));
    }
  }

  Dense first{3, 3};  ///< Dd
  Column second;      ///< D²d[w, w]
  Dense third{3, 3};  ///< D³d[w, w, ·]
};

void judge_director(double angle, Arbitrary& arbitrary, Evidence& evidence) {
  const Vector3 d = normalised(arbitrary.vector());
  const auto sweep = [&](const Vector3& phi, const Vector3& w, const Direction& direction) {
    const auto second = [&](const Column& p) { return DirectorDerivatives(d, phi + triple(p, 0), w).second; };
    judge_sweep("third director derivative", second, DirectorDerivatives(d, phi, w).third, direction,
                evidence);
  };
  const Vector3 phi = angle * normalised(arbitrary.vector());
  const Vector3 w = arbitrary.vector();
  sweep(phi, w, {"phi", column_of(normalised(arbitrary.vector()))});
  sweep(angle * d, d, {"the director", column_of(d), true});  // a turn about it leaves it alone

  const Vector3 expected = part(turned(path(phi, w), path(d)), &Taylor::second);
  evidence.at_most("N5", "second director derivative",
                   deviation(DirectorDerivatives(d, phi, w).second, column_of(expected)), 1e-12);
}

/// The solver sums one series for every angle, so 1e-4 is the only place where the contract looks for a
/// switch.
void judge_continuity(Arbitrary& arbitrary, Evidence& evidence) {
  const Vector3 d = normalised(arbitrary.vector());
  const Vector3 about = normalised(arbitrary.vector());
  const Vector3 w = arbitrary.vector();
  const DirectorDerivatives below(d, (1e-4 - 1e-14) * about, w);
  const DirectorDerivatives above(d, (1e-4 + 1e-14) * about, w);
  Peak jump;
  jump.add(deviation(below.first, above.first));
  jump.add(deviation(below.second, above.second));
  jump.add(deviation(below.third, above.third));
  evidence.at_most("N5", "jump at 1e-4", jump.value(), 1e-12);
}

}  // namespace

void verify_tangents(const Subject& subject, Evidence& evidence) {
  const TangentWeights weights = subject.scheme(-0.05).weights(1);
  Arbitrary arbitrary;
  for (Fixture& fixture : fixtures_with_damping()) {
    Model without_stiffness = fixture.model;
    scale_moduli(without_stiffness, 1e-30);
    for (Material& material : without_stiffness.materials)
      material.mass_damping = material.stiffness_damping = 0;
    Probe limp(without_stiffness, subject);
    // A moment that is fixed in space has a load stiffness.
    fixture.model.steps[0].loads = {{1, 3, 0.002}, {1, 4, -0.001}, {2, 5, 0.003}, {2, 2, 0.01}};
    Probe shell(fixture.model, subject);
    for (const Pose& pose : poses()) {
      evidence.examine(fixture.name + ", " + pose.name, [&] {
        judge_element(shell, limp, arbitrary.state(shell, pose.angle), weights, arbitrary, evidence);
      });
    }
  }
  for (const Pose& pose : poses()) {
    evidence.examine("one node, " + pose.name, [&] { judge_director(pose.angle, arbitrary, evidence); });
  }
  judge_continuity(arbitrary, evidence);
}

}  // namespace nacre::verification

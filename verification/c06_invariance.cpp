// C06: N6's changes of frame and units, changes of node order, and its rigid motions.

#include <algorithm>
#include <utility>

#include "verification/cases.hpp"
#include "verification/fixtures.hpp"
#include "verification/models.hpp"
#include "verification/recording.hpp"
#include "verification/turning.hpp"

namespace nacre::verification {
namespace {

/// New axes, and a new unit of length. Forces and times keep theirs, so energies grow as lengths do.
struct Change {
  std::string name;
  Vector3 turn{};
  Vector3 shift{};
  double length = 1;

  /// The supports must hold whole nodes, and the loads be forces.
  [[nodiscard]] Model of(Model model) const {
    const auto move = [&](Point& point) {
      point = to_point(length * turned(turn, to_vector(point)) + shift);
    };
    const auto rotate = [&](Point& direction) { direction = to_point(turned(turn, to_vector(direction))); };
    for (Node& node : model.nodes) {
      move(node.position);
      if (node.normal) rotate(*node.normal);
      if (node.thickness) *node.thickness *= length;
    }
    for (CornerNormal& given : model.normals) rotate(given.normal);
    for (Orientation& orientation : model.orientations) {
      for (Point* point : {&orientation.a, &orientation.b, &orientation.origin}) move(*point);
    }
    for (ShellSection& section : model.sections) {
      section.thickness *= length;
      section.added_mass /= std::pow(length, 3);
      for (Ply& ply : section.plies) ply.thickness *= length;
    }
    scale_moduli(model, std::pow(length, -2));
    for (Material& material : model.materials) *material.density /= std::pow(length, 4);
    for (const PointLoad& load : std::exchange(model.steps[0].loads, {})) {
      const Point force = to_point(turned(turn, load.magnitude * axis<double>(load.dof)));
      for (int k = 0; k < 3; ++k) model.steps[0].loads.push_back({load.node, k, force[k]});
    }
    return model;
  }

  /// Takes a scaled vector to the new axes.
  [[nodiscard]] Dense matrix(Eigen::Index rows) const {
    Dense result = Dense::Zero(rows, rows);
    for (int k = 0; k < rows; ++k) write3(turned(turn, axis<double>(k % 3)), &result(k - k % 3, k));
    return result;
  }
};

std::vector<Change> changes() {
  return {{"other axes", {0.7, -1.1, 0.4}, {2, -1, 3}},
          {.name = "mm for m", .length = 1e3},
          {.name = "lengths times 1e-6", .length = 1e-6},
          {.name = "lengths times 1e6", .length = 1e6}};
}

void judge_change(Probe& before, Probe& after, const Change& change, const State& state, Evidence& evidence) {
  const Dense t = change.matrix(before.rows());
  const State same{product(t, state.q), product(t, state.v), product(t, state.a)};
  Peak matrices;
  for (const TangentWeights& weights : {TangentWeights{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    matrices.add(deviation(congruent(after.tangent(same, weights), t),
                           change.length * before.tangent(state, weights)));
  }
  evidence.at_most("N6", "matrix congruence", matrices.value(), 1e-12);

  const Energies found = after.energies(same);
  const Energies expected = before.energies(state);
  Peak masses;
  masses.add(mismatch(after.mesh.totals().mass * change.length, before.mesh.totals().mass));
  masses.add(mismatch(found.kinetic, change.length * expected.kinetic));
  masses.add(deviation(after.null_basis(same), product(t, before.null_basis(state))));
  evidence.at_most("N6", "mass identities", masses.value(), 1e-12);

  Peak energies;
  energies.add(mismatch(found.strain, change.length * expected.strain));
  energies.add(mismatch(found.drill, change.length * expected.drill));
  energies.add(
      mismatch(after.residual(same).dot(same.v), change.length * before.residual(state).dot(state.v)));
  evidence.at_most("N6", "energy and power", energies.value(), 1e-10);
}

/// The same shell, with each element starting at another corner. Every other one is also turned over, and
/// takes the section as it looks from that side.
Model renumbered(Model model) {
  ShellSection from_below = model.sections[0];
  from_below.offset *= -1;
  std::ranges::reverse(from_below.plies);
  for (Ply& ply : from_below.plies) ply.angle_degrees *= -1;
  model.sections.push_back(from_below);
  for (Element& element : model.elements) {
    const auto corners = std::span(element.nodes).first(element.corners().size());
    std::ranges::rotate(corners, corners.begin() + 1 + element.label % (std::ssize(corners) - 1));
    if (element.label % 2 == 0) continue;
    std::ranges::reverse(corners);
    element.section = 1;
  }
  return model;
}

void judge_node_order(Probe& before, Probe& after, const State& state, Evidence& evidence) {
  Peak error;
  error.add(deviation(after.residual(state), before.residual(state)));
  error.add(deviation(after.tangent(state, {1, 1, 1}), before.tangent(state, {1, 1, 1})));
  evidence.at_most("C06", "node order", error.value(), 1e-12);
}

/// The rotation vector of exp(second) exp(first), if it is not zero.
Vector3 composed(const Vector3& second, const Vector3& first) {
  const Mat3<double> r = by_columns([&](int k) { return turned(second, turned(first, axis<double>(k))); });
  const Vector3 sine = 0.5 * Vector3{r[1].z - r[2].y, r[2].x - r[0].z, r[0].y - r[1].x};
  return std::atan2(length(sine), (r[0].x + r[1].y + r[2].z - 1) / 2) * normalised(sine);
}

/// A rigid turn of a strained shell turns its forces and moments, and keeps its energies.
void judge_objectivity(Probe& shell, const Column& q, Evidence& evidence) {
  const Change change{"", {-0.9, 0.5, 1.2}};
  const Dense t = change.matrix(shell.rows());
  Column carried = rigid_motion(shell, change.turn, {0.3, -0.2, 0.5}) + product(t, q);
  for (int row = 3; row < q.size(); row += node_dofs)
    write3(composed(change.turn, triple(q, row)), &carried[row]);

  const auto spatial_forces = [&](const Column& at) {
    Column forces = shell.residual(State::at_rest(at));
    for (int row = 3; row < at.size(); row += node_dofs) {
      write3(jacobian_of(triple(at, row)).transposed().solve(triple(forces, row)), &forces[row]);
    }
    return forces;
  };
  const Energies found = shell.energies(State::at_rest(carried));
  const Energies expected = shell.energies(State::at_rest(q));
  Peak error;
  error.add(deviation(spatial_forces(carried), product(t, spatial_forces(q))));
  error.add(mismatch(found.strain, expected.strain));
  error.add(mismatch(found.drill, expected.drill));
  evidence.at_most("N6", "objectivity", error.value(), 1e-10);
}

/// The spatial rates that users see, against the derivatives of R along q + v t + a t²/2.
void judge_rates(Probe& shell, const State& state, Evidence& evidence) {
  (void)shell.residual(state);
  Peak error;
  for (Index node = 0; node < shell.nodes(); ++node) {
    const int row = node_dofs * node + 3;
    const Path phi = path(triple(state.q, row), triple(state.v, row), triple(state.a, row));
    // omega = Σ e × e' / 2 over the turned axes, and so alpha = Σ e × e'' / 2.
    Vector3 omega{}, alpha{};
    for (int k = 0; k < 3; ++k) {
      const Path e = turned(phi, path(axis<double>(k)));
      omega += 0.5 * cross(part(e, &Taylor::value), part(e, &Taylor::first));
      alpha += 0.5 * cross(part(e, &Taylor::value), part(e, &Taylor::second));
    }
    const NodeResult result = shell.system.result(shell.mesh.order().node_of[node]);
    error.add(length(result.velocity.phi - omega) / length(omega));
    error.add(length(result.acceleration.phi - alpha) / length(alpha));
  }
  evidence.at_most("N6", "spatial rates", error.value(), 1e-10);
}

void judge_rigid(Probe& shell, const Column& q, Evidence& evidence) {
  const double scale =
      shell.model.materials[0].youngs_modulus * shell.model.sections[0].thickness * shell.mesh.totals().area;
  const Energies energies = shell.energies(State::at_rest(q));
  evidence.at_most("N6", "rigid-motion energy",
                   (std::abs(energies.strain) + std::abs(energies.drill)) / scale, 1e-10);
  evidence.at_most("N6", "rigid-motion force",
                   shell.residual(State::at_rest(q)).norm() / (shell.stiffness(0 * q).norm() * q.norm()),
                   1e-10);
}

void judge_elements(const Subject& subject, const Fixture& fixture, Arbitrary& arbitrary,
                    Evidence& evidence) {
  Probe shell(fixture.model, subject);
  Probe reordered(renumbered(fixture.model), subject);
  for (const Pose& pose : poses()) {
    const State state = arbitrary.state(shell, pose.angle);
    evidence.examine(pose.name, [&] {
      for (const Change& change : changes()) {
        Probe changed(change.of(fixture.model), subject);
        evidence.examine(change.name, [&] { judge_change(shell, changed, change, state, evidence); });
      }
      judge_node_order(shell, reordered, state, evidence);
      judge_rates(shell, state, evidence);
      judge_rigid(shell, rigid_motion(shell, triple(state.q, 3), {0.4, -0.7, 0.2}), evidence);
    });
  }
  judge_objectivity(shell, arbitrary.state(shell, 0.8).q, evidence);
}

void judge_changed_run(const Model& model, const Recording& before, const Change& change,
                       Evidence& evidence) {
  const Recording after(change.of(model));
  Peak error;
  for (std::size_t i = 0; i < before.fields.size(); ++i) {
    const auto field = static_cast<Field>(i);
    const bool has_length = field == Field::displacement || field == Field::velocity ||
                            field == Field::acceleration || field == Field::reaction_moment;
    std::vector<Point> expected = before[field];
    for (Point& point : expected)
      point = to_point((has_length ? change.length : 1) * turned(change.turn, to_vector(point)));
    error.add(deviation(after[field], expected));
  }
  error.add(mismatch(after.summary.peak_energy, change.length * before.summary.peak_energy));
  evidence.at_most("N6", "invariance of a run", error.value(), 1e-10);
}

/// A free shell that starts turned, and coasts.
void judge_rigid_run(const Subject& subject, Evidence& evidence) {
  Probe shell(element_fixtures().back().model, subject);
  const Column start = rigid_motion(shell, {0.9, -1.3, 0.6});
  const Column speed = rigid_motion(shell, {}, {0.3, 0.2, -0.4});
  const Vector position = shell.in_mesh_order(start);
  const Vector velocity = shell.in_mesh_order(speed);
  const Transient run = integrate(subject, shell.system,
                                  {.duration = 4, .steps = 8, .position = position, .velocity = velocity});
  const Column end = shell.in_model_order(run.states.back().position);
  judge_increments(run, evidence);
  judge_rigid(shell, end, evidence);
  evidence.at_most("N6", "coasting", deviation(end, start + 4 * speed), 1e-10);
}

}  // namespace

void verify_invariance(const Subject& subject, Evidence& evidence) {
  Arbitrary arbitrary;
  for (const Fixture& fixture : fixtures_with_damping()) {
    evidence.examine(fixture.name, [&] { judge_elements(subject, fixture, arbitrary, evidence); });
  }
  evidence.examine("curved patch", [&] {
    Grid patch = curved_patch();
    patch.run_for(64, curved_patch_duration / 64);
    const Recording run(patch.model);
    for (const Change& change : changes()) {
      evidence.examine(change.name, [&] { judge_changed_run(patch.model, run, change, evidence); });
    }
  });
  evidence.examine("coasting shell", [&] { judge_rigid_run(subject, evidence); });
}

}  // namespace nacre::verification

// C05: the symmetry and rank of the stiffness, the patch tests, and the states that N5 refuses.

#include <numbers>

#include "verification/cases.hpp"
#include "verification/fixtures.hpp"
#include "verification/grid.hpp"

namespace nacre::verification {
namespace {

constexpr double thickness = 0.01;

/// MacNeal and Harder (1985): five elements in a rectangle. The last four nodes are the inner ones.
Model distorted_patch() {
  Model model = Grid(1, 1, rectangle(0.24, 0.12), elastic(1e6, 0.25), thickness).model;
  model.nodes.insert(
      model.nodes.end(),
      {{5, {0.04, 0.02, 0}}, {6, {0.18, 0.03, 0}}, {7, {0.08, 0.08, 0}}, {8, {0.16, 0.08, 0}}});
  model.elements.clear();
  for (const auto& nodes : std::to_array<std::array<Index, 4>>(
           {{0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}, {4, 5, 7, 6}})) {
    model.elements.push_back({.label = std::ssize(model.elements) + 1, .nodes = nodes});
  }
  model.steps[0].nonlinear_geometry = false;
  return model;
}

/// The field has constant strains, with this energy per area.
void judge_patch(const Subject& subject, const std::function<NodeValues<double>(double x, double y)>& field,
                 double energy_density, Evidence& evidence) {
  Probe patch(distorted_patch(), subject);
  State state = patch.rest();
  for (Index node = 0; node < patch.nodes(); ++node) {
    const Point& at = patch.model.nodes[node].position;
    const auto [u, phi] = field(at[0], at[1]);
    write3((1 / patch.mesh.length_scale()) * u, &state.q[node_dofs * node]);
    write3(phi, &state.q[node_dofs * node + 3]);
  }
  const Column residual = patch.residual(state);
  constexpr int half = 4 * node_dofs;
  evidence.at_most("C05", "patch residual", residual.tail(half).norm() / residual.head(half).norm(), 1e-10);
  const Energies energies = patch.energies(state);
  evidence.at_most("C05", "patch energy",
                   mismatch(energies.strain + energies.drill, energy_density * 0.24 * 0.12), 1e-10);
}

void judge_patches(const Subject& subject, Evidence& evidence) {
  // Both normal strains and the shear strain are 1e-3, and so are the three curvatures.
  const double membrane = 1e6 * thickness / (1 - 0.25 * 0.25) * (2 + 2 * 0.25 + (1 - 0.25) / 2) * 1e-6 / 2;
  const auto stretch = [](double x, double y) {
    return NodeValues<double>{1e-3 * Vector3{x + y / 4, y + 3 * x / 4, 0}, {0, 0, 1e-3 / 4}};
  };
  const auto bend = [](double x, double y) {
    return NodeValues<double>{{0, 0, 1e-3 * (x * x + x * y + y * y) / 2},
                              1e-3 * Vector3{y + x / 2, -x - y / 2, 0}};
  };
  evidence.examine("membrane patch", [&] { judge_patch(subject, stretch, membrane, evidence); });
  evidence.examine("bending patch",
                   [&] { judge_patch(subject, bend, membrane * thickness * thickness / 12, evidence); });
}

}  // namespace

void verify_stiffness(const Subject& subject, Evidence& evidence) {
  Arbitrary arbitrary;
  for (const Fixture& fixture : element_fixtures()) {
    Probe shell(fixture.model, subject);
    evidence.examine(fixture.name, [&] {
      const Column spectrum = eigenvalues(shell.stiffness(shell.rest().q));
      // A negative one counts too. The seventh is above 1e-5 of the largest on shells this thick.
      const auto zeros = (spectrum.array() <= 1e-12 * spectrum.maxCoeff()).count();
      evidence.equal("C05", "zero-energy modes", static_cast<double>(zeros), 6);
    });
    for (const Pose& pose : poses()) {
      evidence.examine(fixture.name + ", " + pose.name, [&] {
        const Dense hessian = shell.stiffness(arbitrary.state(shell, pose.angle).q);
        evidence.at_most("N5", "Hessian symmetry", deviation(hessian.transpose(), hessian), 1e-12);
      });
    }
  }
  judge_patches(subject, evidence);
}

void verify_valid_states(const Subject& subject, Evidence& evidence) {
  constexpr double pi = std::numbers::pi;
  Probe square(Grid(1, 1, rectangle(1, 1), elastic(1, 0.3), 0.1).model, subject);
  const auto cause_at = [&](const Column& q) {
    const Status failure = square.evaluate(State::at_rest(q));
    return failure ? std::optional(failure->cause) : std::nullopt;
  };
  const auto turned_by = [&](double angle) { return rigid_motion(square, angle * normalised({1, 2, 3})); };
  const auto moved = [&](Index node, int dof, double by) -> Column {
    return by * Column::Unit(square.rows(), node_dofs * node + dof);
  };
  // The chart ends at pi - 1.49e-8.
  evidence.holds("N5", "chart is enforced",
                 !cause_at(turned_by(pi - 2e-8)) && cause_at(turned_by(pi - 1e-8)) == Cause::chart);
  evidence.holds("N5", "opposed directors refused",
                 cause_at(moved(0, 4, pi / 2) + moved(3, 4, -pi / 2)) == Cause::opposed_directors);
  evidence.holds("N5", "inverted element refused",
                 cause_at(moved(0, 0, 1.5) + moved(0, 1, 1.5)) == Cause::jacobian);
  evidence.holds("N5", "twist is enforced",
                 !cause_at(moved(0, 5, 1.5)) && cause_at(moved(0, 5, 1.6)) == Cause::twist);

  Grid arch(
      8, 1,
      [](double a, double b) {
        return Vector3{std::sin(a), b, std::cos(a)};
      },
      steel(), 3);
  evidence.holds(
      "N5", "reference state is checked",
      square.mesh.first_invalid_element() < 0 && Shell(arch.model).mesh.first_invalid_element() >= 0);
}

}  // namespace nacre::verification

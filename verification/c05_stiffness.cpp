// C05: the symmetry and rank of the stiffness, the patch tests, the damping, and the states that N5 refuses.

#include <numbers>

#include "verification/cases.hpp"
#include "verification/fixtures.hpp"
#include "verification/models.hpp"

namespace nacre::verification {
namespace {

constexpr double thickness = 0.01;

/// The field has constant strains, with this energy per area.
void judge_patch(Probe& patch, const std::function<NodeValues<double>(double x, double y)>& field,
                 double energy_density, Evidence& evidence) {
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
  for (const auto& [name, split] : {std::pair{"quadrilaterals", 0}, {"both shapes", 2}, {"triangles", 5}}) {
    Probe patch(distorted_patch(thickness, split), subject);
    evidence.examine(std::string("membrane patch of ") + name,
                     [&] { judge_patch(patch, stretch, membrane, evidence); });
    evidence.examine(std::string("bending patch of ") + name,
                     [&] { judge_patch(patch, bend, membrane * thickness * thickness / 12, evidence); });
  }
}

/// With e = B v t + ..., a shell that leaves its reference state has U_phys = eᵀHe/2, and its viscous forces
/// take the power 2 beta U_phys / t². The mass damping takes 2 alpha T.
void judge_damping(const Subject& subject, const Model& model, Arbitrary& arbitrary, Evidence& evidence) {
  const auto with = [&](double alpha, double beta) {
    Model changed = model;
    for (Material& material : changed.materials) {
      material.mass_damping = alpha;
      material.stiffness_damping = beta;
    }
    return changed;
  };
  Probe plain(with(0, 0), subject);
  Probe dragged(with(0.7, 0), subject);
  Probe viscous(with(0, 0.4), subject);
  const auto damping = [&](Probe& shell, const State& at) -> Column {
    return shell.residual(at) - plain.residual(at);
  };
  State state = arbitrary.state(plain, 0.8);
  evidence.at_most("C05", "mass damping",
                   deviation(damping(dragged, state), 0.7 * product(plain.mass(state.q), state.v)), 1e-12);

  constexpr double time = 1e-20;
  const State leaving{0 * state.q, state.v, state.a};
  const double power = 2 * 0.4 * plain.energies(State::at_rest(time * state.v)).strain / (time * time);
  evidence.at_most("C05", "viscous power", mismatch(damping(viscous, leaving).dot(state.v), power), 1e-10);

  const double size = damping(viscous, state).norm();
  const Vector3 omega = arbitrary.vector();
  for (Index node = 0; node < plain.nodes(); ++node) {
    const int row = node_dofs * node;
    const Vector3 x =
        (1 / plain.mesh.length_scale()) * to_vector(model.nodes[node].position) + triple(state.q, row);
    write3(cross(omega, x), &state.v[row]);
    write3(jacobian_of(triple(state.q, row + 3)).solve(omega), &state.v[row + 3]);
  }
  evidence.at_most("N6", "viscous force of a rigid spin", damping(viscous, state).norm() / size, 1e-10);
}

}  // namespace

void verify_stiffness(const Subject& subject, Evidence& evidence) {
  Arbitrary arbitrary;
  for (const Fixture& fixture : element_fixtures()) {
    Probe shell(fixture.model, subject);
    evidence.examine(fixture.name, [&] {
      const Column spectrum = eigenvalues(shell.stiffness(shell.rest().q));
      // A negative one counts too. The seventh is above 1e-5 of the largest on shells this thick, but near
      // 1e-10 in a lone triangle, whose twist only a neighbour holds firmly.
      const auto zeros = (spectrum.array() <= 1e-12 * spectrum.maxCoeff()).count();
      evidence.equal("C05", "zero-energy modes", static_cast<double>(zeros), 6);
    });
    evidence.examine(fixture.name, [&] { judge_damping(subject, fixture.model, arbitrary, evidence); });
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

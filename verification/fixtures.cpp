#include "verification/fixtures.hpp"

#include <numbers>

#include "verification/grid.hpp"
#include "verification/turning.hpp"

namespace nacre::verification {

std::vector<Fixture> element_fixtures() {
  const auto mesh = [](int n, const Grid::Surface& surface) {
    Model model = Grid(n, n, surface, elastic(1, 0.3), 0.2).model;
    model.fold_angle_degrees = 45;
    return model;
  };
  const auto distorted = [](double a, double b) {
    return Vector3{1.3 * a + 0.2 * b - 0.4 * a * b, 0.8 * b + 0.3 * a * b, 0};
  };
  const auto warped = [=](double a, double b) { return distorted(a, b) + Vector3{0, 0, 0.25 * a * b}; };
  // An element takes its curvature from its neighbours' normals. Nine of them also fill more than a batch.
  const auto curved = [=](double a, double b) {
    return 2.5 * distorted(a, b) + Vector3{0, 0, 0.6 * a * a + 0.2 * a * b + 0.4 * b * b};
  };
  return {{"flat", mesh(1, rectangle(1.2, 0.8))},
          {"distorted", mesh(1, distorted)},
          {"warped", mesh(1, warped)},
          {"curved", mesh(3, curved)}};
}

std::vector<Pose> poses() {
  return {{"at rest", 0},
          {"|phi| = 1e-4", 1e-4},
          {"|phi| = 0.8", 0.8},
          {"|phi| = pi - 0.01", std::numbers::pi - 0.01}};
}

Column rigid_motion(const Shell& shell, const Vector3& phi, const Vector3& shift) {
  Column q(node_dofs * shell.nodes());
  for (Index node = 0; node < shell.nodes(); ++node) {
    const Vector3 x = (1 / shell.mesh.length_scale()) * to_vector(shell.model.nodes[node].position);
    write3(turned(phi, x) - x + shift, &q[node_dofs * node]);
    write3(phi, &q[node_dofs * node + 3]);
  }
  return q;
}

Vector3 Arbitrary::vector() {
  const auto number = [&] { return std::ldexp(engine_(), -31) - 1; };
  return {number(), number(), number()};
}

Column Arbitrary::column(Index nodes, double u, double phi) {
  Column x(node_dofs * nodes);
  for (int row = 0; row < x.size(); row += 3) write3((row % node_dofs == 0 ? u : phi) * vector(), &x[row]);
  return x;
}

State Arbitrary::state(const Shell& shell, double angle) {
  const Vector3 about = normalised(vector());
  Column q = rigid_motion(shell, angle * about) + column(shell.nodes(), 0.04 * std::min(angle, 1.0), 0);
  for (int row = 3; row < q.size(); row += node_dofs)
    write3(angle * normalised(about + 0.1 * vector()), &q[row]);
  return {q, column(shell.nodes(), 1, 1), column(shell.nodes(), 1, 1)};
}

}  // namespace nacre::verification

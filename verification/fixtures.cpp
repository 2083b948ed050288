#include "verification/fixtures.hpp"

#include <numbers>

#include "verification/grid.hpp"
#include "verification/turning.hpp"

namespace nacre::verification {
namespace {

Model fixture_mesh(int columns, int rows, const Grid::Surface& surface, Meshing meshing = Meshing::quads) {
  Model model = Grid(columns, rows, surface, elastic(1, 0.3), 0.2, meshing).model;
  model.fold_angle_degrees = 45;
  return model;
}

Vector3 distorted_plane(double a, double b) {
  return {1.3 * a + 0.2 * b - 0.4 * a * b, 0.8 * b + 0.3 * a * b, 0};
}

Vector3 curved_surface(double a, double b) {
  return 2.5 * distorted_plane(a, b) + Vector3{0, 0, 0.6 * a * a + 0.2 * a * b + 0.4 * b * b};
}

/// It takes its curvature from given normals.
Model lone_triangle() {
  Model model = fixture_mesh(1, 1, distorted_plane);
  model.nodes.pop_back();
  model.elements = {{.label = 1, .type = ElementType::tri3, .nodes = {0, 1, 2}}};
  model.nodes[0].normal = {0.2, 0.1, -2};
  model.normals = {{0, 1, {0.15, -0.05, 1}}};
  return model;
}

Model tapered_with_offset() {
  Model model = fixture_mesh(2, 2, curved_surface, Meshing::mixed);
  for (Node& node : model.nodes) node.thickness = 0.15 + 0.03 * node.position[0] + 0.02 * node.position[1];
  model.sections[0].has_nodal_thickness = true;
  model.sections[0].offset = 0.7;
  return model;
}

/// Unsymmetric in stiffness and in mass.
Model laminated(Model model) {
  model.materials.push_back({.name = "PLY", .density = 0.6, .lamina = Lamina{3, 0.4, 0.25, 0.2, 0.25, 0.1}});
  model.orientations = {{.name = "SLANT", .a = {1, 0.4, 0.1}, .b = {0, 1, 0.2}},
                        {"HOOP", Orientation::System::cylindrical, {-2, -1, 0}, {-2, -1, 1}}};
  ShellSection& section = model.sections[0];
  section.plies = {{1, 0.08, 30}, {0, 0.05}, {1, 0.07, -50, 1}};
  section.orientation = 0;
  section.added_mass = 0.03;
  return model;
}

Model damped(Model model) {
  double factor = 1;
  for (Material& material : model.materials) {
    material.mass_damping = 0.7 * factor;
    material.stiffness_damping = 0.4 / factor;
    factor *= 2;
  }
  return model;
}

}  // namespace

std::vector<Fixture> element_fixtures() {
  const auto warped = [](double a, double b) { return distorted_plane(a, b) + Vector3{0, 0, 0.25 * a * b}; };
  const auto folded = [](double a, double b) {
    return 2.0 * distorted_plane(a, b) + Vector3{0, 0, 2 * std::abs(a - 0.5)};
  };
  // An element takes its curvature from its neighbours' normals. Nine of them also fill more than a batch.
  return {{"flat", fixture_mesh(1, 1, rectangle(1.2, 0.8))},
          {"distorted", fixture_mesh(1, 1, distorted_plane)},
          {"warped", fixture_mesh(1, 1, warped)},
          {"curved", fixture_mesh(3, 3, curved_surface)},
          {"triangle", lone_triangle()},
          {"curved triangles", fixture_mesh(3, 2, curved_surface, Meshing::triangles)},
          {"folded", fixture_mesh(2, 2, folded, Meshing::mixed), 3},
          {"offset and tapered", tapered_with_offset()},
          {"laminated", laminated(fixture_mesh(2, 2, curved_surface, Meshing::mixed))}};
}

std::vector<Fixture> fixtures_with_damping() {
  std::vector<Fixture> fixtures = element_fixtures();
  fixtures.push_back({"damped", damped(fixture_mesh(2, 1, curved_surface, Meshing::mixed))});
  fixtures.push_back({"damped, offset laminate", damped(laminated(tapered_with_offset()))});
  return fixtures;
}

void scale_moduli(Model& model, double factor) {
  for (Material& material : model.materials) {
    material.youngs_modulus *= factor;
    if (!material.lamina) continue;
    for (double Lamina::*modulus : {&Lamina::e1, &Lamina::e2, &Lamina::g12, &Lamina::g13, &Lamina::g23})
      *material.lamina.*modulus *= factor;
  }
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

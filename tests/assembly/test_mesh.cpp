#include "assembly/statics.hpp"

using namespace nacre;

namespace {

constexpr double degree = pi / 180;

/// Two elements that meet at the origin at this angle.
Grid kink(double angle) {
  const auto surface = [=](double a, double b) {
    return Vector3{(2 * a - 1) * std::cos(angle / 2), b, std::abs(2 * a - 1) * std::sin(angle / 2)};
  };
  return {2, 1, surface, steel(), 0.01};
}

Vector3 director_at(const Grid& grid, int i, int j) {
  const Equations shell(grid.model);
  return shell.mesh.directors()[shell.mesh.order().node_of[grid.node(i, j)]];
}

}  // namespace

TEST_CASE("elements share their mean normal up to the fold angle, whatever their node order") {
  Grid mild = kink(10.4 * degree);
  CHECK(std::abs(director_at(mild, 1, 0).z) == doctest::Approx(1).epsilon(1e-15));
  std::ranges::reverse(mild.model.elements[1].nodes);
  CHECK(std::abs(director_at(mild, 1, 0).z) == doctest::Approx(1).epsilon(1e-15));
  CHECK(length(director_at(kink(10.6 * degree), 1, 0)) == 0);
}

TEST_CASE("a chain of normals that spans more than the fold angle is a fold") {
  // Neighbours on this pyramid differ by sqrt(2) slope, and opposite faces by 2 slope.
  const auto pyramid = [](double slope) {
    const auto surface = [=](double a, double b) {
      return Vector3{a, b, slope / std::numbers::sqrt2 * (std::abs(a - 0.5) + std::abs(b - 0.5))};
    };
    return Grid(2, 2, surface, steel(), 0.01);
  };
  CHECK(length(director_at(pyramid(6.5 * degree), 1, 1)) == 0);
  CHECK(length(director_at(pyramid(5 * degree), 1, 1)) == doctest::Approx(1));
}

TEST_CASE("a symmetry support takes a director within half the fold angle into its plane") {
  for (const double tilt : {5.0, 5.5}) {
    Grid half = kink(2 * tilt * degree);
    half.fix_column(2, {0, 4, 5});
    CHECK(std::abs(director_at(half, 2, 0).x) ==
          doctest::Approx(tilt < 5.25 ? 0 : std::sin(tilt * degree)).epsilon(1e-15));
  }
  Grid clamped = kink(10 * degree);
  clamped.fix_column(2);
  CHECK(std::abs(director_at(clamped, 2, 0).x) == doctest::Approx(std::sin(5 * degree)));
}

TEST_CASE("a driven support is no plane of symmetry") {
  Grid half = kink(10 * degree);
  half.fix_column(2, {4, 5});
  half.step().supports.push_back({half.node(2, 0), 0, 0.01});
  CHECK(std::abs(director_at(half, 2, 0).x) == doctest::Approx(std::sin(5 * degree)));
}

TEST_CASE("the mean normal does not depend on how the faces are cut into triangles") {
  const Grid quads = kink(10 * degree);
  const auto surface = [&](double a, double b) {
    return to_vector(quads.model.nodes[quads.node(static_cast<int>(2 * a), static_cast<int>(b))].position);
  };
  CHECK(std::abs(director_at({2, 1, surface, steel(), 0.01, Meshing::triangles}, 1, 0).x) < 1e-15);
}

TEST_CASE("given normals replace the computed ones, and decide whether a node is smooth") {
  Grid roof = kink(30 * degree);
  const Index ridge = roof.node(1, 0);
  roof.model.nodes[ridge].normal = {0, 0, -3};
  CHECK(std::abs(director_at(roof, 1, 0).z) == 1);
  CHECK(length(director_at(roof, 1, 1)) == 0);

  roof.model.normals = {{1, ridge, {0.1, 0, 1}}};
  CHECK(length(director_at(roof, 1, 0)) == 0);
  const Equations shell(roof.model);
  CHECK(shell.mesh.body_of(0).directors[1].z == 1);
  CHECK(shell.mesh.body_of(1).directors[0].x == doctest::Approx(0.1 / std::sqrt(1.01)));

  roof.model.normals[0].normal = {1e-6, 0, 1};
  CHECK(length(director_at(roof, 1, 0)) == doctest::Approx(1));

  roof.model.normals[0].normal = {1, 0, 1};
  CHECK_THROWS_WITH_AS(Equations{roof.model},
                       doctest::Contains("node 2 is 60 degrees from that of element 2"), ModelError);
}

TEST_CASE("new supports give the drill term back, or take it away") {
  Grid plate(3, 2, rectangle(3, 2), steel(), 0.1, Meshing::mixed);
  const Model free = linearised(plate.model);
  for (const int row : {0, 1, 2}) plate.fix_row(row, {5});
  const Model held = linearised(plate.model);
  // The surface turns in its plane, and the nodes do not.
  const auto largest_force = [](const Model& first, const Model& later) {
    Equations shell(first);
    ShellSystem system(shell.mesh, later);
    MotionState& at = shell.state;
    for (Index node = 0; node < shell.mesh.layout().nodes(); ++node)
      set_values({cross(axis<double>(2), shell.mesh.positions()[node]), {}}, at.position, node);
    REQUIRE_FALSE(system.evaluate({at.position, at.velocity, at.acceleration, at.position}, shell.residual));
    return std::ranges::max(shell.residual);
  };
  CHECK(largest_force(held, free) == largest_force(free, free));
  CHECK(largest_force(free, held) < 1e-10 * largest_force(free, free));
}

TEST_CASE("an element's body has the volume and the mass of its offset section") {
  Grid plate(5, 3, rectangle(10, 3), elastic(1, 0.3, 7), 0.2, Meshing::mixed);
  plate.model.sections[0].offset = 0.5;
  plate.model.sections[0].added_mass = 0.6;
  const Equations shell(plate.model);
  const double ell = shell.mesh.length_scale();
  for (Index index = 0; index < std::ssize(plate.model.elements); ++index) {
    const ShellBody body = shell.mesh.body_of(index);
    const double area = body.corners == 4 ? 2 : 1;
    for (int i = 0; i < body.corners; ++i) {
      CHECK(shell.mesh.order().model_node[body.nodes[i]] == plate.model.elements[index].nodes[i]);
      CHECK(body.volume[0][i] * std::pow(ell, 3) == within(1e-13, 0.2 * area / body.corners));
      CHECK(body.volume[1][i] * std::pow(ell, 4) == within(1e-13, -0.1 * 0.2 * area / body.corners));
      CHECK(body.mass[2][i][i] == within(1e-13, 2 * 0.2 * 0.2 / 3 * area / (body.corners == 4 ? 9 : 6)));
    }
  }
}

TEST_CASE("a tube has the mass of its volume, and its centre on its axis") {
  constexpr int sides = 72;
  Grid tube(
      sides / 2, 3,
      [](double a, double b) {
        return Vector3{5 + 2 * std::cos(a * 180 * degree), 2 * std::sin(a * 180 * degree), b};
      },
      steel(), 0.1);
  const MeshTotals totals = Equations(tube.model).mesh.totals();
  const double area = sides * 2 * std::sin(180 * degree / sides);
  CHECK(totals.area == doctest::Approx(area).epsilon(1e-13));
  // Directors lean by half a side's angle, which thins the wall by its cosine.
  CHECK(totals.mass == doctest::Approx(7850 * 0.1 * area * std::cos(180 * degree / sides)).epsilon(1e-4));
  CHECK(totals.mass_moment.x / totals.mass == doctest::Approx(5).epsilon(1e-13));
  CHECK(totals.mass_moment.z / totals.mass == doctest::Approx(0.5).epsilon(1e-13));
}

TEST_CASE("the numbering is a permutation in which each patch owns the nodes it touches first") {
  Grid grid(37, 23, rectangle(3, 2), steel(), 0.01);
  grid.model.nodes.insert(grid.model.nodes.end(), {{9001, {}}, {9002, {}}});
  const MeshOrder order(grid.model);
  CHECK(order.patches() > 8);
  CHECK(order.used_nodes == 38 * 24);
  for (Index node = 0; node < std::ssize(order.node_of); ++node)
    CHECK(order.model_node[order.node_of[node]] == node);
  std::vector<int> visits(grid.model.elements.size());
  for (int patch = 0; patch < order.patches(); ++patch) {
    CHECK(order.patch_elements[patch] % batch_size == 0);
    for (Index element = order.patch_elements[patch]; element < order.patch_elements[patch + 1]; ++element) {
      ++visits[order.model_element[element]];
      for (const Index node : grid.model.elements[order.model_element[element]].nodes) {
        CHECK(order.node_of[node] < order.patch_nodes[patch + 1]);
      }
    }
  }
  CHECK(std::ranges::count(visits, 1) == std::ssize(visits));
}

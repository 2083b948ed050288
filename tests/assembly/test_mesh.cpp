#include <numbers>

#include "assembly/equations.hpp"

using namespace nacre;

namespace {

constexpr double degree = std::numbers::pi / 180;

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

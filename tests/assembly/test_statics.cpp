#include <numbers>

#include "assembly/equations.hpp"

// The element against published answers. "MacNeal and Harder" is Finite Elements in Analysis and
// Design 1 (1985) 3-20. Each tolerance is the discretisation error that good four-node shells show.

using namespace nacre;

namespace {

constexpr double pi = std::numbers::pi;

/// Newton's method without inertia, with the load raised in equal parts.
NodeResult solve_statically(const Model& model, Index probe, int parts = 1) {
  Equations equations(model);
  const auto solver = make_krylov_solver(equations.system.pattern());
  Vector position(equations.rows);
  Vector change(equations.rows);
  NodeResult result{};
  for (int part = 1; part <= parts; ++part) {
    Model loaded = model;
    for (PointLoad& load : loaded.steps[0].loads) load.magnitude *= 1.0 * part / parts;
    Equations now(loaded);
    for (int pass = 0;; ++pass) {
      REQUIRE(pass < 40);
      now.state.position = position;
      now.evaluate();
      result = now.result(probe);
      now.system.tangent({.position = 1}, equations.matrix);
      REQUIRE(solver->solve(equations.matrix, now.residual, 1e-12, change) == LinearStatus::solved);
      for (std::size_t row = 0; row < position.size(); ++row) position[row] -= change[row];
      const auto size = [](const Vector& x) {
        return std::abs(std::ranges::max(x, {}, [](double a) { return a * a; }));
      };
      if (size(change) <= 1e-7 * size(position)) break;
    }
  }
  return result;
}

Vector3 linear_displacement(Grid grid, Index probe) {
  grid.step().nonlinear_geometry = false;
  return solve_statically(grid.model, probe).position.u;
}

doctest::Approx within(double share, double value) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

}  // namespace

TEST_CASE("a cantilever bends in its plane and out of it (MacNeal and Harder)") {
  for (const auto& [dof, expected] : {std::pair{1, 0.1081}, {2, 0.4321}}) {
    Grid beam(6, 1, rectangle(6, 0.2), elastic(1e7, 0.3), 0.1);
    beam.fix_column(0);
    beam.load_tip(dof, 1);
    CHECK(to_point(linear_displacement(beam, beam.node(6, 0)))[dof] == within(0.025, expected));
  }
}

TEST_CASE("fixing the drill of a whole plate leaves its bending in plane alone") {
  Grid beam(6, 1, rectangle(6, 0.2), elastic(1e7, 0.3), 0.1);
  beam.fix_column(0);
  for (const int row : {0, 1}) beam.fix_row(row, {5});
  beam.load_tip(1, 1);
  CHECK(linear_displacement(beam, beam.node(6, 0)).y == within(0.025, 0.1081));
}

TEST_CASE("the twisted beam (MacNeal and Harder)") {
  const auto twisted = [](double a, double b) {
    return Vector3{12 * a, 1.1 * (b - 0.5) * std::cos(a * pi / 2), 1.1 * (b - 0.5) * std::sin(a * pi / 2)};
  };
  for (const auto& [dof, expected] : {std::pair{2, 0.005424}, {1, 0.001754}}) {
    Grid beam(24, 4, twisted, elastic(29e6, 0.22), 0.32);
    beam.fix_column(0);
    beam.load_tip(dof, 1);
    CHECK(to_point(linear_displacement(beam, beam.node(24, 2)))[dof] == within(0.015, expected));
  }
}

TEST_CASE("the Scordelis-Lo roof, as a quarter (MacNeal and Harder)") {
  constexpr int n = 16;
  constexpr double angle = 40 * pi / 180;
  Grid roof(
      n, n,
      [](double a, double b) {
        return Vector3{25 * a, 25 * std::sin(angle * b), 25 * std::cos(angle * b)};
      },
      elastic(4.32e8, 0), 0.25);
  roof.fix_column(0, {0, 4, 5});
  roof.fix_row(0, {1, 3, 5});
  roof.fix_column(n, {1, 2});
  for (const Element& element : roof.model.elements) {
    for (const Index node : element.nodes) roof.load(node, 2, -90 * 25 * 25 * angle / (4 * n * n));
  }
  CHECK(linear_displacement(roof, roof.node(0, n)).z == within(0.015, -0.3024));
}

TEST_CASE("the pinched hemisphere does not lock, even on a graded mesh (MacNeal and Harder)") {
  constexpr int n = 16;
  for (const double grading : {0.0, 0.5}) {
    const auto sphere = [=](double a, double b) {
      const double longitude = pi / 2 * (a + grading * a * (1 - a) * (1 - 2 * b));
      const double latitude = 0.4 * pi * (b + grading * b * (1 - b) * (1 - 2 * a));
      return 10.0 * Vector3{std::cos(latitude) * std::cos(longitude),
                            std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
    };
    Grid shell(n, n, sphere, elastic(6.825e7, 0.3), 0.04);
    shell.fix_column(0, {1, 3, 5});
    shell.fix_column(n, {0, 4, 5});
    shell.fix(shell.node(n / 2, 0), {2});
    shell.load(shell.node(0, 0), 0, 1);
    shell.load(shell.node(n, 0), 1, -1);
    CHECK(linear_displacement(shell, shell.node(0, 0)).x == within(0.02, 0.094));
  }
}

TEST_CASE("a right-angled frame carries bending across its fold") {
  // Two legs of length 1 and EI = 1. A tip force along the clamped leg moves the tip by 1/3 + 1.
  Grid frame(
      32, 1,
      [](double a, double b) {
        return Vector3{std::min(2 * a, 1.0), 0.1 * b, std::max(2 * a - 1, 0.0)};
      },
      elastic(12 / (0.1 * 1e-6), 0), 0.01);
  frame.fix_column(0);
  frame.load_tip(0, 1);
  CHECK(linear_displacement(frame, frame.node(32, 0)).x == within(0.002, 4.0 / 3));
}

TEST_CASE("a tip force bends a strip into the elastica") {
  // P L²/EI = 4: Mattiasson, Int. J. Numer. Meth. Engng 17 (1981) 145-153.
  Grid strip(24, 1, rectangle(10, 1), elastic(1.2e6, 0), 0.1);
  strip.fix_column(0);
  strip.load_tip(2, 4);
  const NodeResult tip = solve_statically(strip.model, strip.node(24, 0), 10);
  CHECK(tip.position.u.z == within(0.002, 6.6996));
  CHECK(tip.position.u.x == within(0.002, -3.2894));
}

TEST_CASE("an end moment rolls a strip into an arc, and the support returns it") {
  constexpr double angle = 2.8;  // M L/EI
  Grid strip(40, 1, rectangle(10, 1), elastic(1.2e6, 0), 0.1);
  strip.fix_column(0);
  strip.load_tip(4, -angle * 10);
  const NodeResult tip = solve_statically(strip.model, strip.node(40, 0), 14);
  CHECK(tip.position.phi.y == within(0.002, -angle));
  CHECK(tip.position.u.z == within(0.002, 10 * (1 - std::cos(angle)) / angle));
  CHECK(tip.position.u.x == within(0.002, 10 * (std::sin(angle) / angle - 1)));
  CHECK(solve_statically(strip.model, strip.node(0, 0), 14).reaction.phi.y == within(1e-5, angle * 10 / 2));
}

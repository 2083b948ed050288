#include <numbers>
#include <random>

#include "assembly/equations.hpp"
#include "solve/modes.hpp"
#include "verification/dense.hpp"

using namespace nacre;
using verification::Dense;

namespace {

double hertz(double eigenvalue) {
  return std::sqrt(eigenvalue) / (2 * std::numbers::pi);
}

Modes modes_of(Equations& equations, const ModeSearch& search) {
  equations.evaluate();
  Modes modes = find_modes(equations.system, search);
  REQUIRE_FALSE(modes.failure);
  return modes;
}

Modes modes_of(const Model& model, const ModeSearch& search) {
  Equations equations(model);
  return modes_of(equations, search);
}

void check_eigenvalues(const Modes& found, std::span<const double> expected, double tolerance = 1e-7) {
  REQUIRE(found.eigenvalues.size() == expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CAPTURE(i);
    CHECK(std::abs(found.eigenvalues[i] - expected[i]) <= tolerance * std::abs(expected[i]));
  }
}

/// With `fixed` on the diagonal of the fixed rows.
Dense dense_tangent(Equations& equations, const TangentWeights& weights, double fixed) {
  equations.system.tangent(weights, equations.matrix);
  const auto rows = static_cast<Index>(equations.rows);
  Dense matrix(rows, rows);
  for (Index j = 0; j < rows; ++j) {
    Vector unit(rows);
    unit[j] = 1;
    equations.matrix.multiply(unit, {&matrix(0, j), equations.rows});
    if (!equations.mesh.layout().is_free(j / 6, j % 6)) matrix(j, j) = fixed;
  }
  return matrix;
}

/// The lowest eigenvalues, from those of Lᵀ M L, where L Lᵀ = (K - shift M)⁻¹.
std::vector<double> dense_eigenvalues(Equations& equations, double shift, int count) {
  const Dense shifted = dense_tangent(equations, {.position = 1, .acceleration = -shift}, 1);
  const Dense inverse =
      verification::solve_positive(shifted, Dense::Identity(shifted.rows(), shifted.rows()));
  const auto reciprocals = verification::eigenvalues(verification::congruent(
      dense_tangent(equations, {.acceleration = 1}, 0), verification::cholesky(inverse)));
  std::vector<double> eigenvalues;
  for (int i = 1; i <= count; ++i) eigenvalues.push_back(shift + 1 / reciprocals[reciprocals.size() - i]);
  return eigenvalues;
}

Grid warped_shell(int n) {
  return {n, n,
          [](double a, double b) {
            return Vector3{a + 0.2 * b * b, b, 0.1 * a * b + 0.1 * a * a};
          },
          steel(), 0.05};
}

/// A cantilever of length 1 with EI / m = E t² / (12 rho), in units of length and of density.
Grid vibrating_strip(double thickness, double length_unit = 1, double density_unit = 1) {
  Grid strip(40, 2, rectangle(length_unit, 0.1 * length_unit), elastic(200e9, 0, 8000 * density_unit),
             thickness * length_unit);
  strip.fix_column(0);
  return strip;
}

Model side_by_side(const Model& part, int copies) {
  Model model = part;
  for (int copy = 1; copy < copies; ++copy) {
    const auto first = static_cast<Index>(model.nodes.size());
    for (Node node : part.nodes) {
      node.position[2] += copy;
      model.nodes.push_back(node);
    }
    for (Element element : part.elements) {
      for (Index& node : element.nodes) node += first;
      model.elements.push_back(element);
    }
    for (const Support& held : part.steps[0].supports)
      model.steps[0].supports.push_back({held.node + first, held.dof});
  }
  return model;
}

}  // namespace

TEST_CASE("a thick hinged strip vibrates as a Timoshenko beam, with rotary inertia") {
  Grid strip(40, 2, rectangle(1, 0.1), elastic(200e9, 0, 8000), 0.2);
  for (const int row : {0, 1, 2}) strip.fix_row(row, {1, 3, 5});
  for (const int end : {0, 40}) strip.fix_column(end, {0, 2});
  // Without rotary inertia it would be 436.54 Hz.
  CHECK(std::abs(hertz(modes_of(strip.model, {1}).eigenvalues.at(0)) / 430.49 - 1) < 0.002);
}

TEST_CASE("a request for too many modes gives all, as a dense solution does") {
  Grid shell = warped_shell(4);
  shell.fix_column(0);
  Equations equations(shell.model);
  const Modes modes = modes_of(equations, {1000});
  check_eigenvalues(modes, dense_eigenvalues(equations, -1e6, 5 * 20));
  CHECK(modes.notices.at(0).text == "the model has only 100 modes");

  const Dense mass = dense_tangent(equations, {.acceleration = 1}, 0);
  const Dense stiffness = dense_tangent(equations, {.position = 1}, 0);
  Dense shapes(mass.rows(), 100);
  for (int j = 0; j < 100; ++j) {
    std::ranges::copy(modes.shapes[j], &shapes(0, j));
    const Dense shape = shapes.col(j);
    CHECK(verification::deviation(verification::product(stiffness, shape),
                                  verification::product(modes.eigenvalues[j] * mass, shape)) < 1e-6);
  }
  CHECK(verification::deviation(verification::congruent(mass, shapes), Dense::Identity(100, 100)) < 1e-10);
}

TEST_CASE("a free body has six modes at exactly zero") {
  for (const int n : {1, 2, 5}) {
    Equations equations(warped_shell(n).model);
    const Modes modes = modes_of(equations, {20});
    std::vector<double> expected = dense_eigenvalues(equations, -1e6, 20);
    std::fill_n(expected.begin(), 6, 0.0);
    check_eigenvalues(modes, expected);
    check_eigenvalues(modes_of(equations, {3}), std::span(expected).first(3));
    check_eigenvalues(modes_of(equations, {.highest = 1e-9}), std::span(expected).first(6));
    for (const double lowest : {1e-9, 1e-3, 1.0}) {
      check_eigenvalues(modes_of(equations, {4, lowest}), std::span(expected).subspan(6, 4));
    }
  }
}

TEST_CASE("equal parts repeat every root") {
  for (const bool is_held : {false, true}) {
    Grid part(3, 3, rectangle(1, 1), steel(), 0.02);
    if (is_held) part.fix_column(0);
    const Modes single = modes_of(part.model, {12});
    for (const auto& [copies, count] : {std::pair{3, 31}, {12, 90}, {100, 5}}) {
      std::vector<double> expected;
      for (int i = 0; i < count; ++i) expected.push_back(single.eigenvalues[i / copies]);
      check_eigenvalues(modes_of(side_by_side(part.model, copies), {count}), expected);
    }
  }
}

TEST_CASE("a range of frequencies gives the modes within it") {
  Grid shell = warped_shell(5);
  shell.fix_column(0, {0, 1, 2});
  Equations equations(shell.model);
  equations.evaluate();
  const std::vector<double> all = dense_eigenvalues(equations, -1e6, 120);
  const auto above = [&](int i) { return (all[i] + all[i + 1]) / 2; };
  check_eigenvalues(modes_of(equations, {0, above(2), above(9)}), std::span(all).subspan(3, 7));
  check_eigenvalues(modes_of(equations, {4, above(2), above(9)}), std::span(all).subspan(3, 4));
  check_eigenvalues(modes_of(equations, {50, above(60)}), std::span(all).subspan(61, 50));
  check_eigenvalues(modes_of(equations, {2, all[7] * (1 + 1e-6)}), std::span(all).subspan(8, 2));
  const Modes none = modes_of(equations, {0, above(4), above(4) * 1.0001});
  CHECK(none.eigenvalues.empty());
  CHECK(none.notices.at(0).text == "the model has no modes in the range of frequencies");
}

TEST_CASE("a plate that is squeezed past buckling has negative eigenvalues, which come first") {
  Grid plate(6, 4, rectangle(1, 0.6), steel(), 0.01);
  for (const int end : {0, 6}) plate.fix_column(end);
  Equations equations(plate.model);
  for (Index node = 0; node < std::ssize(plate.model.nodes); ++node) {
    equations.state.position[equations.mesh.row_of(node, 0)] =
        -2e-3 * plate.model.nodes[node].position[0] / equations.mesh.length_scale();
  }
  const Modes modes = modes_of(equations, {12});
  CHECK(modes.eigenvalues.at(2) < 0);
  CHECK(modes.eigenvalues.back() > 0);
  check_eigenvalues(modes, dense_eigenvalues(equations, -1e8, 12));
}

TEST_CASE("a thin cantilever has the beam's first frequency, in any units") {
  for (const double thickness : {1e-2, 1e-4, 2e-5}) {
    for (const auto& [length, density] : {std::pair{1.0, 1.0}, {1e-6, 1e-12}, {1e6, 1e15}}) {
      const Modes modes = modes_of(vibrating_strip(thickness, length, density).model, {4});
      const double beam = 1.875104 * 1.875104 * thickness * std::sqrt(200e9 / (12 * 8000 * density)) / length;
      CAPTURE(thickness);
      CHECK(std::abs(std::sqrt(modes.eigenvalues.at(0)) / beam - 1) < 0.002);
      CHECK(modes.notices.empty());
    }
  }
  for (const double thickness : {3e-6, 2e-6, 1e-6, 1e-7}) {
    const Modes blurred = modes_of(vibrating_strip(thickness).model, {12});
    CAPTURE(thickness);
    CHECK(blurred.notices.at(0).text.starts_with("round-off may have moved"));
  }
}

TEST_CASE("models with one free row, or none, have one mode, or none") {
  Grid cell(1, 1, rectangle(1, 1), elastic(1, 0), 0.1);
  for (const Index node : {0, 1, 2}) cell.fix(node);
  cell.fix(3, {0, 1, 3, 4});
  Equations equations(cell.model);
  const Modes modes = modes_of(equations, {5});
  check_eigenvalues(modes, dense_eigenvalues(equations, 0, 1));
  for (const int dof : {2, 5}) {
    cell.fix(3, {dof});
    const Modes none = modes_of(cell.model, {5});
    CHECK(none.eigenvalues.empty());
    CHECK(none.notices.size() == 1);
  }
}

TEST_CASE("a chain of masses has its modes, whatever massless nodes and loose masses there are") {
  constexpr int masses = 25;
  Grid ground(1, 1, rectangle(1, 1), steel(), 0.01);
  for (const int side : {0, 1}) ground.fix_column(side);
  Model& model = ground.model;
  // Two springs of 6 in series join the masses of 2, which are free along y and z.
  for (Index node = 4; node < 4 + 2 * masses; ++node) {
    model.nodes.push_back({node + 1, {1.0 * node, 0, 0}});
    model.springs.push_back({.kind = Spring::Kind::between_dofs, .nodes = {node - 1, node}, .stiffness = 6});
    if (node % 2 == 1) model.masses.push_back({.node = node, .mass = 2});
  }
  std::vector<double> expected(2 * masses);
  for (int k = 0; k < masses; ++k) {
    expected.push_back(6 * std::pow(std::sin(std::numbers::pi * (k + 0.5) / (2 * masses + 1)), 2));
  }
  check_eigenvalues(modes_of(model, {1000}), expected);
  check_eigenvalues(modes_of(model, {5, 1e-6}), std::span(expected).subspan(2 * masses, 5));

  model.springs.push_back({.nodes = {4}, .stiffness = -13});
  Equations unstable(model);
  unstable.evaluate();
  CHECK(find_modes(unstable.system, {1}).failure.value().cause == Cause::massless_instability);
}

TEST_CASE("random shells, supports, masses and requests agree with a dense solution") {
  for (unsigned seed = 1; seed <= 100; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto pick = [&](int end) { return static_cast<int>(random() % end); };
    const double rise = 0.3 * pick(3);
    Grid shell(
        1 + pick(4), 1 + pick(3),
        [&](double a, double b) {
          return Vector3{a, b, rise * a * a};
        },
        steel(), 0.1 / (1 + pick(30)), static_cast<verification::Meshing>(pick(4)));
    const auto nodes = static_cast<int>(shell.model.nodes.size());
    for (int k = pick(8); k > 0; --k) shell.fix(pick(nodes), {pick(6)});
    for (int k = pick(3); k > 0; --k) {
      shell.model.masses.push_back(
          {.node = pick(nodes), .mass = 10.0 * pick(9), .rotary_inertia = {0.1 * pick(2), 0, 0.1 * pick(2)}});
      shell.model.springs.push_back(
          {.nodes = {pick(nodes)}, .dofs = {pick(6)}, .stiffness = std::pow(10, 3 + pick(8))});
    }
    Equations equations(side_by_side(shell.model, 1 + pick(2)));
    equations.evaluate();
    const int count = 1 + pick(3 * nodes);
    const std::vector<double> all = dense_eigenvalues(equations, -1e5, count);
    const int half = count / 2;
    const int first = half > 0 && all[half] > 1.01 * all[half - 1] + 1 && pick(2) == 0 ? half : 0;
    const Modes modes =
        modes_of(equations, {count - first, first > 0 ? (all[first - 1] + all[first]) / 2 : 0});
    REQUIRE(std::ssize(modes.eigenvalues) == count - first);
    for (int i = first; i < count; ++i)
      CHECK(std::abs(modes.eigenvalues[i - first] - all[i]) < 1e-7 * (all[i] + 1e5));
  }
}

TEST_CASE("modes have the same bits on any number of threads") {
  const Model model = warped_shell(30).model;
  const auto on_threads = [&](int threads) {
    Equations equations(model, threads);
    return modes_of(equations, {10});
  };
  const Modes alone = on_threads(1);
  const Modes shared = on_threads(3);
  CHECK(alone.eigenvalues == shared.eigenvalues);
  CHECK(bool{alone.shapes == shared.shapes});
}

#include "analysis/strips.hpp"

// Unloading, snap-through and buckling under load control.

using namespace nacre;
using std::numbers::pi;

namespace {

/// The test strip as a half-sine arch of rise 10 mm with pinned ends, under a half-sine line load.
Grid pressed_arch(double amplitude) {
  Grid arch(
      40, 1,
      [](double a, double b) {
        return Vector3{a, 0.1 * b, 0.01 * std::sin(pi * a)};
      },
      verification::elastic(200e9, 0, 8000), 0.01);
  for (const int end : {0, 40}) arch.fix_column(end, {0, 1, 2});
  for (int i = 1; i < 40; ++i) {
    for (const int j : {0, 1}) arch.load(arch.node(i, j), 2, -amplitude * std::sin(pi * i / 40) / 80);
  }
  return arch;
}

}  // namespace

TEST_CASE("a static step that takes the whole load off comes back to rest") {
  Grid strip = pushed_cantilever(3000);
  make_static(strip.step(), 0.25);
  strip.step().automatic = AutomaticIncrements{};
  Step unloading = strip.step();
  for (PointLoad& load : unloading.loads) load = {load.node, load.dof, 0, {.ramp_from = load.magnitude}};
  strip.model.steps.push_back(unloading);
  Step idle{.nonlinear_geometry = true, .supports = unloading.supports};
  make_static(idle, 0.02);
  strip.model.steps.push_back(idle);
  const Recording run = completed(strip.model);
  CHECK(std::abs(tip_deflection(run)) < 1e-10);
  CHECK(run.notices == "");
}

TEST_CASE("an arch snaps through under load control, with a warning that gives the load") {
  // Shallow-arch theory: the load is q = pi⁴ EI (w + 3 w (w - H)(w - 2 H)/t²), with a limit of 2643.9 N/m.
  Grid arch = pressed_arch(4000);
  make_static(arch.step(), 0.1);
  SUBCASE("with fixed increments") {
    const Recording run = completed(arch.model);
    CHECK(has_told(run, "snapped between 0.6 and 0.7"));
  }
  for (const auto& [first, load] : {std::pair{0.1, 4000.0}, {1.0, 4000.0}, {1.0, 20000.0}}) {
    arch = pressed_arch(load);
    make_static(arch.step(), first);
    arch.step().automatic = AutomaticIncrements{};
    const Recording run = completed(arch.model);
    CAPTURE(run.notices);
    const std::size_t words = run.notices.find("snapped between ");
    REQUIRE(words != std::string::npos);
    CHECK(load * std::stod(run.notices.substr(words + 16)) == within(0.01, 2643.9));
    const double w = -run[Field::displacement].back()[arch.node(20, 0)][2];
    CHECK(std::pow(pi, 4) * 1666.67 * (w + 3e4 * w * (w - 0.01) * (w - 0.02)) == within(0.01, load));
  }
}

TEST_CASE("a straight column is said to be unstable past Euler's load") {
  Grid column = test_strip(0.01, 20, 1);
  column.fix_column(0);
  column.load_tip(0, -8000);
  make_static(column.step(), 0.3);
  column.step().automatic = AutomaticIncrements{};
  const Recording run = completed(column.model);
  const std::size_t words = run.notices.find("unstable between ");
  REQUIRE(words != std::string::npos);
  CHECK(8000 * std::stod(run.notices.substr(words + 17)) == within(0.005, 4112.3));
}

TEST_CASE("a column with a slight end moment buckles the way that it is bent") {
  Grid column = test_strip(0.01, 20, 1);
  column.fix_column(0);
  column.load_tip(0, -4112.3 * 1.15172);  // the elastica with a tip angle of 60 degrees
  column.load_tip(4, -0.1);
  make_static(column.step());
  column.step().automatic = AutomaticIncrements{};
  CHECK(tip_deflection(completed(column.model)) == within(0.01, 0.5932));
}

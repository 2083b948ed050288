#include "analysis/recording.hpp"

using namespace nacre;

namespace {

/// A steel plate, 1 m by 0.96 m, whose tip load rises along the edge.
Grid cantilever(double load, double increment) {
  Grid plate(25, 24, rectangle(1, 0.96), steel(), 0.01);
  plate.fix_column(0);
  for (int j = 1; j <= plate.rows; ++j) plate.load(plate.node(plate.columns, j), 2, load * j / 300);
  plate.run_for(25, increment);
  return plate;
}

}  // namespace

TEST_CASE("the default policy gets through steps that are hard for a kept factor") {
  Grid grid = cantilever(8000, 1.2e-3);
  SUBCASE("four times the load") {
    grid = cantilever(32000, 1.2e-3);
  }
  SUBCASE("four times the increment") {
    grid = cantilever(8000, 4.8e-3);
  }
  SUBCASE("a strip with t/L = 1e-4") {
    // The static tip deflection is 0.11 of the length, and the first period 12 s.
    grid = Grid(20, 2, rectangle(1, 0.1), steel(), 1e-4);
    grid.fix_column(0);
    grid.load_tip(2, 6e-4);
    grid.run_for(100, 0.12);
  }
  const Recording run(grid.model);
  CHECK(run.failure() == "");
  CHECK(run.summary.peak_displacement > 0.1);
  CHECK(run.summary.energy_remainder < 0);
}

// The round term of N2-R grows with the distance fallen, until it would pass any forecast.
TEST_CASE("a falling plate keeps its acceleration over many times its size") {
  Grid plate(4, 1, rectangle(0.04, 0.01), steel(), 0.001);
  for (Index node = 0; node < 10; ++node) {
    const double mass = 7850 * 1e-7 * (node % 5 % 4 == 0 ? 0.25 : 0.5);
    for (const int dof : {0, 2}) plate.load(node, dof, 9.81 * mass);
  }
  plate.run_for(2000, 1e-3);
  const Recording run(plate.model);
  REQUIRE(run.failure() == "");
  CHECK(run.notices == "");
  CHECK(std::abs(run[Field::displacement].back()[0][2] / (9.81 * 2) - 1) < 1e-8);
}

TEST_CASE("the policies agree on a small motion of a thin strip") {
  for (const auto& [thickness, increment] : {std::pair{2e-4, 6e-3}, {2e-4, 6e-2}, {1e-3, 1.2e-2}}) {
    Grid strip(20, 2, rectangle(1, 0.1), steel(), thickness);
    strip.fix_column(0);
    strip.load_tip(2, 4e6 * std::pow(thickness, 3));
    strip.run_for(300, increment);
    check_same_motion(Recording(strip.model), Recording(strip.model, Policy::strict));
  }
}

TEST_CASE("fixing rotation 6 does not stiffen a sloping strip in its plane") {
  const auto tip_motion = [](double slope) {
    const Vector3 across{0, std::cos(slope), std::sin(slope)};
    Grid strip(
        20, 1,
        [&](double a, double b) {
          return Vector3{a, 0, 0} + 0.02 * b * across;
        },
        steel(), 0.01);
    strip.fix_column(0);
    for (const int j : {0, 1}) strip.fix_row(j, {5});
    strip.load_tip(1, across.y);
    strip.load_tip(2, across.z);
    strip.step().nonlinear_geometry = false;
    strip.run_for(60, 1e-3);
    return Recording(strip.model).summary.peak_displacement;
  };
  // A step load gives about twice the static deflection, P L³ / (3 E I).
  for (const double slope : {0.0, 0.021, 0.8}) CHECK(std::abs(tip_motion(slope) / (2.0 / 4200) - 1) < 0.03);
}

TEST_CASE("the default policy keeps its factor through a mild transient") {
  const Recording run(pushed_panel(16, 100).model);
  CHECK(run.summary.factorisations < 20);
  CHECK(run.summary.back_solves < 700);
  CHECK(run.summary.worst_gates[Gate::exact_corrections] == 0);
}

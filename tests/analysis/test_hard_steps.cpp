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

TEST_CASE("the default policy keeps its factor through a mild transient") {
  const Recording run(pushed_panel(16, 100).model);
  CHECK(run.summary.factorisations < 20);
  CHECK(run.summary.back_solves < 700);
  CHECK(run.summary.worst_gates[Gate::exact_corrections] == 0);
}

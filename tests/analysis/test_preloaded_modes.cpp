#include "analysis/strips.hpp"

using namespace nacre;

namespace {

/// Loads the model in a static step, and then asks for its modes.
Recording vibrate_after_preload(Model model, int count) {
  make_static(model.steps[0]);
  model.steps.push_back({.nonlinear_geometry = model.steps[0].nonlinear_geometry,
                         .supports = model.steps[0].supports,
                         .procedure = Procedure::frequency,
                         .modes = {count}});
  return completed(model);
}

std::vector<double> frequencies_of(const Recording& run) {
  std::vector<double> frequencies;
  for (const Increment& frame : run.increments) {
    if (frame.frequency_hz) frequencies.push_back(*frame.frequency_hz);
  }
  return frequencies;
}

}  // namespace

TEST_CASE("an axial force changes a hinged strip's frequencies as in beam theory") {
  // f_n = n² f_1 sqrt(1 + P / (n² P_Euler)), and a negative radicand gives a negative frequency.
  constexpr double bending = 200e9 * 0.1 * 1e-9 / 12;
  constexpr double euler = std::numbers::pi * std::numbers::pi * bending;
  const double unloaded = std::numbers::pi / 2 * std::sqrt(bending / 0.8);
  for (const bool is_nonlinear : {true, false}) {
    for (const double share : {10.0, -0.5, -2.0}) {
      Grid strip = test_strip(0.001, 100, 1);
      strip.fix_column(0, {0, 1, 2});
      strip.fix_column(strip.columns, {1, 2});
      strip.load_tip(0, share * euler);
      strip.step().nonlinear_geometry = is_nonlinear;
      const Recording run = vibrate_after_preload(strip.model, 2);
      for (const int n : {1, 2}) {
        const double radicand = 1 + (is_nonlinear ? share / (n * n) : 0);
        CHECK(frequencies_of(run).at(n - 1) ==
              within(0.002, n * n * unloaded * std::copysign(std::sqrt(std::abs(radicand)), radicand)));
      }
      CHECK_FALSE(has_told(run, "unsymmetric"));
    }
  }
}

TEST_CASE("the modes under a follower force come with a warning") {
  for (const bool follows : {false, true}) {
    Grid column = test_strip();
    column.fix_column(0);
    column.load_tip(0, -2000);
    for (PointLoad& load : column.step().loads) load.follower = follows;
    CHECK(has_told(vibrate_after_preload(column.model, 1), "unsymmetric") == follows);
  }
}

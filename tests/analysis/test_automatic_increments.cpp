#include "analysis/strips.hpp"

// What the choice of increments must not miss, and must not chase.

using namespace nacre;
using std::numbers::pi;

TEST_CASE("automatic increments land on the corners of an amplitude, and follow the motion") {
  Grid strip = pushed_cantilever(50);
  strip.model.amplitudes = {{.points = {{0.0137, 0}, {0.0211, 1}, {0.0733, 1}, {0.0751, 0}}}};
  for (PointLoad& load : strip.step().loads) load.variation.amplitude = 0;
  strip.run_for(3000, 1e-4);
  const Recording fine = completed(strip.model);
  strip.step().increment = 0.02;
  strip.step().automatic = AutomaticIncrements{};
  SUBCASE("by the estimate of the error") {}
  SUBCASE("by the forces at half the increment") {
    strip.step().automatic->half_increment_force = 5;
  }
  const Recording run = completed(strip.model);
  for (const auto& [corner, factor] : strip.model.amplitudes[0].points)
    CHECK(std::ranges::count(run.increments, corner, &Increment::time) == 1);
  CHECK(run.increments.back().time == strip.step().period);
  CHECK(std::abs(tip_deflection(run) - tip_deflection(fine)) < 0.02 * fine.summary.peak_displacement);
  CHECK(run.summary.increments < 1000);
  CHECK(run.notices == "");
}

TEST_CASE("a step stops at its limit of increments") {
  Grid strip = pushed_cantilever(1);
  make_static(strip.step(), 0.1);
  strip.step().automatic = AutomaticIncrements{.largest = 0.1, .most = 9};
  CHECK(Recording(strip.model).failure().find("Raise INC") != std::string::npos);
  strip.step().automatic->most = 10;
  CHECK(completed(strip.model).summary.increments == 10);
}

TEST_CASE("automatic increments do not chase the round-off of a structure at rest") {
  Grid strip = pushed_cantilever(1000);
  Step quiet = strip.step();
  make_static(strip.step());
  SUBCASE("under its preload") {}
  SUBCASE("after it was unloaded") {
    quiet.loads.clear();
    strip.model.steps.push_back(quiet);
    make_static(strip.model.steps.back());
  }
  quiet.increment = 1e-3;
  quiet.period = 0.02;
  quiet.automatic = AutomaticIncrements{.largest = 1e-3, .most = 20};
  strip.model.steps.push_back(quiet);
  CHECK_FALSE(has_told(completed(strip.model), "energy"));
}

TEST_CASE("automatic increments miss neither a brief pulse nor the peak of a sine") {
  Grid strip = test_strip(0.01, 2, 1);
  strip.step().nonlinear_geometry = false;
  strip.step().distributed_loads = {{.elements = {0, 1}, .magnitude = 8e7, .variation{.amplitude = 0}}};
  strip.step().automatic = AutomaticIncrements{.smallest = 1e-9};
  SUBCASE("a pulse") {
    strip.model.amplitudes = {{.points = {{0.5, 0}, {0.500004, 1}, {0.500008, 0}}}};
    CHECK(completed(strip.model)[Field::velocity].back()[0][2] == within(1e-3, 8e7 / 80 * 4e-6));
  }
  SUBCASE("a pulse that fixed increments miss, with a warning") {
    strip.model.amplitudes = {{.points = {{0.5, 0}, {0.500004, 1}, {0.500008, 0}}}};
    strip.step().automatic.reset();
    CHECK(has_told(completed(strip.model), "faster than the fixed increment"));
  }
  SUBCASE("a blast that arrives late") {
    strip.model.amplitudes = {
        {.shape = Amplitude::Shape::decay, .start = 0.4, .height = 1e-3, .decay_time = 1e-3}};
    CHECK(completed(strip.model)[Field::velocity].back()[0][2] == within(0.01, 8e7 / 80 * 1e-6));
  }
  SUBCASE("a sine") {
    strip.model.amplitudes = {
        {.shape = Amplitude::Shape::periodic, .points = {{0, 1}}, .circular_frequency = 2 * pi}};
    strip.fix_column(0);
    strip.step().procedure = Procedure::statics;
    const Recording run = completed(strip.model);
    double most = 0;
    for (const auto& reactions : run[Field::reaction_force]) most = std::max(most, sum_of(reactions).z);
    CHECK(most == within(1e-9, 8e6));
  }
}

TEST_CASE("a vibration is followed as closely on a moving base as on a fixed one") {
  const auto last_swing = [](double speed) {
    Grid strip = test_strip(0.01, 10, 1);
    strip.fix_column(0, {0, 1, 3, 4, 5});
    for (const int j : {0, 1})
      strip.step().supports.push_back({strip.node(0, j), 2, speed, Support::Kind::velocity});
    for (Index node = 0; node < 22; ++node) strip.model.initial_velocities.push_back({node, 2, speed});
    strip.load_tip(2, 10);
    strip.step().increment = 0.01;
    strip.step().period = 0.4;
    strip.step().automatic = AutomaticIncrements{};
    return tip_deflection(completed(strip.model)) - 0.4 * speed;
  };
  CHECK(std::abs(last_swing(20) - last_swing(0)) < 0.02 * 0.004);  // of twice the static deflection
}

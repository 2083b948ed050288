#include "analysis/strips.hpp"

// What one step hands to the next.

using namespace nacre;

TEST_CASE("a quasi-static dynamic step ends at the static answer") {
  Grid strip = pushed_cantilever(1666.67);
  make_static(strip.step(), 0.1);
  const Recording settled = completed(strip.model);
  strip.step().procedure = Procedure::dynamic;
  strip.step().backward_euler = true;
  strip.step().solves_initial_acceleration = false;
  strip.step().automatic = AutomaticIncrements{};
  strip.step().increment = 10;
  strip.step().period = 100;
  const Recording slow = completed(strip.model);
  CHECK(gap({slow[Field::displacement].back()}, {settled[Field::displacement].back()}) < 1e-6);
  CHECK(slow.summary.increments < 30);
}

TEST_CASE("a dynamic step that is cut in two goes on as one") {
  Grid strip = pushed_cantilever(300);
  strip.step().alpha = 0;
  strip.model.materials[0].mass_damping = 5;
  strip.run_for(80, 1e-3);
  const Recording whole = completed(strip.model);
  strip.run_for(40, 1e-3);
  strip.model.steps.push_back(strip.step());
  SUBCASE("with the acceleration solved anew") {}
  SUBCASE("or kept") {
    strip.model.steps[1].solves_initial_acceleration = false;
  }
  const Recording parts = completed(strip.model);
  CHECK(parts.increments.back().time == within(1e-14, 0.08));
  for (const Field field : {Field::displacement, Field::velocity})
    CHECK(gap({whole[field].back()}, {parts[field].back()}) < 1e-7);
  for (const auto energy : {&Energies::external_work, &Energies::damping}) {
    CHECK(parts.increments.back().energies.*energy == within(1e-7, whole.increments.back().energies.*energy));
  }
}

TEST_CASE("both policies go from a static preload into a dynamic step alike") {
  Grid strip = pushed_cantilever(100);
  Step release = strip.step();
  make_static(strip.step());
  release.loads.clear();
  release.increment = 1e-5;
  release.period = 1e-4;
  strip.model.steps.push_back(release);
  const Recording run = completed(strip.model);
  check_same_motion(run, completed(strip.model, Policy::strict));
  CHECK(run.notices == "");
}

TEST_CASE("a static step after a damped motion dissipates nothing more, and drops the kinetic energy") {
  Grid strip = pushed_cantilever(300);
  strip.model.materials[0].mass_damping = 20;
  strip.run_for(20, 1e-3);
  strip.model.steps.push_back(strip.step());
  strip.model.steps[1].procedure = Procedure::statics;
  strip.model.steps[1].increment = strip.model.steps[1].period;
  const Recording run = completed(strip.model);
  const Energies& moving = run.increments[20].energies;
  const Energies& resting = run.increments.back().energies;
  CHECK(resting.damping == moving.damping);
  CHECK(moving.remainder() - resting.remainder() == within(1e-10, moving.kinetic));
  CHECK(tip_deflection(run) == within(0.01, 300 * 2e-4));
}

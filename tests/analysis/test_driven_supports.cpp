#include "analysis/strips.hpp"
#include "core/rotation.hpp"

// Supports that move, and let go.

using namespace nacre;
using std::numbers::pi;

namespace {

void drive_tip(Grid& strip, Step& step, int dof, double value) {
  for (int j = 0; j <= strip.rows; ++j) step.supports.push_back({strip.node(strip.columns, j), dof, value});
}

}  // namespace

TEST_CASE("a thin strip is rolled up three times by its tip") {
  Grid strip = test_strip(0.001, 200);
  strip.fix_column(0);
  strip.fix_column(200, {3, 5});
  drive_tip(strip, strip.step(), 4, 6 * pi);
  make_static(strip.step(), 1.0 / 48);
  strip.step().frame_interval = 16;
  const Recording run = completed(strip.model);
  for (int turns = 1; turns <= 3; ++turns) {
    CHECK(length(to_vector(run[Field::displacement][turns].back()) + Vector3{1, 0, 0}) < 1e-3);
    CHECK(run[Field::rotation][turns].back()[1] == within(1e-9, 2 * pi * turns));
    const auto& moments = run[Field::reaction_moment][turns];
    CHECK(moments[strip.node(200, 0)][1] + moments[strip.node(200, 1)][1] + moments.back()[1] ==
          within(0.01, 10.472 * turns));
  }
  CHECK(run.increments.back().energies.external_work == within(0.01, 3 * 10.472 * 6 * pi / 2));
  CHECK_FALSE(has_told(run, "snapped"));
}

TEST_CASE("the change of a prescribed rotation acts on top of the orientation that its step finds") {
  Grid plate(2, 2, rectangle(1, 1), steel(), 0.1);
  const auto turn_to = [&](const Point& totals) {
    Step step{.nonlinear_geometry = true, .supports = {{0, 0}, {0, 1}, {0, 2}}};
    for (int k = 0; k < 3; ++k) step.supports.push_back({0, 3 + k, totals[k]});
    make_static(step, 0.02);
    return step;
  };
  // A quarter turn about x takes (1, 1, 0) to (1, 0, 1); a turn and a quarter about z takes that to (0, 1,
  // 1).
  plate.model.steps = {turn_to({pi / 2, 0, 0}), turn_to({pi / 2, 0, 2.5 * pi})};
  CHECK(length(to_vector(completed(plate.model)[Field::displacement].back().back()) - Vector3{-1, 0, 1}) <
        1e-8);
}

TEST_CASE("a support that turns about a wandering axis has the spin of its rotation") {
  Grid plate(2, 2, rectangle(1, 1), steel(), 0.1);
  plate.fix(0, {0, 1, 2, 5});
  plate.step().supports.push_back({0, 3, 5, Support::Kind::velocity, {.ramp_from = 0}});
  plate.step().supports.push_back({0, 4, 24, Support::Kind::acceleration, {.ramp_from = 0}});
  plate.run_for(400, 1.0 / 400);
  const Recording run = completed(plate.model);
  const auto rotation_at = [](double t) {
    const Vector3 phi{2.5 * t * t, 4 * t * t * t, 0};
    return Quaternion<double>{std::cos(length(phi) / 2), std::sin(length(phi) / 2) * normalised(phi)};
  };
  const auto omega_at = [&](double t) {
    const Quaternion<double> before = rotation_at(t - 1e-5);
    return 1e5 * rotation_at(t + 1e-5).after({before.scalar, -1.0 * before.vector}).vector;
  };
  for (const int frame : {100, 250, 400}) {
    const double t = frame / 400.0;
    CHECK(length(to_vector(run[Field::angular_velocity][frame][0]) - omega_at(t)) < 1e-7);
    CHECK(length(to_vector(run[Field::angular_acceleration][frame][0]) -
                 500.0 * (omega_at(t + 1e-3) - omega_at(t - 1e-3))) < 1e-3);
  }
}

TEST_CASE("a support that has bent a strip lets it go") {
  Grid strip = pushed_cantilever(0);
  strip.step().nonlinear_geometry = false;
  Step release = strip.step();
  drive_tip(strip, strip.step(), 2, 0.002);
  make_static(strip.step());
  SUBCASE("gradually, in a static step, and takes its work back") {
    make_static(release, 0.25);
    strip.model.steps.push_back(release);
    const Recording run = completed(strip.model);
    for (int n = 0; n <= 4; ++n)
      CHECK(std::abs(run[Field::displacement][2 + n].back()[2] - 0.002 * (1 - n / 4.0)) < 1e-13);
    CHECK(run.increments[1].energies.external_work == within(0.002, 10 * 0.002 / 2));
    CHECK(std::abs(run.increments.back().energies.external_work) < 1e-12);
  }
  SUBCASE("at once, in a dynamic step, which keeps its energy") {
    release.alpha = 0;
    release.increment = 0.5 / 8.077 / 100;
    release.period = 0.5 / 8.077;
    strip.model.steps.push_back(release);
    const Recording run = completed(strip.model);
    CHECK(tip_deflection(run) == within(0.06, -0.002));  // the higher modes have 3 % of it
    CHECK(std::abs(run.increments.back().energies.remainder()) < 1e-10 * run.summary.peak_energy);
  }
}

TEST_CASE("a support that jumps at the start of a dynamic step is named") {
  Grid strip = pushed_cantilever(0, 4);
  strip.model.amplitudes = {{.points = {{0, 1}, {1, 1}}}};
  strip.step().supports.push_back({strip.node(4, 0), 2, 1e-5, Support::Kind::displacement, {.amplitude = 0}});
  strip.run_for(1, 1e-3);
  CHECK(has_told(completed(strip.model), "node 5, DOF 3 jumps"));
}

#include "analysis/strips.hpp"
#include "core/rotation.hpp"

// Static paths, driven supports, and what one step hands to the next.

using namespace nacre;

namespace {

using std::numbers::pi;

Grid loaded_cantilever(double force, int along = 20) {
  Grid strip = test_strip(0.01, along, 1);
  strip.fix_column(0);
  strip.load_tip(2, force);
  return strip;
}

double tip_deflection(const Recording& run) {
  return run[Field::displacement].back().back()[2];
}

void drive_tip(Grid& strip, Step& step, int dof, double value) {
  for (int j = 0; j <= strip.rows; ++j) step.supports.push_back({strip.node(strip.columns, j), dof, value});
}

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

TEST_CASE("a quasi-static dynamic step ends at the static answer") {
  Grid strip = loaded_cantilever(1666.67);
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
  Grid strip = loaded_cantilever(300);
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

TEST_CASE("a support that has bent a strip lets it go") {
  Grid strip = loaded_cantilever(0);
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

TEST_CASE("a static step that takes the whole load off comes back to rest") {
  Grid strip = loaded_cantilever(3000);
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

TEST_CASE("automatic increments land on the corners of an amplitude, and follow the motion") {
  Grid strip = loaded_cantilever(50);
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
  Grid strip = loaded_cantilever(1);
  make_static(strip.step(), 0.1);
  strip.step().automatic = AutomaticIncrements{.largest = 0.1, .most = 9};
  CHECK(Recording(strip.model).failure().find("Raise INC") != std::string::npos);
  strip.step().automatic->most = 10;
  CHECK(completed(strip.model).summary.increments == 10);
}

TEST_CASE("automatic increments do not chase the round-off of a structure at rest") {
  Grid strip = loaded_cantilever(1000);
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

TEST_CASE("a support that jumps at the start of a dynamic step is named") {
  Grid strip = loaded_cantilever(0, 4);
  strip.model.amplitudes = {{.points = {{0, 1}, {1, 1}}}};
  strip.step().supports.push_back({strip.node(4, 0), 2, 1e-5, Support::Kind::displacement, {.amplitude = 0}});
  strip.run_for(1, 1e-3);
  CHECK(has_told(completed(strip.model), "node 5, DOF 3 jumps"));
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

TEST_CASE("stiffness damping books no work in a rigid rotation") {
  Grid plate(3, 2, rectangle(1, 0.5), steel(), 0.01);
  plate.model.materials[0].stiffness_damping = 1e-3;
  const Vector3 omega{3, 8, 5};
  for (Index node = 0; node < 12; ++node)
    add_initial_motion(plate.model, node,
                       cross(omega, to_vector(plate.model.nodes[node].position) - Vector3{0.5, 0.25, 0}),
                       omega);
  plate.run_for(100, 0.005);
  const Recording run = completed(plate.model);
  for (const Increment& increment : run.increments)
    CHECK(std::abs(increment.energies.damping) < 1e-3 * run.increments[0].energies.kinetic);
}

TEST_CASE("a flywheel loses no turn, though an increment takes it through more than two radians") {
  Grid grid(1, 1, rectangle(1, 1), steel(), 0.01);
  for (const int side : {0, 1}) grid.fix_column(side);
  grid.model.nodes.push_back({5, {0, 0, 2}});
  grid.model.masses = {{.label = 7, .node = 4, .rotary_inertia = {1, 1, 1}}};
  grid.load(4, 3, 10);
  grid.run_for(250, 0.03);
  const Recording run = completed(grid.model);
  CHECK(run[Field::rotation].back()[4][0] == within(1e-9, 5 * 7.5 * 7.5));
  CHECK(run.notices == "");
}

TEST_CASE("both policies go from a static preload into a dynamic step alike") {
  Grid strip = loaded_cantilever(100);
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

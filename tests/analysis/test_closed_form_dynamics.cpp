#include "analysis/strips.hpp"

// Motions whose answers are known in closed form. Each guards against a plausible wrong number.

using namespace nacre;

namespace {

constexpr std::array both_policies{Policy::standard, Policy::strict};

void check_everywhere(const std::vector<Point>& field, const Vector3& expected) {
  for (const Point& value : field) CHECK(length(to_vector(value) - expected) <= 1e-10 * length(expected));
}

/// Thrown at (2, 6, 3) rad/s, with the first bending mode of a free beam at 2 m/s at its tips.
Grid thrown_strip() {
  Grid strip = test_strip(0.001);
  const Vector3 omega{2, 6, 3};
  for (Index node = 0; node < std::ssize(strip.model.nodes); ++node) {
    const Vector3 x = to_vector(strip.model.nodes[node].position);
    const double k = 4.730040745;
    const double s = k * x.x;
    const double mode = std::cosh(s) + std::cos(s) - 0.982502215 * (std::sinh(s) + std::sin(s));
    const double slope = k * (std::sinh(s) - std::sin(s) - 0.982502215 * (std::cosh(s) + std::cos(s)));
    add_initial_motion(strip.model, node, cross(omega, x - Vector3{0.5, 0.05, 0}) + Vector3{0, 0, mode},
                       omega + Vector3{0, -slope, 0});
  }
  return strip;
}

double largest_energy_change(const Recording& run) {
  const double initial = run.increments[0].energies.kinetic;
  double largest = 0;
  for (const Increment& increment : run.increments)
    largest = std::max(largest, std::abs(increment.energies.remainder() / initial - 1));
  return largest;
}

}  // namespace

TEST_CASE("a distorted mesh of quadrilaterals and triangles falls as a whole, free of strain") {
  const auto distorted = [](double a, double b) {
    return Vector3{a + 0.008 * std::sin(90 * a + 5 * b), 0.1 * b + 0.01 * std::cos(70 * a + 3 * b), 0};
  };
  Grid strip(40, 2, distorted, verification::elastic(200e9, 0, 8000), 0.01, Meshing::mixed);
  SUBCASE("on its mid-surface") {}
  SUBCASE("with an offset") {
    strip.model.sections[0].offset = 0.5;
  }
  const Vector3 down{0.6, 0, -0.8};
  strip.step().distributed_loads = {{.type = DistributedLoad::Type::gravity,
                                     .elements = all_elements(strip.model),
                                     .magnitude = 9.81,
                                     .direction = to_point(down)}};
  strip.run_for(20, 0.05);
  const Recording run = completed(strip.model);
  check_everywhere(run[Field::velocity].back(), 9.81 * down);
  check_everywhere(run[Field::displacement].back(), 4.905 * down);
  const Energies& energies = run.increments.back().energies;
  CHECK(energies.strain < 1e-16 * energies.kinetic);
  CHECK(energies.external_work == within(1e-10, energies.kinetic));
  CHECK(run.notices == "");
}

TEST_CASE("a strip keeps its initial velocity") {
  Grid strip = test_strip();
  for (Index node = 0; node < std::ssize(strip.model.nodes); ++node)
    add_initial_motion(strip.model, node, {0, 6, 8}, {});
  strip.run_for(10, 0.01);
  for (const Policy policy : both_policies) {
    const Recording run = completed(strip.model, policy);
    CHECK(run.increments[0].energies.kinetic == within(1e-10, 400));
    check_everywhere(run[Field::displacement].back(), {0, 0.6, 0.8});
  }
}

TEST_CASE("a sudden pressure gives the first frame its acceleration, whatever the increment") {
  for (const Meshing meshing : {Meshing::quads, Meshing::mixed}) {
    for (const double h : {1e-7, 0.1}) {
      Grid strip = test_strip(0.01, 40, 2, meshing);
      strip.step().distributed_loads = {{.elements = all_elements(strip.model), .magnitude = 80}};
      strip.run_for(1, h);
      check_everywhere(completed(strip.model)[Field::acceleration][0], {0, 0, 1});
      check_everywhere(Recording(strip.model, Policy::strict)[Field::acceleration].at(0), {0, 0, 1});
    }
  }
}

TEST_CASE("a strip that spins about its long axis keeps its energy and angular momentum for ten turns") {
  Grid strip = test_strip();
  const Vector3 omega{10, 0, 0};
  for (Index node = 0; node < std::ssize(strip.model.nodes); ++node) {
    add_initial_motion(strip.model, node,
                       cross(omega, to_vector(strip.model.nodes[node].position) - Vector3{0, 0.05, 0}),
                       omega);
  }
  strip.run_for(2000, 2 * std::numbers::pi / 10 / 200);
  strip.step().frame_interval = 70;
  const Recording run = completed(strip.model);
  for (std::size_t frame = 0; frame < run.increments.size(); ++frame) {
    CHECK(run.increments[frame].energies.kinetic == within(0.002, 0.33667));
    const auto across = [&](Field field) {
      return to_vector(run[field][frame][strip.node(20, 2)]) -
             to_vector(run[field][frame][strip.node(20, 0)]);
    };
    const double director_rate = run[Field::angular_velocity][frame][strip.node(20, 1)][0];
    const Vector3 moment = cross(Vector3{0, 0.1, 0} + across(Field::displacement), across(Field::velocity));
    CHECK(8.0 / 12 * (moment.x + 0.01 * 0.01 * director_rate) == within(0.002, 0.067333));
    CHECK(director_rate == within(0.002, 10));
  }
}

TEST_CASE("the reactions of a driven strip hold its inertia from the first frame") {
  Grid strip = test_strip();
  for (Index node = 0; node < std::ssize(strip.model.nodes); ++node)
    strip.step().supports.push_back({node, 2, 2, Support::Kind::acceleration});
  strip.run_for(5, 0.1);
  for (const Policy policy : both_policies) {
    const Recording run = completed(strip.model, policy);
    for (const auto& reactions : run[Field::reaction_force]) CHECK(sum_of(reactions).z == within(1e-10, 16));
    check_everywhere(run[Field::displacement].back(), {0, 0, 0.25});
    CHECK(run.increments.back().energies.external_work == within(1e-10, 4));
  }
}

TEST_CASE("a thin strip tumbles for 25 turns") {
  Grid strip = thrown_strip();
  const double turn = 2 * std::numbers::pi / 7;
  strip.step().frame_interval = 10;
  SUBCASE("at 200 increments a turn, with no gain of energy and no warning") {
    strip.run_for(25 * 200, turn / 200);
    const Recording run = completed(strip.model);
    const double initial = run.increments[0].energies.kinetic;
    for (const Increment& increment : run.increments) CHECK(increment.energies.remainder() < 1.001 * initial);
    // What is lost is the scheme's own damping of the mode, which has 0.4 J of the 1.9. The spin of 6.7 rad/s
    // raises it from 32.3 to 36 rad/s, at which HHT takes 3.7 % in 5000 increments. That loss goes with the
    // square of the jerk, and four fifths of the mode are seen at 36 ± 6.7 rad/s: 1 + 0.8 x 15 (6.7/36)².
    CHECK(largest_energy_change(run) == within(0.2, 0.037 * 1.42 * 0.4 / 1.9));
    CHECK_FALSE(has_told(run, "energy"));
  }
  SUBCASE("at 100, with a warning that the energy grows") {
    strip.run_for(25 * 100, turn / 100);
    CHECK(has_told(Recording(strip.model), "the energy has grown"));
  }
  SUBCASE("from 100, with automatic increments that cut back") {
    strip.run_for(25 * 100, turn / 100);
    strip.step().automatic = AutomaticIncrements{.largest = turn / 100};
    const Recording run = completed(strip.model);
    CHECK(run.summary.increments > 25 * 100);
    CHECK(largest_energy_change(run) < 0.01);
    CHECK_FALSE(has_told(run, "energy"));
  }
  SUBCASE("from 100 and with no control of the error, with increments that still keep it from growing") {
    strip.run_for(10 * 100, turn / 100);
    strip.step().automatic = AutomaticIncrements{.largest = turn / 100, .controls_error = false};
    const Recording run = completed(strip.model);
    for (const Increment& increment : run.increments)
      CHECK(increment.energies.remainder() < 1.01 * run.increments[0].energies.kinetic);
  }
}

TEST_CASE("round-off in the geometry of a cylinder does not decide its history") {
  const auto history = [](double taper, bool preloaded) {
    const auto cone = [&](double a, double b) {
      const double radius = 1 + taper * a;
      return Vector3{a, radius * std::cos(std::numbers::pi / 2 * b),
                     radius * std::sin(std::numbers::pi / 2 * b)};
    };
    Grid part(8, 12, cone, steel(), 0.01);
    part.fix_column(0, {0, 4, 5});
    part.fix_column(8, {1, 2, 3});
    part.fix_row(0, {2, 3, 4});
    part.fix_row(12, {1, 3, 5});
    part.step().distributed_loads = {{.elements = all_elements(part.model), .magnitude = 1e5}};
    part.load(part.node(0, 12), 2, -1e3);
    part.run_for(30, 5e-5);
    if (preloaded) {
      Step preload{.nonlinear_geometry = true,
                   .supports = part.step().supports,
                   .loads = {{part.node(3, 5), 2, -1e-3}}};
      make_static(preload);
      part.model.steps.insert(part.model.steps.begin(), preload);
    }
    Recording run = completed(part.model);
    for (auto& field : run.fields) field.erase(field.begin(), field.end() - 31);
    return run;
  };
  const Recording exact = history(0, false);
  for (const double taper : {0.0, 1e-15, 1e-9, 1e-6}) {
    for (const bool preloaded : {false, true}) {
      CAPTURE(taper);
      CAPTURE(preloaded);
      const Recording run = history(taper, preloaded);
      for (const Field field : {Field::displacement, Field::rotation, Field::velocity})
        CHECK(gap(exact[field], run[field]) < 1e-4);
    }
  }
}

#include "analysis/strips.hpp"

using namespace nacre;

namespace {

/// A clamped shell of no consequence, and nodes 4 and 5 beside it.
Grid bench_with_nodes() {
  Grid grid(1, 1, rectangle(0.3, 0.3), steel(), 0.01);
  for (const int side : {0, 1}) grid.fix_column(side);
  grid.model.nodes.push_back({5, {0, 0, -2}});
  grid.model.nodes.push_back({6, {0, 0, -3}});
  return grid;
}

}  // namespace

TEST_CASE("a mass on a spring and a dashpot is the damped oscillator, in translation and in rotation") {
  for (const int dof : {1, 4}) {
    Grid grid = bench_with_nodes();
    grid.model.masses = {
        {.label = 7, .node = 4, .mass = 2, .rotary_inertia = {1, 2, 2.5}, .mass_damping = 0.5}};
    grid.model.springs = {{.label = 8, .nodes = {4}, .dofs = {dof}, .stiffness = 200, .damping = 3}};
    grid.load(4, dof, 600);
    grid.run_for(1000, 1e-3);
    const Recording run = completed(grid.model);
    // x'' + 2 x' + 100 x = 300
    const double omega = std::sqrt(99.0);
    for (std::size_t frame = 0; frame <= 1000; frame += 100) {
      const double t = 1e-3 * static_cast<double>(frame);
      const double exact = 3 * (1 - std::exp(-t) * (std::cos(omega * t) + std::sin(omega * t) / omega));
      CHECK(std::abs(run[dof < 3 ? Field::displacement : Field::rotation][frame][4][1] - exact) < 3e-4);
    }
    CHECK(std::abs(run.increments.back().energies.remainder()) < 1e-5 * run.summary.peak_energy);
  }
}

TEST_CASE("a mass on an axial spring swings as a pendulum through large angles") {
  Grid grid = bench_with_nodes();
  grid.model.nodes[4].position = {2, 0, 0};
  grid.model.masses = {{.label = 7, .node = 4, .mass = 3}};
  grid.model.springs = {
      {.label = 8, .kind = Spring::Kind::axial, .nodes = {0, 4}, .stiffness = 1e6, .damping = 100}};
  grid.step().distributed_loads = {
      {.type = DistributedLoad::Type::gravity, .magnitude = 9.81, .direction = {0, 0, -1}, .masses = {0}}};
  grid.run_for(1000, 1.854075 * std::sqrt(2 / 9.81) / 1000);  // K(sin 45°) sqrt(L/g), a quarter of the period
  const Recording run = completed(grid.model);
  CHECK(length(to_vector(run[Field::displacement].back()[4]) - Vector3{-2, 0, -2}) < 1e-3);
  CHECK(run[Field::reaction_force].back()[0][2] == within(1e-3, 3 * 3 * 9.81));
}

TEST_CASE("a node without mass starts in equilibrium, with the rates that keep it so") {
  Grid grid = bench_with_nodes();
  grid.model.masses = {{.label = 7, .node = 5, .mass = 2}};
  grid.model.initial_velocities = {{5, 2, 1}};
  grid.model.springs = {
      {.label = 8, .kind = Spring::Kind::between_dofs, .nodes = {4, 5}, .dofs = {2, 2}, .stiffness = 300},
      {.label = 9, .nodes = {4}, .dofs = {2}}};
  grid.load(4, 2, 40);
  grid.run_for(100, 1e-3);
  const auto check_start = [&](double u, double v, double a, double a_of_mass) {
    for (const Policy policy : {Policy::standard, Policy::strict}) {
      const Recording run = completed(grid.model, policy);
      CHECK(run[Field::displacement][0][4][2] == doctest::Approx(u).epsilon(1e-10));
      CHECK(run[Field::velocity][0][4][2] == within(1e-10, v));
      CHECK(run[Field::acceleration][0][4][2] == within(1e-10, a));
      CHECK(run[Field::acceleration][0][5][2] == doctest::Approx(a_of_mass).epsilon(1e-10));
    }
  };
  SUBCASE("between two springs") {
    grid.model.springs[1].stiffness = 100;
    check_start(0.1, 0.75, 0.75 * 15, 15);
  }
  SUBCASE("between a spring and a dashpot") {
    grid.model.springs[1].damping = 10;
    check_start(0, 4, 300 * (1 - 4) / 10.0, 0);
  }
}

TEST_CASE("a rotary inertia at a shell's node takes the null direction away, and precesses") {
  Grid plate(
      2, 2,
      [](double a, double b) {
        return Vector3{a - 0.5, b - 0.5, 0};
      },
      verification::elastic(1e3, 0.3, 1e-6), 0.2);
  plate.model.masses = {{.label = 7, .node = 4, .mass = 1, .rotary_inertia = {1, 1, 2}}};
  const Vector3 omega{1, 0, 3};
  for (Index node = 0; node < 9; ++node)
    add_initial_motion(plate.model, node, cross(omega, to_vector(plate.model.nodes[node].position)), omega);
  plate.run_for(1000, 1e-3);
  const Recording run = completed(plate.model);
  CHECK(run.increments[0].gates[Gate::null_dimension] == 8);
  // A free symmetric top: omega circles the angular momentum L at the rate |L| / I_1.
  const Vector3 axis = normalised({1, 0, 6});
  const Vector3 off_axis = omega - dot(omega, axis) * axis;
  const double angle = std::sqrt(37.0);
  const Vector3 exact =
      omega - off_axis + std::cos(angle) * off_axis + std::sin(angle) * cross(axis, off_axis);
  CHECK(length(to_vector(run[Field::angular_velocity].back()[4]) - exact) < 1e-3);
}

TEST_CASE("a rotational spring at the hinge of a strip adds its flexibility") {
  Grid strip = test_strip();
  strip.fix_column(0, {0, 1, 2});
  for (int j = 0; j <= 2; ++j)
    strip.model.springs.push_back(
        {.label = 900 + j, .nodes = {strip.node(0, j)}, .dofs = {4}, .stiffness = j == 1 ? 2500.0 : 1250.0});
  strip.load_tip(2, 1);
  make_static(strip.step());
  CHECK(completed(strip.model)[Field::displacement].back().back()[2] == within(1e-3, 2e-4 + 2e-4));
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

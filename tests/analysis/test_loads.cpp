#include "analysis/strips.hpp"

// Each kind of load against statics or beam theory.

using namespace nacre;

namespace {

using Type = DistributedLoad::Type;

}  // namespace

TEST_CASE("each load has the resultant that its definition gives") {
  struct Row {
    DistributedLoad load;
    Vector3 force, moment;
  };
  // A wall 2 long in x and 3 high in z, 0.1 thick, with the normal -y and a density of 5. Edge 0 is its foot.
  const std::vector<Row> rows{
      {{.type = Type::pressure}, {0, -6, 0}, {9, 0, -6}},
      {{.type = Type::hydrostatic_pressure, .zero_level = 2, .full_level = 0}, {0, -2, 0}, {4.0 / 3, 0, -2}},
      {{.type = Type::traction, .direction = {0, 3, 4}}, {0, 3.6, 4.8}, {-5.4, -4.8, 3.6}},
      {{.type = Type::shear_traction, .direction = {0, 3, 4}}, {0, 0, 6}, {0, -6, 0}},
      {{.type = Type::gravity, .direction = {2, 0, 0}}, {3, 0, 0}, {0, 4.5, 0}},
      {{.type = Type::body_force, .direction = {1, 0, 0}}, {0.6, 0, 0}, {0, 0.9, 0}},
      {{.type = Type::centrifugal, .direction = {0, 0, 2}, .origin = {-1, 0, 7}}, {6, 0, 0}, {0, 9, 0}},
      {{.type = Type::edge_traction, .direction = {0, 5, 0}}, {0, 2, 0}, {0, 0, 2}},
      {{.type = Type::edge_normal}, {0, 0, 2}, {0, -2, 0}},
      {{.type = Type::edge_shear}, {2, 0, 0}, {}},
      {{.type = Type::edge_transverse}, {0, -2, 0}, {0, 0, -2}},
      {{.type = Type::edge_moment}, {}, {2, 0, 0}},
  };
  for (const Meshing meshing : {Meshing::quads, Meshing::triangles}) {
    for (auto [load, force, moment] : rows) {
      CAPTURE(load.type);
      Grid wall(
          4, 6,
          [](double a, double b) {
            return Vector3{2 * a, 0, 3 * b};
          },
          verification::elastic(1e9, 0.3, 5), 0.1, meshing);
      load.magnitude = 1;
      for (const Index element : all_elements(wall.model)) {
        if (load.type < Type::edge_traction || wall.model.elements[element].nodes[1] <= 4)
          load.elements.push_back(element);
      }
      wall.step().distributed_loads = {load};
      const Survey survey = Simulation(wall.model).survey();
      CHECK(length(to_vector(survey.total_force) - force) < 1e-12);
      CHECK(length(to_vector(survey.total_moment) - moment) < 1e-12);
    }
  }
}

TEST_CASE("loads that follow a strip through a large rotation keep their angle to it") {
  const std::vector<DistributedLoad> loads{
      {.type = Type::pressure, .magnitude = 10},
      {.type = Type::traction, .magnitude = 10, .direction = {0, 0, 1}},
      {.type = Type::traction, .magnitude = 10, .direction = {0, 0, 1}, .follower = false},
      {.type = Type::edge_transverse, .magnitude = 2.5, .edge = 1},
      {.magnitude = 0}};
  for (DistributedLoad load : loads) {
    Grid strip = test_strip(0.1, 4, 1);
    strip.fix_column(0, {0, 1, 2, 3, 5});
    for (const int j : {0, 1}) strip.step().supports.push_back({strip.node(0, j), 4, 2});
    load.elements = all_elements(strip.model);
    strip.step().distributed_loads = {load};
    if (load.magnitude == 0)
      strip.step().loads = {{.node = strip.node(4, 0), .dof = 2, .magnitude = 1, .follower = true}};
    make_static(strip.step(), 0.1);
    const Vector3 expected = load.follower ? Vector3{std::sin(2.0), 0, std::cos(2.0)} : Vector3{0, 0, 1};
    CHECK(length(sum_of(completed(strip.model)[Field::reaction_force].back()) + expected) < 1e-5);
  }
}

TEST_CASE("an edge moment rolls a strip into a half circle") {
  Grid strip = test_strip(0.01, 40, 1);
  strip.fix_column(0);
  strip.step().distributed_loads = {
      {.type = Type::edge_moment, .elements = {39}, .magnitude = -std::numbers::pi * 16666.7, .edge = 1}};
  make_static(strip.step(), 0.1);
  strip.step().automatic = AutomaticIncrements{};
  const Recording run = completed(strip.model);
  CHECK(length(to_vector(run[Field::displacement].back().back()) - Vector3{-1, 0, 2 / std::numbers::pi}) <
        2e-3);
  CHECK(run.notices == "");
}

TEST_CASE("viscous pressure brings a plate to its terminal velocity, and books what it dissipates") {
  for (const bool nonlinear : {false, true}) {
    Grid strip = test_strip(0.01, 4, 1, Meshing::mixed);
    strip.step().nonlinear_geometry = nonlinear;
    const auto elements = all_elements(strip.model);
    strip.step().distributed_loads = {
        {.elements = elements, .magnitude = 400},
        {.type = Type::viscous_pressure, .elements = elements, .magnitude = 160}};
    strip.run_for(200, 0.005);
    const Recording run = completed(strip.model);
    CHECK(run[Field::velocity].back()[3][2] == within(1e-4, 2.5 * (1 - std::exp(-2.0))));
    CHECK(std::abs(run.increments.back().energies.remainder()) <
          1e-4 * run.increments.back().energies.damping);
  }
}

TEST_CASE("a floating plate bobs on its hydrostatic stiffness") {
  Grid raft = test_strip(0.01, 4, 1);
  const auto elements = all_elements(raft.model);
  // 80 kg/m² on 8000 N/m³, at 10 rad/s about a draught of 0.05
  raft.step().distributed_loads = {
      {.type = Type::hydrostatic_pressure,
       .elements = elements,
       .magnitude = 8000,
       .zero_level = 0.04,
       .full_level = -0.96},
      {.type = Type::gravity, .elements = elements, .magnitude = 5, .direction = {0, 0, -1}}};
  raft.run_for(200, std::numbers::pi / 10 / 200);
  CHECK(completed(raft.model)[Field::displacement].back()[3][2] == within(1e-4, -0.02));
}

TEST_CASE("a spinning bar stretches") {
  Grid bar = test_strip(0.01, 40, 1);
  bar.model.materials[0].youngs_modulus = 8e9;
  bar.fix_column(0);
  bar.step().distributed_loads = {{.type = Type::centrifugal,
                                   .elements = all_elements(bar.model),
                                   .magnitude = 100,
                                   .direction = {0, 1, 0}}};
  make_static(bar.step());
  // rho omega² L³ / (3 E)
  CHECK(completed(bar.model)[Field::displacement].back().back()[0] == within(1e-3, 8000 * 100 / (3 * 8e9)));
}

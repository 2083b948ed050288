#include "analysis/strips.hpp"

// Small cases whose faults would give a plausible number and no failure.

using namespace nacre;

namespace {

Grid loaded_cantilever(int dof, double force, Meshing meshing = Meshing::quads) {
  Grid strip = test_strip(0.01, 40, 2, meshing);
  strip.fix_column(0);
  strip.load_tip(dof, force);
  make_static(strip.step());
  return strip;
}

/// 4 m long, with a web of 0.2 m along z and flanges of 0.1 m; 1 kN along the web. Returns the tip's
/// deflection.
double i_beam_deflection(double wall, double modulus) {
  constexpr int along = 80;
  const auto web = [](double a, double b) { return Vector3{4 * a, 0, 0.2 * b}; };
  Grid beam(along, 4, web, verification::elastic(modulus, 0), wall);
  beam.fix_column(0);
  beam.load_tip(2, 1000);
  Model& model = beam.model;
  for (const int row : {0, beam.rows}) {
    for (const double side : {-0.05, 0.05}) {
      const auto first = static_cast<Index>(model.nodes.size());
      beam.fix(first);
      for (int i = 0; i <= along; ++i) {
        model.nodes.push_back({first + i + 1, {4.0 * i / along, side, 0.2 * row / beam.rows}});
        if (i == along) continue;
        model.elements.push_back(
            {.label = std::ssize(model.elements) + 1,
             .nodes = {beam.node(i, row), beam.node(i + 1, row), first + i + 1, first + i}});
      }
    }
  }
  make_static(beam.step());
  beam.step().nonlinear_geometry = false;
  return completed(model)[Field::displacement].back()[beam.node(along, 2)][2];
}

}  // namespace

TEST_CASE("a heavy tip load needs nonlinear geometry, and a linear step says so") {
  // P L² / EI = 1 in Mattiasson's elastica, Int. J. Numer. Meth. Engng 17 (1981) 145-153.
  for (const Meshing meshing : {Meshing::quads, Meshing::triangles}) {
    Grid strip = loaded_cantilever(2, 5000.0 / 3, meshing);
    const Index tip = strip.node(strip.columns, 1);
    strip.step().automatic = AutomaticIncrements{};
    const Recording large = completed(strip.model);
    CHECK(large[Field::displacement].back()[tip][2] == within(0.005, 0.30172));
    CHECK(large[Field::displacement].back()[tip][0] == within(0.005, -0.05643));
    CHECK_FALSE(has_told(large, "NLGEOM"));

    strip.step().nonlinear_geometry = false;
    const Recording small = completed(strip.model);
    CHECK(small[Field::displacement].back()[tip][2] == within(0.005, 1.0 / 3));
    CHECK(has_told(small, "NLGEOM"));
  }
}

TEST_CASE("the drill stiffness does not show in an I-beam's deflection") {
  const double plain = i_beam_deflection(0.01, 200e9);
  CHECK(plain == within(0.01, 4.02e-3));
  // With E t kept, only the walls' bending and the drill term change, both as t². The former adds b t³ / 12
  // for each flange to the section's I.
  const auto inertia = [](double factor) { return 0.01 * 0.008 / 12 + 2 * (1e-5 + factor * 1e-7 / 12); };
  for (const double factor : {0.1, 10.0}) {
    const double scaled = i_beam_deflection(0.01 * std::sqrt(factor), 200e9 / std::sqrt(factor));
    CHECK(scaled * inertia(factor) == within(0.005, plain * inertia(1)));
  }
}

TEST_CASE("a repeated step that restates its supports changes nothing") {
  for (const bool is_nonlinear : {false, true}) {
    Grid strip = loaded_cantilever(2, 1);
    strip.step().nonlinear_geometry = is_nonlinear;
    Step again = strip.step();
    for (PointLoad& load : again.loads) load.variation.ramp_from = load.magnitude;
    again.increment = 0.5;
    strip.model.steps.push_back(again);
    const Recording run = completed(strip.model);
    const Recording::History& frames = run[Field::displacement];
    CHECK(frames.at(1).back()[2] == within(0.001, 2e-4));
    CHECK(run.increments.back().step == 2);
    for (std::size_t frame = 2; frame < frames.size(); ++frame)
      CHECK(gap({frames[1]}, {frames[frame]}) < 1e-10);
  }
}

TEST_CASE("a static strip on a hinge is refused with its free rotation and a node") {
  for (const bool is_nonlinear : {false, true}) {
    Grid strip = test_strip();
    strip.fix_column(0, {0, 1, 2});
    strip.load_tip(2, 1);
    make_static(strip.step());
    strip.step().nonlinear_geometry = is_nonlinear;
    CHECK(
        Recording(strip.model)
            .failure()
            .find("free to rotate about the axis (0, 1, 0) through (0, 0.05, 0), which moves node 41 most") !=
        std::string::npos);
  }
}

TEST_CASE("a linear plate is factorised once for 1000 increments, and once for its start") {
  constexpr int n = 100;
  Grid plate(n, n, rectangle(1, 1), steel(), 0.01);
  for (const int side : {0, n}) {
    plate.fix_column(side);
    plate.fix_row(side);
  }
  plate.step().distributed_loads = {{.elements = all_elements(plate.model), .magnitude = 1e3}};
  plate.step().nonlinear_geometry = false;
  plate.run_for(1000, 1e-5);
  plate.step().frame_interval = 1000;
  const RunSummary run = Simulation(plate.model).run();
  CHECK(run.increments == 1000);
  CHECK(run.factorisations == 2);
  // Twice the static 0.00126 q a⁴ / D, but for the higher modes.
  CHECK(run.peak_displacement == within(0.1, 2 * 0.00126 * 1e3 / (210e3 / 12 / 0.91)));
}

TEST_CASE("fixing the drill of every node does not lock the membrane") {
  Grid strip = loaded_cantilever(1, 1);
  for (int row = 0; row <= strip.rows; ++row) strip.fix_row(row, {5});
  CHECK(completed(strip.model)[Field::displacement].back()[strip.node(strip.columns, 1)][1] ==
        within(0.01, 2.012e-6));
}

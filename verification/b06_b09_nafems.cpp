// B06 to B09: benchmarks of NAFEMS, as sections 4.2.5, 4.4.3, 4.4.5, 4.5.5 and 4.9.1 of the Abaqus Benchmarks
// Guide state them.

#include <fmt/core.h>

#include <algorithm>

#include "verification/benchmark.hpp"

namespace nacre::verification {
namespace {

/// Of FV12, FV16 and 13T, or a quarter of it. It only bends.
Grid thin_square_plate(int n, double side) {
  Grid plate(n, n, rectangle(side, side), elastic(200e9, 0.3, 8000), 0.05);
  for (int row = 0; row <= n; ++row) plate.fix_row(row, {0, 1, 5});
  plate.step().nonlinear_geometry = false;
  return plate;
}

void judge_frequencies(Grid plate, std::span<const double> published, double share, Evidence& evidence) {
  plate.step().procedure = Procedure::frequency;
  plate.step().modes.count = static_cast<int>(published.size());
  std::vector<double> found;
  for (const Increment& frame : Recording(plate.model, {}).increments) {
    if (frame.frequency_hz) found.push_back(*frame.frequency_hz);
  }
  if (found.size() != published.size()) throw Error(fmt::format("the step gave {} modes", found.size()));
  for (std::size_t mode = 0; mode < found.size(); ++mode) {
    compare(evidence, fmt::format("frequency {}", mode + 1), found[mode], published[mode], share);
  }
}

}  // namespace

// LE5. The section runs through (y, z) = (-1, -1), (-1, 0), (1, 0) and (1, 1).
void benchmark_z_section(const Subject& /*subject*/, Evidence& evidence) {
  constexpr int per_flange = 8;
  const auto surface = [](double a, double b) {
    const double s = 4 * b - 2;
    return Vector3{10 * a, std::clamp(s, -1.0, 1.0), s - std::clamp(s, -1.0, 1.0)};
  };
  Grid beam(64, 4 * per_flange, surface, elastic(210e9, 0.3), 0.1);
  beam.fix_column(0);
  for (int j = 0; j <= per_flange; ++j) {
    const double force = 0.6e6 / per_flange / (j % per_flange == 0 ? 2 : 1);
    beam.load(beam.node(beam.columns, j), 2, -force);
    beam.load(beam.node(beam.columns, beam.rows - j), 2, force);
  }
  const FinalFields found(linear_static(beam.model));
  const auto stresses = found.at(Location::nodes, Field::stress)[beam.node(beam.columns / 4, 0)];
  compare(evidence, "axial stress, MPa", (stresses[0] + stresses[4]) / 2e6, -108, 0.04);
}

// From mode 7 on, FV12's own targets are 1 % above the converged values. These are the converged ones that
// P. Krysl's FinEtoolsFlexStructures lists.
void benchmark_plate_modes(const Subject& /*subject*/, Evidence& evidence) {
  evidence.examine("FV12", [&] {
    judge_frequencies(thin_square_plate(40, 10),
                      std::array{0.0, 0.0, 0.0, 1.622, 2.360, 2.922, 4.190, 4.190, 7.356}, 0.01, evidence);
  });
  evidence.examine("FV16", [&] {
    Grid plate = thin_square_plate(32, 10);
    plate.fix_column(0, {2, 3, 4});
    judge_frequencies(plate, std::array{0.421, 1.029, 2.582, 3.306, 3.753, 6.555}, 0.015, evidence);
  });
}

// 13T. NAFEMS's own 3.523 mm is 2 % above the converged peak; 3.467 mm is that of Abaqus's S8R5.
void benchmark_damped_plate(const Subject& /*subject*/, Evidence& evidence) {
  Grid quarter = thin_square_plate(16, 5);
  quarter.fix_column(0, {4});
  quarter.fix_row(0, {3});
  quarter.fix_column(quarter.columns, {2, 3});
  quarter.fix_row(quarter.rows, {2, 4});
  quarter.model.materials[0].mass_damping = 0.299;
  quarter.model.materials[0].stiffness_damping = 1.339e-3;
  load_surface(quarter.model, {.magnitude = 100});
  quarter.run_for(200, 0.002);
  const RunSummary run = record_displacements(quarter.model).summary;
  evidence.holds("target", "the centre moves most", run.peak_node == quarter.model.nodes[0].label);
  compare(evidence, "peak, mm", 1e3 * run.peak_displacement, 3.467, 0.01);
  compare(evidence, "time of the peak, s", run.peak_time, 0.21, 0.005 / 0.21);
}

// R0031/1, as a quarter from the centre, in mm and MPa.
void benchmark_laminated_strip(const Subject& /*subject*/, Evidence& evidence) {
  const Material lamina{
      .name = "PLY", .lamina = Lamina{.e1 = 1e5, .e2 = 5e3, .nu12 = 0.4, .g12 = 3e3, .g13 = 2e3, .g23 = 2e3}};
  Grid quarter(100, 4, rectangle(25, 5), lamina, 1);
  for (int ply = 0; ply < 7; ++ply) {
    quarter.model.sections[0].plies.push_back(
        {.thickness = ply == 3 ? 0.4 : 0.1, .angle_degrees = 90.0 * (ply % 2)});
  }
  quarter.fix_column(0, {0, 4, 5});
  quarter.fix_row(0, {1, 3, 5});
  quarter.fix_column(quarter.columns * 15 / 25, {2});
  for (int j = 0; j <= quarter.rows; ++j) {
    quarter.load(quarter.node(0, j), 2, -25.0 / quarter.rows / (j % quarter.rows == 0 ? 2 : 1));
  }
  const FinalFields found(linear_static(quarter.model));
  compare(evidence, "deflection, mm", found.at(Location::nodes, Field::displacement)[0][2], -1.06, 0.02);
  compare(evidence, "fibre stress, MPa", found.at(Location::nodes, Field::ply_stress)[0][0], 684, 0.02);
}

}  // namespace nacre::verification

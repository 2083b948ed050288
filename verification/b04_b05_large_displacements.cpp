// B04 and B05: Sze, Liu and Lo, Finite Elements in Analysis and Design 40 (2004) 1551-1569.

#include <fmt/core.h>

#include <algorithm>

#include "verification/benchmark.hpp"

namespace nacre::verification {
namespace {

/// The share of the full load, and two displacements.
using PathPoint = std::array<double, 3>;

/// Table 2a: the tip's shortening and deflection.
constexpr auto end_shear_path = std::to_array<PathPoint>(
    {{0.05, 0.026, 0.663}, {0.1, 0.103, 1.309}, {0.15, 0.224, 1.922}, {0.2, 0.381, 2.493},
     {0.25, 0.563, 3.015}, {0.3, 0.763, 3.488}, {0.35, 0.971, 3.912}, {0.4, 1.184, 4.292},
     {0.45, 1.396, 4.631}, {0.5, 1.604, 4.933}, {0.55, 1.807, 5.202}, {0.6, 2.002, 5.444},
     {0.65, 2.190, 5.660}, {0.7, 2.370, 5.855}, {0.75, 2.541, 6.031}, {0.8, 2.705, 6.190},
     {0.85, 2.861, 6.335}, {0.9, 3.010, 6.467}, {0.95, 3.151, 6.588}, {1, 3.286, 6.698}});

/// Table 4a: the lift of the inner and the outer end of the loaded edge.
constexpr auto slit_plate_path = std::to_array<PathPoint>(
    {{0.025, 1.305, 1.789}, {0.05, 2.455, 3.370},   {0.075, 3.435, 4.720}, {0.1, 4.277, 5.876},
     {0.125, 5.007, 6.872}, {0.15, 5.649, 7.736},   {0.2, 6.725, 9.160},   {0.25, 7.602, 10.288},
     {0.3, 8.340, 11.213},  {0.35, 8.974, 11.992},  {0.4, 9.529, 12.661},  {0.45, 10.023, 13.247},
     {0.5, 10.468, 13.768}, {0.55, 10.876, 14.240}, {0.6, 11.257, 14.674}, {0.65, 11.620, 15.081},
     {0.7, 11.970, 15.469}, {0.75, 12.310, 15.842}, {0.8, 12.642, 16.202}, {0.85, 12.966, 16.550},
     {0.9, 13.282, 16.886}, {0.95, 13.590, 17.212}, {1, 13.891, 17.528}});

/// Table 5a: the motions along the outward and the inward force.
constexpr auto hemisphere_path = std::to_array<PathPoint>(
    {{0.05, 0.855, 0.955}, {0.1, 1.499, 1.840}, {0.15, 1.969, 2.604}, {0.2, 2.321, 3.261},
     {0.25, 2.596, 3.833}, {0.3, 2.819, 4.339}, {0.35, 3.002, 4.790}, {0.4, 3.158, 5.196},
     {0.45, 3.291, 5.565}, {0.5, 3.406, 5.902}, {0.55, 3.508, 6.212}, {0.6, 3.598, 6.497},
     {0.65, 3.678, 6.761}, {0.7, 3.750, 7.006}, {0.75, 3.816, 7.234}, {0.8, 3.875, 7.448},
     {0.85, 3.929, 7.647}, {0.9, 3.979, 7.835}, {0.95, 4.025, 8.011}, {1, 4.067, 8.178}});

/// Table 3a is exact: the strip is an arc of a circle.
std::vector<PathPoint> end_moment_path() {
  std::vector<PathPoint> path;
  for (int part = 1; part <= 20; ++part) {
    const double angle = 18 * degree * part;
    path.push_back({part / 20.0, 12 * (1 - std::sin(angle) / angle), 12 * (1 - std::cos(angle)) / angle});
  }
  return path;
}

struct Gauge {
  std::string_view name;
  Index node;
  int dof;
  double sign = 1;
};

/// Every share of the path is a multiple of the first.
void judge_path(const Model& model, std::span<const PathPoint> path, const std::array<Gauge, 2>& gauges,
                Evidence& evidence) {
  const Recording run =
      record_displacements(nonlinear_static(model, static_cast<int>(std::lround(1 / path[0][0]))));
  for (std::size_t k = 0; k < gauges.size(); ++k) {
    const Gauge& gauge = gauges[k];
    Deviation error;
    double found = 0;
    for (const PathPoint& point : path) {
      const auto frame = std::ranges::find_if(
          run.increments, [&](const Increment& at) { return std::abs(at.time - point[0]) < 1e-9; });
      if (frame == run.increments.end()) throw Error(fmt::format("no frame is at {} of the load", point[0]));
      found = gauge.sign * run[Field::displacement]
                              [(frame - run.increments.begin()) * model.nodes.size() + gauge.node][gauge.dof];
      error.add(found, point[k + 1]);
    }
    evidence.at_most("target", gauge.name, error.value(), 0.01);
    evidence.note(fmt::format("at full load found {:.3f}, published {:.3f}", found, path.back()[k + 1]));
  }
}

void judge_cantilever(double length, int dof, double load, std::span<const PathPoint> path,
                      Evidence& evidence) {
  Grid strip(32, 1, rectangle(length, 1), elastic(1.2e6, 0), 0.1);
  strip.fix_column(0);
  strip.load_tip(dof, load);
  const Index tip = strip.node(strip.columns, 0);
  judge_path(strip.model, path, {{{"shortening", tip, 0, -1}, {"deflection", tip, 2}}}, evidence);
}

void judge_slit_plate(Evidence& evidence) {
  const auto ring = [](double a, double b) {
    return (10 - 4 * b) * Vector3{std::cos(360 * degree * a), std::sin(360 * degree * a), 0};
  };
  Grid plate(80, 10, ring, elastic(21e6, 0), 0.03);
  plate.fix_column(0);
  plate.load_tip(2, 3.2);
  judge_path(plate.model, slit_plate_path,
             {{{"inner lift", plate.node(plate.columns, plate.rows), 2},
               {"outer lift", plate.node(plate.columns, 0), 2}}},
             evidence);
}

void judge_hemisphere(Evidence& evidence) {
  const Grid quarter = pinched_hemisphere(24, 0.04, 400, Meshing::quads, undistorted);
  judge_path(quarter.model, hemisphere_path,
             {{{"outward motion", 0, 0}, {"inward motion", quarter.node(quarter.columns, 0), 1, -1}}},
             evidence);
}

}  // namespace

void benchmark_large_rotations(const Subject& /*subject*/, Evidence& evidence) {
  evidence.examine("cantilever, end shear", [&] { judge_cantilever(10, 2, 4, end_shear_path, evidence); });
  evidence.examine("cantilever, end moment",
                   [&] { judge_cantilever(12, 4, -50 * std::numbers::pi / 3, end_moment_path(), evidence); });
  evidence.examine("slit annular plate", [&] { judge_slit_plate(evidence); });
  evidence.examine("hemisphere", [&] { judge_hemisphere(evidence); });
}

// The roof snaps at 0.742 of the load. Table 9a gives 28.9 at the full load, between its last two rows.
void benchmark_hinged_roof(const Subject& /*subject*/, Evidence& evidence) {
  const auto surface = [](double a, double b) {
    return Vector3{254 * a, 2540 * std::sin(0.1 * b), 2540 * std::cos(0.1 * b)};
  };
  Grid quarter(16, 16, surface, elastic(3102.75, 0.3), 12.7);
  quarter.fix_column(0, {0, 4, 5});
  quarter.fix_row(0, {1, 3, 5});
  quarter.fix_row(quarter.rows, {0, 1, 2});
  quarter.load(0, 2, -750);
  compare(evidence, "drop of the centre", -final_displacements(nonlinear_static(quarter.model, 10))[0][2],
          28.9, 0.02);
}

}  // namespace nacre::verification

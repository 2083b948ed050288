#pragma once

#include <numbers>

#include "analysis/recording.hpp"
#include "within.hpp"

namespace nacre {

using verification::Meshing;

/// 1 m x 0.1 m, E = 200 GPa, nu = 0, rho = 8000. At 10 mm it has 8 kg and EI = 1666.67 N m².
inline Grid test_strip(double thickness = 0.01, int along = 40, int across = 2,
                       Meshing meshing = Meshing::quads) {
  return {along, across, rectangle(1, 0.1), verification::elastic(200e9, 0, 8000), thickness, meshing};
}

/// Clamped at x = 0, with a force along z at its tip.
inline Grid pushed_cantilever(double force, int along = 20) {
  Grid strip = test_strip(0.01, along, 1);
  strip.fix_column(0);
  strip.load_tip(2, force);
  return strip;
}

inline double tip_deflection(const Recording& run) {
  return run[Field::displacement].back().back()[2];
}

inline std::vector<Index> all_elements(const Model& model) {
  std::vector<Index> elements(model.elements.size());
  for (std::size_t i = 0; i < elements.size(); ++i) elements[i] = static_cast<Index>(i);
  return elements;
}

/// Over a unit period, with its point loads ramped from zero.
inline void make_static(Step& step, double increment = 1) {
  step.procedure = Procedure::statics;
  step.increment = increment;
  step.period = 1;
  step.releases_gradually = true;
  for (PointLoad& load : step.loads) load.variation.ramp_from = 0;
  for (DistributedLoad& load : step.distributed_loads) load.variation.ramp_from = 0;
}

inline void add_initial_motion(Model& model, Index node, const Vector3& velocity, const Vector3& omega) {
  for (int k = 0; k < 3; ++k) {
    model.initial_velocities.push_back({node, k, to_point(velocity)[k]});
    model.initial_velocities.push_back({node, 3 + k, to_point(omega)[k]});
  }
}

inline Vector3 sum_of(const std::vector<Point>& points) {
  Vector3 sum{};
  for (const Point& point : points) sum += to_vector(point);
  return sum;
}

inline Recording completed(const Model& model, Policy policy = Policy::standard) {
  Recording run(model, policy);
  REQUIRE(run.failure() == "");
  return run;
}

inline bool has_told(const Recording& run, std::string_view words) {
  return run.notices.find(words) != std::string::npos;
}

}  // namespace nacre

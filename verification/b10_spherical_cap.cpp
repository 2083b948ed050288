// B10: the clamped spherical cap under a step pressure of section 2.3.14 of the Abaqus Benchmarks Guide,
// elastic and in small displacements. The extremes are those of an Abaqus S4 history in P. Krysl's
// FinEtoolsFlexStructures.

#include <algorithm>

#include "verification/benchmark.hpp"

namespace nacre::verification {
namespace {

/// Rings of quadrilaterals round a fan of triangles. Node 0 is the apex.
Grid quarter_cap() {
  const auto sphere = [](double a, double b) {
    const double radius = 22.27 * std::sin(26.67 * degree * a);
    return Vector3{radius * std::cos(90 * degree * b), radius * std::sin(90 * degree * b),
                   22.27 * std::cos(26.67 * degree * a)};
  };
  Grid cap(32, 16, sphere, elastic(10.5e6, 0.3, 2.45e-4), 0.41);
  for (int j = 0; j < cap.rows; ++j) {
    Element& innermost = cap.model.elements[std::size_t{1} * j * cap.columns];
    innermost.type = ElementType::tri3;
    innermost.nodes = {0, cap.node(1, j), cap.node(1, j + 1)};
  }
  cap.fix(0, {0, 4});
  cap.fix_row(0, {1, 3, 5});
  cap.fix_row(cap.rows, {0, 4, 5});
  cap.fix_column(cap.columns);
  return cap;
}

}  // namespace

void benchmark_spherical_cap(const Subject& /*subject*/, Evidence& evidence) {
  Grid cap = quarter_cap();
  load_surface(cap.model, {.magnitude = -600});
  cap.step().nonlinear_geometry = false;
  cap.run_for(250, 2e-6);
  const Recording run = record_displacements(cap.model);
  // The published extremes are at 0.170 ms and 0.362 ms, and the apex rises between them.
  std::array<double, 2> lowest{};
  for (std::size_t frame = 0; frame < run.increments.size(); ++frame) {
    double& extreme = lowest[run.increments[frame].time < 0.25e-3 ? 0 : 1];
    extreme = std::min(extreme, run[Field::displacement][frame * cap.model.nodes.size()][2]);
  }
  compare(evidence, "first extreme, in", lowest[0], -0.0518, 0.03);
  compare(evidence, "second extreme, in", lowest[1], -0.0869, 0.03);
}

}  // namespace nacre::verification

// B03: the straight and curved cantilevers of MacNeal and Harder (1985), bent in their plane.

#include "verification/benchmark.hpp"

namespace nacre::verification {
namespace {

/// 6 x 0.2. Its five inner cross lines lean by 45 degrees times `lean(their number)`.
Grid::Surface straight_beam(double (*lean)(int)) {
  return [lean](double a, double b) {
    const auto lean_of = [&](int line) { return line <= 0 || line >= 6 ? 0 : lean(line); };
    const int line = static_cast<int>(6 * a);
    return Vector3{6 * a + 0.2 * (b - 0.5) * std::lerp(lean_of(line), lean_of(line + 1), 6 * a - line),
                   0.2 * b, 0};
  };
}

/// A quarter ring, whose radius at the tip lies along y.
Vector3 curved_beam(double a, double b) {
  return (4.32 - 0.2 * b) * Vector3{std::cos(90 * degree * a), std::sin(90 * degree * a), 0};
}

struct InPlaneBeam {
  std::string name;
  Grid::Surface surface;
  double poissons_ratio;
  double reference;
  double least_share;  ///< of the reference, on the coarse mesh

  /// The mean motion of the tip along a unit force.
  [[nodiscard]] double deflection(int columns, int rows) const {
    Grid beam(columns, rows, surface, elastic(1e7, poissons_ratio), 0.1);
    beam.fix_column(0);
    beam.load_tip(1, 1);
    const std::vector<Point> moved = final_displacements(linear_static(beam.model));
    double work = 0;
    for (const PointLoad& load : beam.step().loads) work += load.magnitude * moved[load.node][1];
    return work;
  }
};

}  // namespace

void benchmark_in_plane_beams(const Subject& /*subject*/, Evidence& evidence) {
  for (const InPlaneBeam& beam : {
           InPlaneBeam{"rectangles", rectangle(6, 0.2), 0.3, 0.1081, 0.98},
           {"parallelograms", straight_beam([](int) { return 1.0; }), 0.3, 0.1081, 0.62},
           {"trapezoids", straight_beam([](int line) { return line % 2 == 0 ? 1.0 : -1.0; }), 0.3, 0.1081,
            0.05},
           {"curved beam", curved_beam, 0.25, 0.08734, 0.88},
       }) {
    evidence.examine(beam.name, [&] {
      evidence.at_least("target", "share on 6 x 1", beam.deflection(6, 1) / beam.reference, beam.least_share);
      compare(evidence, "deflection on 24 x 4", beam.deflection(24, 4), beam.reference, 0.04);
    });
  }
}

}  // namespace nacre::verification

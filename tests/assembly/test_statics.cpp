#include "assembly/statics.hpp"

// The element against published answers. "MacNeal and Harder" is Finite Elements in Analysis and
// Design 1 (1985) 3-20. Each tolerance is the discretisation error that good four-node shells show.

using namespace nacre;

TEST_CASE("a cantilever bends out of its plane (MacNeal and Harder)") {
  Grid beam(6, 1, rectangle(6, 0.2), elastic(1e7, 0.3), 0.1);
  beam.fix_column(0);
  beam.load_tip(2, 1);
  CHECK(linear_displacement(beam, beam.node(6, 0)).z == within(0.025, 0.4321));
}

TEST_CASE("fixing the drill of a whole plate leaves its bending in plane alone") {
  Grid beam(6, 1, rectangle(6, 0.2), elastic(1e7, 0.3), 0.1);
  beam.fix_column(0);
  for (const int row : {0, 1}) beam.fix_row(row, {5});
  beam.load_tip(1, 1);
  CHECK(linear_displacement(beam, beam.node(6, 0)).y == within(0.025, 0.1081));
}

TEST_CASE("a right-angled frame carries bending across its fold") {
  // Two legs of length 1 and EI = 1. A tip force along the clamped leg moves the tip by 1/3 + 1.
  Grid frame(
      32, 1,
      [](double a, double b) {
        return Vector3{std::min(2 * a, 1.0), 0.1 * b, std::max(2 * a - 1, 0.0)};
      },
      elastic(12 / (0.1 * 1e-6), 0), 0.01);
  frame.fix_column(0);
  frame.load_tip(0, 1);
  CHECK(linear_displacement(frame, frame.node(32, 0)).x == within(0.002, 4.0 / 3));
}

TEST_CASE("a tip force bends a strip into the elastica") {
  // P L²/EI = 4: Mattiasson, Int. J. Numer. Meth. Engng 17 (1981) 145-153.
  Grid strip(24, 1, rectangle(10, 1), elastic(1.2e6, 0), 0.1);
  strip.fix_column(0);
  strip.load_tip(2, 4);
  const NodeResult tip = Equilibrium(strip.model, 10).result(strip.node(24, 0));
  CHECK(tip.position.u.z == within(0.002, 6.6996));
  CHECK(tip.position.u.x == within(0.002, -3.2894));
}

TEST_CASE("an end moment rolls a strip into an arc, and the support returns it") {
  constexpr double angle = 2.8;  // M L/EI
  Grid strip(40, 1, rectangle(10, 1), elastic(1.2e6, 0), 0.1);
  strip.fix_column(0);
  strip.load_tip(4, -angle * 10);
  const Equilibrium rolled(strip.model, 14);
  const NodeResult tip = rolled.result(strip.node(40, 0));
  CHECK(tip.position.phi.y == within(0.002, -angle));
  CHECK(tip.position.u.z == within(0.002, 10 * (1 - std::cos(angle)) / angle));
  CHECK(tip.position.u.x == within(0.002, 10 * (std::sin(angle) / angle - 1)));
  CHECK(rolled.result(strip.node(0, 0)).reaction.phi.y == within(1e-5, angle * 10 / 2));
}

TEST_CASE("a clamped plate does not lock, however thin and however meshed") {
  // w = 0.00126532 q a⁴/D: Taylor and Govindjee, Commun. Numer. Meth. Engng 20 (2004) 757-765.
  constexpr int n = 12;
  for (const Meshing meshing :
       {Meshing::quads, Meshing::triangles, Meshing::falling_triangles, Meshing::mixed}) {
    for (const double t : {1e-2, 1e-3, 1e-4}) {
      Grid quarter(n, n, rectangle(0.5, 0.5), elastic(12 * 0.91 / (t * t * t), 0.3), t, meshing);
      quarter.fix_column(0, {0, 4, 5});
      quarter.fix_row(0, {1, 3, 5});
      quarter.fix_column(n);
      quarter.fix_row(n);
      for (const Element& element : quarter.model.elements) {
        for (const Index node : element.corners())
          quarter.load(node, 2, 0.25 / (n * n) / (element.type == ElementType::tri3 ? 6 : 4));
      }
      CAPTURE(t);
      CHECK(linear_displacement(quarter, 0).z == within(0.01, 0.00126532));
    }
  }
}

TEST_CASE("triangles bend into the elastica too") {
  for (const Meshing meshing : {Meshing::triangles, Meshing::mixed}) {
    Grid strip(24, 2, rectangle(10, 1), elastic(1.2e6, 0), 0.1, meshing);
    strip.fix_column(0);
    strip.load_tip(2, 4);
    const Vector3 tip = Equilibrium(strip.model, 10).displacement(strip.node(24, 1));
    CHECK(tip.z == within(0.003, 6.6996));
    CHECK(tip.x == within(0.003, -3.2894));
  }
}

TEST_CASE("the answer jumps by under 1 % at the fold angle") {
  // A plate with a kink across it, and one with a kink along it. A force at a corner bends and twists them.
  for (const Meshing meshing : {Meshing::quads, Meshing::triangles, Meshing::mixed}) {
    for (const double t : {0.05, 0.002}) {
      for (const bool is_across : {true, false}) {
        const auto deflection = [&](double degrees, bool is_smooth) {
          const auto surface = [=](double a, double b) {
            const double height = is_across ? 2 * std::abs(a - 0.5) : std::abs(b - 0.5);
            return Vector3{2 * a, b, height * std::tan(degrees * pi / 360)};
          };
          Grid plate(12, 6, surface, steel(), t, meshing);
          plate.fix_column(0);
          plate.load(plate.node(12, 0), 2, 1);
          const Equilibrium bent(linearised(plate.model));
          CHECK((length(bent.mesh.directors()[bent.mesh.order().node_of[plate.node(6, 3)]]) > 0) ==
                is_smooth);
          return bent.displacement(plate.node(12, 0)).z;
        };
        CHECK(deflection(10.4999, true) == within(0.01, deflection(10.5001, false)));
      }
    }
  }
}

TEST_CASE("the drill term does not stiffen a cantilever that is thicker than its elements are wide") {
  // Plane stress does not know the thickness. With shear, the tip moves by 4 P (L/d)³ / (E t) (1 + 0.78
  // (d/L)²).
  const auto distorted = [](double a, double b) {
    return Vector3{8 * a + 0.04 * std::sin(pi * a) * std::sin(90 * a + 17 * b), b, 0};
  };
  for (const Meshing meshing : {Meshing::quads, Meshing::triangles, Meshing::mixed}) {
    const auto deflection = [&](double t) {
      Grid beam(64, 8, distorted, elastic(2048 / t, 0.3), t, meshing);
      beam.fix_column(0);
      beam.load_tip(1, 1);
      return linear_displacement(beam, beam.node(64, 4)).y;
    };
    const double thick = deflection(3);
    CHECK(thick == within(0.01, deflection(0.003)));
    CHECK(thick == within(meshing == Meshing::quads ? 0.01 : 0.07, 1 + 0.78 / 64));
  }
}

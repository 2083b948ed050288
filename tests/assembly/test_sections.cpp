#include "assembly/statics.hpp"

// Laminates, orientations, offsets and nodal thickness in whole shells.

using namespace nacre;

namespace {

constexpr std::array meshings{Meshing::quads, Meshing::triangles, Meshing::mixed};

Material fibre() {
  return {.name = "FIBRE", .density = 1, .lamina = Lamina{25, 1, 0.25, 0.5, 0.5, 0.2}};
}

/// Held against rigid motion alone, and pulled along x by a unit force per width.
Grid coupon(Meshing meshing, const std::vector<Ply>& plies) {
  Grid strip(3, 2, rectangle(2, 1), fibre(), 0, meshing);
  strip.model.sections[0].plies = plies;
  strip.fix(0);
  strip.load_tip(0, 1);
  strip.load(strip.node(0, 1), 0, -0.5);
  strip.load(strip.node(0, 2), 0, -0.25);
  return strip;
}

Grid::Surface cylinder(double radius) {
  return [=](double a, double b) { return Vector3{radius * std::cos(a), radius * std::sin(a), b}; };
}

}  // namespace

TEST_CASE("a coupon cut at an angle to its fibres stretches and shears as theory says") {
  // Jones, Mechanics of Composite Materials (1999), section 2.6. The angle is given in three ways.
  const double c = std::cos(pi / 6), s = std::sin(pi / 6);
  const double stretch = std::pow(c, 4) / 25 + (2 - 0.02) * s * s * c * c + std::pow(s, 4);
  const double shear = (0.08 + 0.02 - 2) * s * c * c * c - (2 + 0.02 - 2) * s * s * s * c;
  for (const Meshing meshing : meshings) {
    for (const Ply& ply : {Ply{0, 0.1, 30}, Ply{0, 0.1, 0, 0}, Ply{0, 0.1, -15, 1}}) {
      Grid strip = coupon(meshing, {ply});
      strip.model.orientations = {{.angle_degrees = 30}, {.a = {1, 1, 0.5}, .b = {-1, 1, 0}}};
      for (const auto& strains : Equilibrium(linearised(strip.model)).strains()) {
        CHECK(strains.centre.membrane.x == within(1e-9, stretch / 0.1));
        CHECK(strains.corners[2].membrane.z == within(1e-9, shear / 0.1));
      }
    }
  }
}

TEST_CASE("a cross-ply coupon curls when it is pulled") {
  // Without Poisson's effect, kappa = -B N / (A D - B²).
  constexpr double t = 0.1, a = 13 * t, b = -3 * t * t, d = 13 * t * t * t / 12;
  constexpr double curvature = -b / (a * d - b * b);
  for (const Meshing meshing : meshings) {
    Grid strip = coupon(meshing, {{0, t / 2, 0}, {0, t / 2, 90}});
    strip.model.materials[0].lamina->nu12 = 0;
    const Equilibrium pulled(linearised(strip.model));
    CHECK(pulled.displacement(strip.node(3, 2)).z == within(1e-7, -curvature * 2 * 2 / 2));
    const SectionForces forces = pulled.mesh.sections().of(1).forces(pulled.strains()[1].corners[1]);
    CHECK(forces.membrane.x == within(1e-9, 1));
    CHECK(length(forces.moment) < 1e-9 * t);
  }
}

TEST_CASE("a thick cross-ply plate under a sine load") {
  // [0/90/90/0] with a/t = 10 has 100 w E2 t³/(q a⁴) = 0.6627 with the shear factor 5/6, and 0.737 by
  // elasticity: Reddy, Mechanics of Laminated Composite Plates and Shells (2004), chapter 7, and Pagano and
  // Hatfield (1972).
  constexpr int n = 16;
  constexpr double t = 0.1;
  for (const Meshing meshing : meshings) {
    Grid quarter(n, n, rectangle(0.5, 0.5), fibre(), 0, meshing);
    quarter.model.sections[0].plies = {{0, t / 4, 0}, {0, t / 2, 90}, {0, t / 4, 0}};
    quarter.fix_column(0, {0, 4, 5});
    quarter.fix_row(0, {1, 3, 5});
    quarter.fix_column(n, {2, 3});
    quarter.fix_row(n, {2, 4});
    for (const Element& element : quarter.model.elements) {
      for (const Index node : element.corners()) {
        const auto [x, y, z] = quarter.model.nodes[node].position;
        const double area = 0.25 / (n * n) / (element.type == ElementType::tri3 ? 6 : 4);
        quarter.load(node, 2, 100 * t * t * t * area * std::cos(pi * x) * std::cos(pi * y));
      }
    }
    CHECK(linear_displacement(quarter, 0).z == within(0.05, 0.737));
    quarter.model.sections[0].transverse_shear = {5.0 / 6 * 0.35 * t, 5.0 / 6 * 0.35 * t, 0};
    CHECK(linear_displacement(quarter, 0).z == within(0.005, 0.6627));
  }
}

TEST_CASE("an offset shell is the shell of its mid-surface, through large rotations") {
  // End moments load both alike. Only the drill term, which acts on the nodes, tells them apart.
  for (const Meshing meshing : meshings) {
    const auto turn = [&](double offset) {
      Grid arch(12, 2, cylinder(1 + 0.05 * offset), elastic(1e5, 0), 0.05, meshing);
      arch.model.sections[0].offset = offset;
      for (Node& node : arch.model.nodes) node.normal = {node.position[0], node.position[1], 0};
      arch.fix_column(0);
      arch.load_tip(5, 1);
      const Equilibrium bent(arch.model, 4);
      return std::array{bent.result(arch.node(12, 1)).position.phi.z,
                        bent.strains()[5].centre.curvature.x + bent.strains()[5].centre.curvature.y,
                        bent.mesh.totals().mass, bent.mesh.totals().mass_moment.x};
    };
    const auto expected = turn(0);
    CHECK(expected[0] == within(0.01, 1 / (1e5 * std::pow(0.05, 3) / 12)));
    for (const double offset : {0.5, -3.0}) {
      const auto found = turn(offset);
      for (int k = 0; k < 4; ++k) CHECK(found[k] == within(k < 2 ? 1e-5 : 1e-13, expected[k]));
    }
  }
}

TEST_CASE("a pull on the top face bends a plate") {
  for (const Meshing meshing : meshings) {
    Grid strip = coupon(meshing, {{0, 0.1}});
    strip.model.materials[0] = elastic(1000, 0.3);
    strip.model.sections[0].offset = 0.5;
    const Equilibrium pulled(linearised(strip.model));
    const Laminate& section = pulled.mesh.sections().of(0);
    CHECK(section.stress(pulled.strains()[0].centre, 0, Face::top).x == within(1e-9, 4 / 0.1));
    CHECK(section.stress(pulled.strains()[0].centre, 0, Face::bottom).x == within(1e-9, -2 / 0.1));
    CHECK(pulled.displacement(strip.node(3, 0)).x == within(1e-9, 2 * 4 / 0.1 / 1000));
  }
}

TEST_CASE("a cantilever that tapers to half its thickness") {
  // The tip moves by ∫ P x² / EI dx = 8 (ln 2 - 5/8) P L³ / EI_root.
  for (const Meshing meshing : meshings) {
    Grid beam(40, 2, rectangle(1, 0.1), elastic(12e7, 0, 3), 0, meshing);
    beam.model.sections[0].has_nodal_thickness = true;
    for (Node& node : beam.model.nodes) node.thickness = 0.01 * (1 - node.position[0] / 2);
    beam.fix_column(0);
    beam.load_tip(2, 1);
    const Equilibrium bent(linearised(beam.model));
    CHECK(bent.displacement(beam.node(40, 1)).z == within(0.002, 8 * (std::log(2.0) - 5.0 / 8)));
    CHECK(bent.mesh.totals().mass == within(1e-13, 3 * 0.1 * 0.0075));
  }
}

TEST_CASE("each kind of orientation gives its direction 1") {
  // The element's centre is on the ray of x, and its normal along that ray.
  Grid facet(
      1, 1,
      [](double a, double b) {
        return Vector3{2, a - 0.5, b - 0.5};
      },
      steel(), 0.01);
  const auto check = [&](const Vector3& expected) {
    const Mat3<double> axes = ElementSections(facet.model).axes(0);
    CHECK(length(axes[0] - normalised(expected)) < 1e-15);
    CHECK(length(axes[1] - cross(axis<double>(0), axes[0])) < 1e-15);
  };
  const auto orient = [&](const Orientation& orientation) {
    facet.model.orientations = {orientation};
    facet.model.sections[0].orientation = 0;
  };
  using enum Orientation::System;
  check({0, 0, 1});
  orient({.a = {6, 4, 5}, .b = {1, 0, 0}, .origin = {1, 1, 1}});
  check({0, 3, 4});
  orient({"HELIX", cylindrical, {0, 0, -4}, {0, 0, 7}, {}, 0, 30});
  check({0, std::sqrt(3.0), 1});
  orient({"AXIAL", cylindrical, {0, 0, 0}, {0, 1, 1}, {}, 1});
  check({0, 1, 1});
  orient({"MERIDIAN", spherical, {0, 0, 0}, {1, 0, 1}, {}, 0, 90});
  check({0, 0, 1});

  orient({"RADIAL", cylindrical, {0, 0, 0}, {0, 0, 1}});
  CHECK_THROWS_WITH_AS(ElementSections{facet.model},
                       doctest::Contains("RADIAL lies along the normal of element 1"), ModelError);
  orient({"POLE", spherical, {0, 0, 0}, {1, 0, 0}});
  CHECK_THROWS_WITH_AS(ElementSections{facet.model}, doctest::Contains("on the axis of orientation POLE"),
                       ModelError);
}

#include <doctest/doctest.h>

#include <cmath>

#include "section/laminate.hpp"

// "Jones" is Mechanics of Composite Materials, 2nd edition (1999).

using namespace nacre;

namespace {

const std::vector<Material> materials{
    {"METAL", 70, 0.3, 3, {}, 2, 0.01},
    {.name = "FIBRE", .density = 1, .lamina = Lamina{140, 10, 0.3, 5, 6, 3}, .mass_damping = 8},
    {"CORE", 1e-6, 0.3, 0.1, {}, 0, 0.5}};

Laminate layup(const std::vector<Ply>& plies, const ShellSection& section = {}) {
  return {section, plies, materials};
}

doctest::Approx near(double value, double share = 1e-12) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

constexpr double q11 = 140 / (1 - 0.09 / 14), q22 = q11 / 14, q12 = 0.3 * q22;

}  // namespace

TEST_CASE("a homogeneous section is the same in one ply or in many, and has the shear factor 5/6") {
  for (const Laminate& plate : {layup({{0, 0.6}}), layup({{0, 0.1, 20}, {0, 0.3, -70}, {0, 0.2}})}) {
    const ElasticSection<double>& section = plate.elastic();
    CHECK(section.membrane[0].y == near(0.3 * 70 * 0.6 / 0.91));
    CHECK(section.bending[0].x == near(70 * 0.018 / 0.91));
    CHECK(section.drill == near(70 * 0.018 / 0.91));
    CHECK(section.shear[0] == near(5.0 / 6 * 0.6 * 70 / 2.6));
    CHECK(section.shear[1] == near(section.shear[0]));
    CHECK_FALSE(is_coupled(section));
  }
  CHECK(layup({{0, 0.6}}).shear_stress({.membrane{}, .moment{}, .shear{0, 2}}, 0, 0.5)[1] ==
        near(1.5 * 2 / 0.6));
}

TEST_CASE("a ply's shear stiffness turns with it, and a given one replaces it") {
  const std::array<double, 3> shear = layup({{1, 1.2, 30}}).elastic().shear;
  CHECK(shear[0] == near(0.75 * 6 + 0.25 * 3));
  CHECK(shear[1] == near(0.25 * 6 + 0.75 * 3));
  CHECK(shear[2] == near(std::sqrt(3.0) / 4 * (6 - 3)));
  const std::array<double, 3> given{4, 5, 1};
  CHECK(layup({{1, 1.2, 30}}, {.transverse_shear = given}).elastic().shear == given);
}

TEST_CASE("a sandwich with a soft core has the shear stiffness G d²/c") {
  // Allen, Analysis and Design of Structural Sandwich Panels (1969), with d between the faces' middles.
  const Laminate sandwich = layup({{0, 0.01}, {2, 1}, {0, 0.01}});
  CHECK(sandwich.elastic().shear[0] == near(1e-6 / 2.6 * 1.01 * 1.01, 1e-4));
}

TEST_CASE("two-ply laminates have the couplings of Jones, section 4.3") {
  const ElasticSection<double> cross = layup({{1, 0.5, 0}, {1, 0.5, 90}}).elastic();
  CHECK(cross.membrane[0].x == near((q11 + q22) / 2));
  CHECK(cross.coupling[0].x == near((q22 - q11) / 8));
  CHECK(cross.coupling[1].y == near((q11 - q22) / 8));
  CHECK(cross.bending[0].y == near(q12 / 12));
  const ElasticSection<double> angle = layup({{1, 0.5, -45}, {1, 0.5, 45}}).elastic();
  CHECK(angle.membrane[2].z == near((q11 + q22 - 2 * q12) / 4));
  CHECK(angle.coupling[0].z == near((q11 - q22) / 16));
  CHECK_FALSE(is_coupled(layup({{1, 0.1, 30}, {0, 0.7}, {1, 0.1, 30}}).elastic()));
}

TEST_CASE(
    "the shear stresses of an unsymmetric laminate are continuous, vanish at its faces and sum to the "
    "forces") {
  const std::vector<Ply> plies{{1, 0.2, 25}, {0, 0.1}, {1, 0.4, -60}};
  const Laminate laminate = layup(plies);
  const SectionForces forces{.membrane{}, .moment{}, .shear{2, -3}};
  for (int k = 0; k < 2; ++k) {
    double below = 0, sum = 0;
    for (int ply = 0; ply < 3; ++ply) {
      const auto at = [&](double share) { return laminate.shear_stress(forces, ply, share)[k]; };
      CHECK(std::abs(at(0) - below) < 1e-12);
      sum += plies[ply].thickness * (at(0) + 4 * at(0.5) + at(1)) / 6;
      below = at(1);
    }
    CHECK(std::abs(below) < 1e-12);
    CHECK(sum == near(forces.shear[k]));
  }
}

TEST_CASE("stresses are given in the ply's axes") {
  const Laminate laminate = layup({{0, 0.5}, {1, 0.5, 45}});
  const SectionStrains<double> sheared{{0, 0, 2}, {0, 0, 4}, {}};  // stretches along the fibres by 1 + 2 z
  CHECK(laminate.stress(sheared, 1, Face::bottom).x == near(q11 - q12));
  CHECK(laminate.stress(sheared, 1, Face::top).y == near(2 * (q12 - q22)));
  CHECK(laminate.stress(sheared, 0, Face::top).z == near(2 * 70 / 2.6));
}

TEST_CASE("alpha is weighted by the plies' masses, and beta by their stiffnesses") {
  CHECK(layup({{0, 0.1}, {1, 0.6}}).elastic().mass_damping == near((0.3 * 2 + 0.6 * 8) / 0.9));
  CHECK(layup({{0, 0.1}, {2, 1}}).elastic().stiffness_damping == near((7 * 0.01 + 1e-6 * 0.5) / (7 + 1e-6)));
}

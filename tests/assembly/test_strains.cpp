#include "assembly/statics.hpp"

// The section strains that output reads.

using namespace nacre;

TEST_CASE("pure bending in the plane has its exact strains at every corner") {
  Grid beam(4, 1, rectangle(6, 0.5), elastic(1e4, 0.3), 0.1);
  beam.fix(0);
  for (const auto& [i, j, force] : {std::array{4, 1, 1}, {4, 0, -1}, {0, 1, -1}})
    beam.load(beam.node(i, j), 0, force);
  const double strain = 0.5 / (0.1 * 0.5 * 0.5 / 6) / 1e4;
  for (const auto& strains : Equilibrium(linearised(beam.model)).strains()) {
    for (int i = 0; i < 4; ++i)
      CHECK(length(strains.corners[i].membrane - (i < 2 ? -strain : strain) * Vector3{1, -0.3, 0}) <
            1e-9 * strain);
  }
}

TEST_CASE("a cantilever's shear force and moment are those of statics, in the section's axes") {
  for (const Meshing meshing : {Meshing::quads, Meshing::triangles}) {
    Grid beam(8, 1, rectangle(4, 0.5), elastic(1e4, 0), 0.2, meshing);
    beam.model.orientations = {{.a = {0, 1, 0}, .b = {-1, 0, 0}}};
    beam.model.sections[0].orientation = 0;
    beam.fix_column(0);
    beam.load_tip(2, 1);
    const Equilibrium bent(linearised(beam.model));
    const auto strains = bent.strains();
    const std::size_t per_cell = strains.size() / 8;
    double shear = 0, moment = 0;
    for (std::size_t element = 3 * per_cell; element < 4 * per_cell; ++element) {
      const SectionForces forces = bent.mesh.sections().of(0).forces(strains[element].centre);
      shear += 0.5 * forces.shear[1] / static_cast<double>(per_cell);
      moment += 0.5 * forces.moment.y / static_cast<double>(per_cell);
    }
    CHECK(shear == within(1e-6, -1));
    CHECK(moment == within(1e-6, -2.25));
  }
}

TEST_CASE("the axes of the strains turn with the material") {
  Grid plate(
      2, 2,
      [](double a, double b) {
        return Vector3{a + 0.3 * a * b, b - 0.2 * a, 0};
      },
      steel(), 0.01, Meshing::mixed);
  Equations shell(plate.model);
  const Vector3 phi{0.9, -1.4, 0.6};
  for (Index node = 0; node < shell.mesh.layout().nodes(); ++node) {
    const Vector3 x = shell.mesh.positions()[node];
    const Vector3 stretch{0.1 * x.x, 0, 0};
    set_values({stretch + quaternion_of(phi).change_of(x + stretch), phi}, shell.state.position, node);
  }
  shell.evaluate();
  for (const auto& strains : shell.strains()) {
    for (const auto& found : {strains.centre, strains.corners[0], strains.corners[2]}) {
      CHECK(length(found.membrane - Vector3{0.105, 0, 0}) < 1e-14);
      CHECK(length(found.curvature) < 1e-14);
    }
  }
}

TEST_CASE("the Z-section of NAFEMS LE5 has its stress at a node, on the coarse mesh") {
  const auto section = [](double a, double b) {
    const int j = static_cast<int>(std::lround(3 * b));
    return Vector3{10 * a, j < 2 ? -1.0 : 1.0, j == 0 ? -1.0 : j == 3 ? 1.0 : 0.0};
  };
  Grid beam(8, 3, section, elastic(210e9, 0.3), 0.1);
  beam.fix_column(0);
  for (int j = 0; j < 4; ++j) beam.load(beam.node(8, j), 2, j < 2 ? -0.3e6 : 0.3e6);
  const Equilibrium twisted(linearised(beam.model));
  const auto strains = twisted.strains();
  const auto stress = [&](int element, int corner) {
    return twisted.mesh.sections().of(element).forces(strains[element].corners[corner]).membrane.x / 0.1;
  };
  CHECK((stress(1, 1) + stress(2, 0)) / 2 == within(0.04, -108e6));
}

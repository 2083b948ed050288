#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "nacre/model/model.hpp"

namespace nacre {
namespace {

using Part = ModelError::Part;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// One element, and a node that it does not use.
Model plate() {
  return {.nodes = {{10, {0, 0, 0}}, {20, {2, 0, 0}}, {30, {2, 1, 0}}, {40, {0, 1, 0}}, {5, {9, 9, 9}}},
          .elements = {{.label = 7, .nodes = {0, 1, 2, 3}}},
          .materials = {{.name = "A", .youngs_modulus = 1, .poissons_ratio = 0.3, .density = 1}},
          .sections = {{.thickness = 0.1}},
          .node_sets = {{"S", {4, 0}}},
          .element_sets = {{"S", {0}}},
          .initial_velocities = {{.node = 2, .dof = 2, .value = 1}},
          .steps = {{.increment = 0.1, .period = 1, .supports = {{0, 0}}, .loads = {{1, 2, 1}, {2, 5, 1}}}}};
}

std::optional<ModelError> fault_of(const Model& model) {
  try {
    validate(model);
  } catch (const ModelError& error) {
    return error;
  }
  return {};
}

void check_fault(const Model& model, Part part, Index index, const std::string& cause) {
  CAPTURE(cause);
  const auto fault = fault_of(model);
  REQUIRE(fault.has_value());
  CHECK(fault->part() == part);
  CHECK(fault->index() == index);
  const std::string text = fault->what();
  CHECK_MESSAGE(text.find(cause) != std::string::npos, text);
}

void check_edit(void (*edit)(Model&), Part part, Index index, const std::string& cause) {
  Model model = plate();
  edit(model);
  check_fault(model, part, index, cause);
}

TEST_CASE("a sound model passes, and needs a density only for a step") {
  Model model = plate();
  CHECK_FALSE(fault_of(model));
  model.materials[0].density.reset();
  check_fault(model, Part::material, 0, "no density");
  model.steps.clear();
  CHECK_FALSE(fault_of(model));
}

TEST_CASE("each index is checked") {
  check_edit([](Model& m) { m.elements[0].nodes[3] = 5; }, Part::element, 0, "node index 5");
  check_edit([](Model& m) { m.elements[0].section = -1; }, Part::element, 0, "section index -1");
  check_edit([](Model& m) { m.sections[0].material = 1; }, Part::section, 0, "material index 1");
  check_edit([](Model& m) { m.element_sets[0].members = {1}; }, Part::model, 0, "does not exist");
  check_edit([](Model& m) { m.steps[0].supports[0].node = -1; }, Part::step, 0, "node index -1");
  check_edit([](Model& m) { m.steps[0].loads[1].dof = 6; }, Part::load, 1, "DOF index 6");
  check_edit([](Model& m) { m.initial_velocities[0].node = 5; }, Part::model, 0, "node index 5");
}

TEST_CASE("labels and sets are unique and in order") {
  check_edit([](Model& m) { m.nodes[4].label = 20; }, Part::node, 4, "node 20 is defined twice");
  check_edit([](Model& m) { m.elements.push_back(m.elements[0]); }, Part::element, 1, "defined twice");
  check_edit([](Model& m) { m.node_sets.push_back({.name = "S"}); }, Part::model, 0, "defined twice");
  check_edit([](Model& m) { m.node_sets[0].members = {0, 4}; }, Part::model, 0, "ascend by label");
  check_edit([](Model& m) { m.elements.clear(); }, Part::model, 0, "no elements");
}

TEST_CASE("what must be positive is also finite") {
  for (const double bad : {0.0, -1.0, not_a_number, infinity}) {
    std::array<Model, 5> models{plate(), plate(), plate(), plate(), plate()};
    models[0].materials[0].youngs_modulus = bad;
    check_fault(models[0], Part::material, 0, "Young's modulus");
    models[1].materials[0].density = bad;
    check_fault(models[1], Part::material, 0, "density");
    models[2].sections[0].thickness = bad;
    check_fault(models[2], Part::section, 0, "thickness");
    models[3].steps[0].increment = bad;
    check_fault(models[3], Part::step, 0, "time increment");
    models[4].steps[0].period = bad;
    check_fault(models[4], Part::step, 0, "time period");
  }
}

TEST_CASE("other numbers lie in their ranges") {
  check_edit([](Model& m) { m.nodes[1].position[2] = not_a_number; }, Part::node, 1, "not finite");
  check_edit([](Model& m) { m.materials[0].poissons_ratio = -1; }, Part::material, 0, "Poisson's ratio");
  check_edit([](Model& m) { m.steps[0].alpha = -0.51; }, Part::step, 0, "ALPHA");
  check_edit([](Model& m) { m.steps[0].frame_interval = 0; }, Part::step, 0, "frame interval");
  check_edit([](Model& m) { m.steps[0].loads[1].magnitude = infinity; }, Part::load, 1, "not finite");
  check_edit([](Model& m) { m.fold_angle_degrees = not_a_number; }, Part::model, 0, "fold angle");
}

TEST_CASE("a load or a velocity that could not act is refused") {
  check_edit([](Model& m) { m.steps[0].loads[0].node = 4; }, Part::load, 0, "no element uses");
  check_edit([](Model& m) { m.initial_velocities[0].node = 4; }, Part::node, 4, "no element uses");
  check_edit([](Model& m) { m.initial_velocities = {{0, 0, 1}}; }, Part::node, 0, "which is fixed");
  check_edit([](Model& m) { m.initial_velocities.push_back({2, 2, 3}); }, Part::node, 2, "two initial");
}

TEST_CASE("a density is needed for inertia and for weight, and not otherwise") {
  Model model = plate();
  model.materials[0].density.reset();
  model.steps[0].procedure = Procedure::statics;
  CHECK_FALSE(fault_of(model));
  model.steps.push_back({.procedure = Procedure::frequency, .modes = {.count = 1}});
  check_fault(model, Part::material, 0, "a frequency step needs");
  model.steps.pop_back();
  model.steps[0].distributed_loads = {
      {.type = DistributedLoad::Type::gravity, .elements = {0}, .direction = {0, 0, 1}}};
  check_fault(model, Part::material, 0, "gravity");
}

TEST_CASE("a spring resists a load on its DOF, and a mass does so only in dynamics") {
  Model model = plate();
  model.steps[0].loads = {{4, 1, 1}};
  model.masses = {{.node = 4, .mass = 1}};
  CHECK_FALSE(fault_of(model));
  model.steps.push_back(model.steps[0]);
  model.steps[1].procedure = Procedure::statics;
  check_fault(model, Part::load, 1, "DOF 2 of node 5, where nothing resists it");
  model.springs = {{.nodes = {4}, .dofs = {1}, .stiffness = 1}};
  CHECK_FALSE(fault_of(model));
}

TEST_CASE("a driven DOF may start with a velocity, and has one support") {
  Model model = plate();
  model.steps[0].supports = {{2, 2, 1, Support::Kind::velocity}, {2, 2, 1, Support::Kind::velocity}};
  CHECK_FALSE(fault_of(model));
  model.steps[0].supports[1].kind = Support::Kind::displacement;
  check_fault(model, Part::step, 0, "node 30 has two different supports in DOF 3");
}

TEST_CASE("the indices and numbers of sections, masses, springs and loads are checked") {
  check_edit([](Model& m) { m.sections[0].plies = {{.material = 1}}; }, Part::section, 0, "material index 1");
  check_edit([](Model& m) { m.sections[0].plies = {{}}; }, Part::section, 0, "a ply's thickness");
  check_edit([](Model& m) { m.sections[0].orientation = 0; }, Part::section, 0, "orientation index 0");
  check_edit([](Model& m) { m.sections[0].offset = infinity; }, Part::section, 0, "offset");
  check_edit([](Model& m) { m.orientations = {{.normal_axis = 3}}; }, Part::orientation, 0, "axis index 3");
  check_edit([](Model& m) { m.nodes[1].normal = Point{}; }, Part::node, 1, "points nowhere");
  check_edit([](Model& m) { m.normals = {{0, 4, {0, 0, 1}}}; }, Part::normal, 0, "not one of its nodes");
  check_edit([](Model& m) { m.masses = {{.node = 5}}; }, Part::mass, 0, "node index 5");
  check_edit([](Model& m) { m.masses = {{.rotary_inertia = {not_a_number}}}; }, Part::mass, 0, "not finite");
  check_edit([](Model& m) { m.springs = {{.dofs = {6}}}; }, Part::spring, 0, "DOF index 6");
  check_edit([](Model& m) { m.springs = {{.kind = Spring::Kind::between_dofs}}; }, Part::spring, 0, "itself");
  check_edit([](Model& m) { m.amplitudes = {{}}; }, Part::amplitude, 0, "no points");
  check_edit([](Model& m) { m.steps[0].loads[1].variation.amplitude = 0; }, Part::load, 1,
             "amplitude index 0");
  check_edit([](Model& m) { m.steps[0].distributed_loads = {{.elements = {1}}}; }, Part::load, 2,
             "element index 1");
}

TEST_CASE("the settings of each step are checked") {
  check_edit([](Model& m) { m.steps[0].automatic = {.smallest = 0.2}; }, Part::step, 0, "smallest increment");
  check_edit([](Model& m) { m.steps[0].history = {{.nodes = {5}}}; }, Part::step, 0, "node index 5");
  check_edit([](Model& m) { m.steps[0].frame_variables = {"W"}; }, Part::step, 0, "no output variable");
  Model model = plate();
  model.steps.push_back(model.steps[0]);
  model.steps[0].nonlinear_geometry = true;
  check_fault(model, Part::step, 1, "cannot be turned off");
  model.steps[1].procedure = Procedure::frequency;
  model.steps[1].modes.count = 1;
  check_fault(model, Part::step, 1, "takes no loads");
}

TEST_CASE("only the eight orders that go round a quadrilateral pass, in any units and plane") {
  for (const double scale : {1e-120, 1.0, 1e120}) {
    Model model = plate();
    for (Node& node : model.nodes) {
      const auto [x, y, z] = node.position;
      node.position = {scale * (x + y), scale * (y + z), scale * (3 + x - 2 * y)};
    }
    std::array<Index, 4>& nodes = model.elements[0].nodes;
    do {
      if (std::abs(nodes[0] - nodes[2]) == 2) {
        CHECK_FALSE(fault_of(model));
        continue;
      }
      check_fault(model, Part::element, 0, "element 7 is crossed");
      // The order that the message proposes has opposite corners first and third.
      const std::string text = fault_of(model)->what();
      const std::size_t at = text.find("as in ") + 6;
      CHECK(std::abs(std::stoi(text.substr(at)) - std::stoi(text.substr(at + 8))) == 20);
    } while (std::next_permutation(nodes.begin(), nodes.end()));
  }
}

TEST_CASE("a slender or mildly warped element passes, and a folded one does not") {
  Model model = plate();
  model.nodes[2].position = {2, 1e-6, 0};
  model.nodes[3].position = {0, 1e-6, 0};
  CHECK_FALSE(fault_of(model));

  model = plate();
  // Lifting two opposite corners by h gives corner normals (+-h, +-2 h, 2), whose least product is 4 - 5 h^2.
  model.nodes[0].position[2] = model.nodes[2].position[2] = 0.89;
  CHECK_FALSE(fault_of(model));
  model.nodes[0].position[2] = model.nodes[2].position[2] = 0.9;
  check_fault(model, Part::element, 0, "element 7 is warped");
}

}  // namespace
}  // namespace nacre

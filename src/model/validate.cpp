#include <fmt/core.h>

#include <cmath>
#include <set>
#include <string_view>

#include "model/faults.hpp"
#include "model/label_index.hpp"
#include "nacre/model/model.hpp"

namespace nacre {
namespace {

using Part = ModelError::Part;

constexpr int dofs_per_node = 6;

template <class Item>
Index count(const std::vector<Item>& items) {
  return static_cast<Index>(items.size());
}

template <class Item>
bool holds(const std::vector<Item>& items, Index index) {
  return index >= 0 && index < count(items);
}

void refuse(const Fault& fault, Part part, Index index) {
  if (fault) throw ModelError(part, index, *fault);
}

template <class Item>
void check_labels(const std::vector<Item>& items, Part part, std::string_view kind) {
  if (const auto repeat = LabelIndex(labels_of(items)).repeat()) {
    throw ModelError(part, repeat->second, duplicate_fault(kind, items[repeat->second].label));
  }
}

void check_nodes(const Model& model) {
  check_labels(model.nodes, Part::node, "node");
  for (Index n = 0; n < count(model.nodes); ++n) {
    for (const double coordinate : model.nodes[n].position) {
      if (std::isfinite(coordinate)) continue;
      throw ModelError(Part::node, n,
                       fmt::format("node {} has a coordinate that is not finite", model.nodes[n].label));
    }
  }
}

void check_properties(const Model& model) {
  for (Index m = 0; m < count(model.materials); ++m) {
    refuse(elasticity_fault(model.materials[m]), Part::material, m);
    refuse(density_fault(model.materials[m]), Part::material, m);
  }
  for (Index s = 0; s < count(model.sections); ++s) {
    const ShellSection& section = model.sections[s];
    if (!holds(model.materials, section.material)) {
      throw ModelError(Part::section, s,
                       fmt::format("section index {} refers to material index {}, which does not exist", s,
                                   section.material));
    }
    refuse(thickness_fault(section.thickness), Part::section, s);
  }
}

/// Returns which nodes the elements use.
std::vector<bool> check_elements(const Model& model) {
  if (model.elements.empty()) throw ModelError(Part::model, 0, "the model has no elements");
  check_labels(model.elements, Part::element, "element");
  std::vector<bool> used(model.nodes.size());
  for (Index e = 0; e < count(model.elements); ++e) {
    const Element& element = model.elements[e];
    std::array<Node, 4> corners{};
    for (int i = 0; i < 4; ++i) {
      const Index node = element.nodes[i];
      if (!holds(model.nodes, node)) {
        throw ModelError(
            Part::element, e,
            fmt::format("element {} refers to node index {}, which does not exist", element.label, node));
      }
      corners[i] = model.nodes[node];
      used[node] = true;
    }
    refuse(shape_fault(element.label, corners), Part::element, e);
    if (!holds(model.sections, element.section)) {
      throw ModelError(Part::element, e,
                       fmt::format("element {} refers to section index {}, which does not exist",
                                   element.label, element.section));
    }
  }
  return used;
}

template <class Item>
void check_sets(const std::vector<Set>& sets, const std::vector<Item>& items, std::string_view kind) {
  std::set<std::string_view> names;
  for (const Set& set : sets) {
    const auto fail = [&](std::string_view cause) {
      throw ModelError(Part::model, 0, fmt::format("{} set \"{}\" {}", kind, set.name, cause));
    };
    if (set.name.empty()) fail("has no name");
    if (!names.insert(set.name).second) fail("is defined twice");
    for (std::size_t i = 0; i < set.members.size(); ++i) {
      if (!holds(items, set.members[i])) fail("refers to an index that does not exist");
      if (i > 0 && items[set.members[i - 1]].label >= items[set.members[i]].label) {
        fail("must ascend by label, without repeats");
      }
    }
  }
}

Fault target_fault(const Model& model, std::string_view what, Index node, int dof) {
  if (!holds(model.nodes, node)) {
    return fmt::format("{} refers to node index {}, which does not exist", what, node);
  }
  if (dof < 0 || dof >= dofs_per_node) {
    return fmt::format("{} at node {} has DOF index {}, outside 0 to 5", what, model.nodes[node].label, dof);
  }
  return {};
}

/// For a load or a velocity, which needs an element to act on.
Fault action_fault(const Model& model, const std::vector<bool>& used, std::string_view what, Index node,
                   int dof, double value) {
  if (Fault fault = target_fault(model, what, node, dof)) return fault;
  const Label label = model.nodes[node].label;
  if (!std::isfinite(value)) return fmt::format("{} at node {} is not finite", what, label);
  if (!used[node] && value != 0) {
    return fmt::format("{} acts on node {}, which no element uses\nApply it to a node of the mesh.", what,
                       label);
  }
  return {};
}

void check_step(const Model& model, const std::vector<bool>& used, Index index) {
  const Step& step = model.steps[index];
  refuse(time_fault(step), Part::step, index);
  refuse(alpha_fault(step.alpha), Part::step, index);
  if (step.frame_interval < 1) {
    throw ModelError(Part::step, index,
                     fmt::format("the frame interval is {}, and must be at least 1", step.frame_interval));
  }
  for (const Support& support : step.supports) {
    refuse(target_fault(model, "a support", support.node, support.dof), Part::step, index);
  }
  for (Index l = 0; l < count(step.loads); ++l) {
    const PointLoad& load = step.loads[l];
    refuse(action_fault(model, used, "a load", load.node, load.dof, load.magnitude), Part::load, l);
  }
  for (const Element& element : model.elements) {
    const Index m = model.sections[element.section].material;
    if (model.materials[m].density) continue;
    throw ModelError(Part::material, m,
                     fmt::format("material \"{}\" has no density, which a dynamic step needs\n"
                                 "Add *DENSITY to the material.",
                                 model.materials[m].name));
  }
}

void check_initial_velocities(const Model& model, const std::vector<bool>& used) {
  const auto slot = [](Index node, int dof) { return static_cast<std::size_t>(node) * dofs_per_node + dof; };
  std::vector<bool> fixed(model.nodes.size() * dofs_per_node);
  std::vector<bool> given(fixed.size());
  if (!model.steps.empty()) {
    for (const Support& support : model.steps.front().supports) fixed[slot(support.node, support.dof)] = true;
  }
  for (const auto& [node, dof, value] : model.initial_velocities) {
    refuse(target_fault(model, "an initial velocity", node, dof), Part::model, 0);
    refuse(action_fault(model, used, "an initial velocity", node, dof, value), Part::node, node);
    const Label label = model.nodes[node].label;
    if (value != 0 && fixed[slot(node, dof)]) {
      throw ModelError(Part::node, node,
                       fmt::format("node {} has an initial velocity in DOF {}, which is fixed\n"
                                   "Remove the velocity or the support.",
                                   label, dof + 1));
    }
    if (given[slot(node, dof)]) {
      throw ModelError(Part::node, node,
                       fmt::format("node {} has two initial velocities in DOF {}", label, dof + 1));
    }
    given[slot(node, dof)] = true;
  }
}

}  // namespace

void validate(const Model& model) {
  if (!(model.fold_angle_degrees >= 0 && model.fold_angle_degrees <= 180)) {
    throw ModelError(Part::model, 0,
                     fmt::format("the fold angle is {}, and must lie between 0 and 180 degrees",
                                 model.fold_angle_degrees));
  }
  check_nodes(model);
  check_properties(model);
  const std::vector<bool> used = check_elements(model);
  check_sets(model.node_sets, model.nodes, "node");
  check_sets(model.element_sets, model.elements, "element");
  if (model.steps.size() > 1) {
    throw ModelError(Part::step, 1, "more than one step is not supported\nKeep a single step.");
  }
  if (!model.steps.empty()) check_step(model, used, 0);
  check_initial_velocities(model, used);
}

}  // namespace nacre

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/checks.hpp"
#include "model/label_index.hpp"
#include "model/shape.hpp"

namespace nacre {
namespace checks {
namespace {

template <class Item>
void check_labels(const std::vector<Item>& items, Part part, std::string_view kind) {
  if (const auto repeat = LabelIndex(labels_of(items)).repeat()) {
    throw ModelError(part, repeat->second, duplicate_fault(kind, items[repeat->second].label));
  }
}

template <class Item>
void check_each(const std::vector<Item>& items, Part part, Fault (*fault_of)(const Item&)) {
  for (Index i = 0; i < count(items); ++i) Subject{part, i}.refuse(fault_of(items[i]));
}

Fault node_fault(const Node& node) {
  for (const double coordinate : node.position) {
    if (!std::isfinite(coordinate))
      return fmt::format("node {} has a coordinate that is not finite", node.label);
  }
  if (node.thickness && thickness_fault(*node.thickness)) {
    return positive_fault(fmt::format("the thickness at node {}", node.label), *node.thickness);
  }
  if (node.normal) return direction_fault(fmt::format("the normal at node {}", node.label), *node.normal);
  return {};
}

void check_section(const Model& model, Index index) {
  const Subject subject{Part::section, index};
  const ShellSection& section = model.sections[index];
  if (section.plies.empty()) {
    subject.need(model.materials, section.material, "a section", "material");
    if (!section.has_nodal_thickness) subject.refuse(thickness_fault(section.thickness));
  }
  for (const Ply& ply : section.plies) {
    subject.need(model.materials, ply.material, "a ply", "material");
    if (ply.orientation) subject.need(model.orientations, *ply.orientation, "a ply", "orientation");
    subject.refuse(positive_fault("a ply's thickness", ply.thickness));
    subject.refuse(finite_fault("a ply's angle", ply.angle_degrees));
  }
  if (section.orientation) subject.need(model.orientations, *section.orientation, "a section", "orientation");
  if (section.transverse_shear) subject.refuse(transverse_shear_fault(*section.transverse_shear));
  subject.refuse(finite_fault("the section's offset", section.offset));
  subject.refuse(nonnegative_fault("the section's added mass", section.added_mass));
}

void check_element(const Model& model, Index index) {
  const Subject subject{Part::element, index};
  const Element& element = model.elements[index];
  const std::string name = "element " + std::to_string(element.label);
  for (const Index node : element.corners()) subject.need(model.nodes, node, name, "node");
  subject.refuse(shape_fault(model, element));
  subject.need(model.sections, element.section, name, "section");
  if (!model.sections[element.section].has_nodal_thickness) return;
  for (const Index node : element.corners()) {
    if (model.nodes[node].thickness) continue;
    subject.fail(
        fmt::format("node {} has no thickness, which the section of {} needs\nAdd it to *NODAL THICKNESS.",
                    model.nodes[node].label, name));
  }
}

void check_normal(const Model& model, Index index) {
  const Subject subject{Part::normal, index};
  const CornerNormal& normal = model.normals[index];
  subject.need(model.elements, normal.element, "a normal", "element");
  subject.need(model.nodes, normal.node, "a normal", "node");
  subject.refuse(direction_fault("a normal", normal.normal));
  const Element& element = model.elements[normal.element];
  if (std::ranges::count(element.corners(), normal.node) > 0) return;
  subject.fail(fmt::format("a normal is given for element {} at node {}, which is not one of its nodes",
                           element.label, model.nodes[normal.node].label));
}

void check_spring(const Model& model, Index index) {
  const Subject subject{Part::spring, index};
  const Spring& spring = model.springs[index];
  const std::string name = "element " + std::to_string(spring.label);
  for (int end = 0; end < (spring.kind == Spring::Kind::grounded ? 1 : 2); ++end) {
    subject.need_dof(model, spring.nodes[end], spring.kind == Spring::Kind::axial ? 0 : spring.dofs[end],
                     name);
  }
  subject.refuse(nonnegative_fault("the stiffness of " + name, spring.stiffness));
  subject.refuse(nonnegative_fault("the damping of " + name, spring.damping));
  const auto [a, b] = spring.nodes;
  if (spring.kind == Spring::Kind::between_dofs && a == b && spring.dofs[0] == spring.dofs[1]) {
    subject.fail(name + " joins a DOF to itself");
  }
  if (spring.kind == Spring::Kind::axial && model.nodes[a].position == model.nodes[b].position) {
    subject.fail(name +
                 " has no line of action: its nodes lie at the same place\nUse a SPRING2 or DASHPOT2.");
  }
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
      if (set.members[i] < 0 || set.members[i] >= count(items))
        fail("refers to an index that does not exist");
      if (i > 0 && items[set.members[i - 1]].label >= items[set.members[i]].label) {
        fail("must ascend by label, without repeats");
      }
    }
  }
}

void check_model(const Model& model) {
  const Subject whole{Part::model, 0};
  if (!(model.fold_angle_degrees >= 0 && model.fold_angle_degrees <= 180)) {
    whole.fail(fmt::format("the fold angle is {}, and must lie between 0 and 180 degrees",
                           model.fold_angle_degrees));
  }
  check_labels(model.nodes, Part::node, "node");
  check_each(model.nodes, Part::node, node_fault);
  for (const auto fault_of : {elasticity_fault, density_fault, damping_fault}) {
    check_each(model.materials, Part::material, fault_of);
  }
  check_each(model.orientations, Part::orientation, orientation_fault);
  for (Index s = 0; s < count(model.sections); ++s) check_section(model, s);
  if (model.elements.empty())
    whole.fail(
        "the model has no elements that are shells\nIt needs one at least, besides any springs and masses.");
  check_labels(model.elements, Part::element, "element");
  for (Index e = 0; e < count(model.elements); ++e) check_element(model, e);
  for (Index n = 0; n < count(model.normals); ++n) check_normal(model, n);
  for (Index m = 0; m < count(model.masses); ++m) {
    Subject{Part::mass, m}.need(model.nodes, model.masses[m].node, "a point mass", "node");
  }
  check_each(model.masses, Part::mass, inertia_fault);
  for (Index s = 0; s < count(model.springs); ++s) check_spring(model, s);
  check_each(model.amplitudes, Part::amplitude, amplitude_fault);
  check_sets(model.node_sets, model.nodes, "node");
  check_sets(model.element_sets, model.elements, "element");
  check_history(model);
}

}  // namespace

void Subject::need_dof(const Model& model, Index node, int dof, std::string_view user) const {
  need(model.nodes, node, user, "node");
  if (dof >= 0 && dof < 6) return;
  fail(fmt::format("{} at node {} has DOF index {}, outside 0 to 5", user, model.nodes[node].label, dof));
}

void Subject::fail_missing(Index item, std::string_view user, std::string_view kind) const {
  fail(fmt::format("{} refers to {} index {}, which does not exist", user, kind, item));
}

}  // namespace checks

void validate(const Model& model) {
  checks::check_model(model);
}

}  // namespace nacre

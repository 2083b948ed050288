#include "analysis/messages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace nacre {

std::string Messages::node_list(std::span<const Index> nodes) const {
  constexpr std::size_t most_named = 8;
  std::vector<Label> labels;
  for (const Index node : nodes) labels.push_back(node_label(node));
  std::ranges::sort(labels);
  labels.resize(std::min(labels.size(), most_named));
  const std::size_t more = nodes.size() - labels.size();
  return fmt::format("{} {}{}", nodes.size() == 1 ? "node" : "nodes", fmt::join(labels, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string Messages::name_of_place(const Place& place) const {
  if (place.element >= 0) {
    const Element& element = model_.elements[order_.model_element[place.element]];
    std::vector<Index> nodes;
    for (const Index node : element.corners()) nodes.push_back(order_.node_of[node]);
    return fmt::format("element {} ({})", element.label, node_list(nodes));
  }
  if (place.node < 0) return {};
  return fmt::format("node {}{}", node_label(place.node),
                     place.dof >= 0 ? fmt::format(", DOF {}", place.dof + 1) : "");
}

std::string Messages::explain(const Failure& failure) const {
  std::string text(name_of(failure.cause));
  if (failure.gate) {
    const GateRule& rule = rule_of(*failure.gate);
    text += fmt::format("; {} is {:.3g}", rule.id, failure.value);
    if (rule.bound != Bound::recorded_only) text += fmt::format(" and its limit {:.3g}", rule.limit);
  } else if (failure.cause == Cause::element_mass) {
    text += fmt::format("; its rcond is {:.3g} and the limit 2^-32", failure.value);
  }
  if (const std::string place = name_of_place(failure.place); !place.empty()) text += "; worst at " + place;
  return fmt::format("{}\n  {}", text, advice(failure));
}

std::string_view Messages::advice(const Failure& failure) const {
  const bool strict = policy_ == Policy::strict;
  switch (failure.cause) {
    case Cause::not_finite:
      return "Check the sizes and units of the loads, the material and the time increment.";
    case Cause::chart:
    case Cause::opposed_directors:
    case Cause::jacobian:
    case Cause::twist:
    case Cause::not_converged:
      if (!step_.nonlinear_geometry) {
        return "Check the supports for a mechanism, and the size and units of the time increment.";
      }
      if (step_.procedure == Procedure::statics) {
        return strict ? "--strict cuts no increment back, passes no snap and lets no node turn by pi. The "
                        "default policy would go on; or take a smaller increment."
                      : "Allow smaller increments, and check the loads and their units. If the shell "
                        "wrinkles or collapses here, follow it with a dynamic step.";
      }
      return strict ? "--strict starts at constant acceleration, which can overshoot, and lets no node turn "
                      "by pi. The default policy would go on from other starts and in other charts; or take "
                      "a smaller time increment."
                    : "Take a smaller time increment, and check the loads and their units. If the shell "
                      "really deforms this much, refine the mesh there.";
    case Cause::no_stable_state:
      return "The path may end here at a limit point, from which the structure collapses or turns by more "
             "than pi. Follow it with a dynamic step, or prescribe a displacement.";
    case Cause::massless_node:
      return "Give the node a mass, or springs that resist each of its free directions.";
    case Cause::singular_matrix:
    case Cause::linear_solve:
      return "Take a smaller time increment, and check the supports for a mechanism.";
    case Cause::element_mass:
      return strict ? "The element is very thin for its size. The default policy would go on; or refine the "
                      "mesh."
                    : "Check the element's shape, thickness and density, and their units.";
    case Cause::assembled_mass:
      return "A support may be almost, but not exactly, at right angles to the shell's normal. Fix all three "
             "rotations there, or none.";
    case Cause::initial_psi:
    case Cause::initial_psi_rate:
      return strict ? "A moment or an initial velocity acts about the shell's normal, where there is no "
                      "inertia. The default policy would go on, by solving for the drill rotation."
                    : "A moment about the shell's normal is more than the drill term can carry. Apply it as "
                      "a pair of forces.";
    case Cause::initial_acceleration:
      return strict
                 ? "A support may be almost, but not exactly, at right angles to the shell's normal. The "
                   "default policy would go on; or fix all three rotations there."
                 : "Check the supports of this node, and the sizes and units of the loads and the material.";
    case Cause::null_rank:
      return "The supports of this node hold a part of its turn about the normal at some angles only. Fix "
             "that rotation too. The default policy would go on.";
    case Cause::massless_instability:
      return "Check the nodes that only springs reach, the signs of the springs, and the densities.";
    case Cause::missed_modes:
      return "Ask for fewer modes or another range, and check for very stiff springs and very thin shells.";
    case Cause::commit_gate:
      break;
  }
  if (failure.gate == Gate::force_balance || failure.gate == Gate::moment_balance) {
    return "The default policy would go on, with a warning.";
  }
  return "The drill term may have given way. Take a smaller time increment, refine the mesh there, and apply "
         "no moment about the shell's normal.";
}

}  // namespace nacre

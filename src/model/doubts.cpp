#include "model/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace nacre {
namespace {

using Part = ModelError::Part;

std::optional<Doubt> twin_elements(const Model& model) {
  std::vector<std::pair<std::array<Index, 4>, Index>> keys;
  keys.reserve(model.elements.size());
  for (Index e = 0; e < std::ssize(model.elements); ++e) {
    std::ranges::sort(keys.emplace_back(model.elements[e].nodes, e).first);
  }
  std::sort(keys.begin(), keys.end());
  const auto twin =
      std::ranges::adjacent_find(keys, [](const auto& a, const auto& b) { return a.first == b.first; });
  if (twin == keys.end()) return {};
  return Doubt{Part::element, twin[1].second,
               fmt::format("element {} has the same nodes as element {}, so their stiffness and mass add up",
                           model.elements[twin[1].second].label, model.elements[twin->second].label)};
}

std::optional<Doubt> loose_pieces(const Model& model) {
  // Union-find over the nodes, with path halving.
  std::vector<Index> parent(model.nodes.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](Index node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (const Element& element : model.elements) {
    for (const Index node : element.nodes) parent[root(node)] = root(element.nodes[0]);
  }
  const Element& first = model.elements.front();
  for (Index e = 0; e < std::ssize(model.elements); ++e) {
    if (root(model.elements[e].nodes[0]) == root(first.nodes[0])) continue;
    return Doubt{Part::element, e,
                 fmt::format("no chain of elements joins element {} to element {}, so the two move "
                             "independently. To join pieces of a mesh, give them the same nodes",
                             model.elements[e].label, first.label)};
  }
  return {};
}

/// The diagonal of the box around the elements.
double extent_of(const Model& model) {
  Point low = model.nodes[model.elements.front().nodes[0]].position;
  Point high = low;
  for (const Element& element : model.elements) {
    for (const Index node : element.nodes) {
      for (std::size_t i = 0; i < low.size(); ++i) {
        low[i] = std::min(low[i], model.nodes[node].position[i]);
        high[i] = std::max(high[i], model.nodes[node].position[i]);
      }
    }
  }
  return std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
}

std::optional<Doubt> thick_section(const Model& model) {
  const double extent = extent_of(model);
  for (const Element& element : model.elements) {
    const double thickness = model.sections[element.section].thickness;
    if (thickness <= extent / 2) continue;
    return Doubt{Part::section, element.section,
                 fmt::format("the shell is {:.6g} thick, and the whole mesh only {:.3g} across. Check that "
                             "both are in the same unit",
                             thickness, extent)};
  }
  return {};
}

std::optional<Doubt> loads_on_supports(const Model& model) {
  if (model.steps.empty()) return {};
  const Step& step = model.steps.front();
  std::vector<unsigned> fixed(model.nodes.size());
  for (const Support& support : step.supports) fixed[support.node] |= 1U << support.dof;
  const auto acts = [](const PointLoad& load) { return load.magnitude != 0; };
  const auto moves = [&](const PointLoad& load) {
    return acts(load) && (fixed[load.node] >> load.dof & 1U) == 0;
  };
  const auto first = std::ranges::find_if(step.loads, acts);
  if (first == step.loads.end() || std::ranges::any_of(step.loads, moves)) return {};
  return Doubt{Part::load, static_cast<Index>(first - step.loads.begin()),
               "every load acts on a fixed DOF, so the supports take it all and it moves nothing"};
}

}  // namespace

std::vector<Doubt> doubts_about(const Model& model) {
  std::vector<Doubt> doubts;
  for (const auto find : {twin_elements, loose_pieces, thick_section, loads_on_supports}) {
    if (std::optional<Doubt> doubt = find(model)) doubts.push_back(std::move(*doubt));
  }
  return doubts;
}

}  // namespace nacre

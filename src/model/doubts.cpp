#include "model/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "model/senses.hpp"
#include "model/shape.hpp"

namespace nacre {
namespace {

using Part = ModelError::Part;

std::optional<Doubt> twin_elements(const Model& model) {
  std::vector<std::pair<std::array<Index, 4>, Index>> keys;
  keys.reserve(model.elements.size());
  for (Index e = 0; e < std::ssize(model.elements); ++e) {
    std::array<Index, 4> nodes = model.elements[e].nodes;
    if (model.elements[e].type == ElementType::tri3) nodes[3] = -1;
    std::ranges::sort(keys.emplace_back(nodes, e).first);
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
    for (const Index node : element.corners()) parent[root(node)] = root(element.nodes[0]);
  }
  for (const Spring& spring : model.springs) {
    if (spring.kind != Spring::Kind::grounded) parent[root(spring.nodes[0])] = root(spring.nodes[1]);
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
    for (const Index node : element.corners()) {
      for (std::size_t i = 0; i < low.size(); ++i) {
        low[i] = std::min(low[i], model.nodes[node].position[i]);
        high[i] = std::max(high[i], model.nodes[node].position[i]);
      }
    }
  }
  return std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
}

double thickness_of(const Model& model, const Element& element) {
  const ShellSection& section = model.sections[element.section];
  if (section.has_nodal_thickness) return *model.nodes[element.nodes[0]].thickness;
  double sum = section.plies.empty() ? section.thickness : 0;
  for (const Ply& ply : section.plies) sum += ply.thickness;
  return sum;
}

std::optional<Doubt> thick_section(const Model& model) {
  const double extent = extent_of(model);
  for (const Element& element : model.elements) {
    const double thickness = thickness_of(model, element);
    if (thickness <= extent / 2) continue;
    return Doubt{Part::section, element.section,
                 fmt::format("the shell is {:.6g} thick, and the whole mesh only {:.3g} across. Check that "
                             "both are in the same unit",
                             thickness, extent)};
  }
  return {};
}

std::optional<Doubt> loads_on_supports(const Model& model) {
  if (model.steps.empty() || !model.steps.front().distributed_loads.empty()) return {};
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

/// One warning for all elements that are past a limit, which names the one that is furthest past.
std::optional<Doubt> distorted_elements(const Model& model) {
  constexpr double smallest_corner = 10, largest_corner = 160, largest_aspect_ratio = 20, largest_warp = 30;
  const auto excesses = [](const Distortion& d) {
    return std::array{smallest_corner / d.smallest_corner, (180 - largest_corner) / (180 - d.largest_corner),
                      d.aspect_ratio / largest_aspect_ratio, d.warp / largest_warp};
  };
  Index count = 0, worst = 0;
  double worst_excess = 0;
  for (Index e = 0; e < std::ssize(model.elements); ++e) {
    const double excess = std::ranges::max(excesses(distortion_of(model, model.elements[e])));
    if (excess <= 1 + 1e-6) continue;
    ++count;
    if (excess <= worst_excess) continue;
    worst = e;
    worst_excess = excess;
  }
  if (count == 0) return {};
  const Distortion d = distortion_of(model, model.elements[worst]);
  const std::array causes{fmt::format("has a corner of {:.3g} degrees", d.smallest_corner),
                          fmt::format("has a corner of {:.4g} degrees", d.largest_corner),
                          fmt::format("has edges in a ratio of {:.3g}", d.aspect_ratio),
                          fmt::format("is warped by {:.3g} degrees", d.warp)};
  const auto measures = excesses(d);
  return Doubt{Part::element, worst,
               fmt::format("{} badly shaped, which costs accuracy. The worst, element {}, {}",
                           count == 1 ? "1 element is" : fmt::format("{} elements are", count),
                           model.elements[worst].label,
                           causes[std::ranges::max_element(measures) - measures.begin()])};
}

}  // namespace

std::vector<Doubt> doubts_about(const Model& model) {
  std::vector<Doubt> doubts;
  for (const auto find : {twin_elements, loose_pieces, thick_section, distorted_elements, opposed_neighbours,
                          loads_on_supports}) {
    if (std::optional<Doubt> doubt = find(model)) doubts.push_back(std::move(*doubt));
  }
  return doubts;
}

}  // namespace nacre

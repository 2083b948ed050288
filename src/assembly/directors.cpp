#include "assembly/directors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "element/shell_kernels.hpp"

namespace nacre {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
/// Given normals are kept, but for differences so small that they would leave the mass nearly singular.
constexpr double merging_degrees = 1;
constexpr double largest_given_degrees = 40;

Vector3 facing(const Vector3& side, const Vector3& director) {
  return dot(side, director) < 0 ? Vector3{} - director : director;
}

/// The rows of each node that are not held at zero; all, if its supports leave it no translation.
std::vector<FreeMask> symmetry_masks(const MeshOrder& order, std::span<const Support> supports) {
  std::vector<FreeMask> unsupported(order.model_node.size(), all_free);
  std::vector<FreeMask> masks = unsupported;
  for (const Support& support : supports) {
    const Index node = order.node_of[support.node];
    unsupported[node] &= ~(1 << support.dof);
    if (support.value == 0 || support.kind == Support::Kind::current) masks[node] &= ~(1 << support.dof);
  }
  for (std::size_t node = 0; node < masks.size(); ++node) {
    if ((unsupported[node] & 0b111) == 0) masks[node] = all_free;
  }
  return masks;
}

/// A plane of symmetry across axis k fixes the translation along k and the two other rotations.
Vector3 into_symmetry_planes(const Vector3& director, FreeMask free, double largest_tilt) {
  Point components = to_point(director);
  for (int k = 0; k < 3; ++k) {
    const int held = 1 << k | (0b111000 & ~(0b1000 << k));
    if ((free & held) == 0 && std::abs(components[k]) <= largest_tilt) components[k] = 0;
  }
  const Vector3 kept = to_vector(components);
  return dot(kept, kept) > 0 ? normalised(kept) : director;
}

struct CornerFacts {
  Vector3 normal{};
  double angle =
      0;  ///< between its edges. As a weight, it makes a mean normal blind to how faces are cut up.
  bool is_given = false;
};

CornerFacts facts_of(const Model& model, const Element& element, std::size_t corner) {
  const std::span<const Index> nodes = element.corners();
  const auto edge_to = [&](std::size_t offset) {
    return normalised(to_vector(model.nodes[nodes[(corner + offset) % nodes.size()]].position) -
                      to_vector(model.nodes[nodes[corner]].position));
  };
  const Vector3 ahead = edge_to(1);
  const Vector3 behind = edge_to(nodes.size() - 1);
  const Vector3 normal = cross(ahead, behind);
  return {normalised(normal), std::atan2(length(normal), dot(ahead, behind))};
}

/// Gives a corner that has no given normal yet this one, or reports it as that part of the model.
void give_normal(const Point& given, ModelError::Part part, Index index, const Element& element,
                 const Node& node, CornerFacts& corner) {
  if (corner.is_given) return;
  const Vector3 normal = facing(corner.normal, normalised(to_vector(given)));
  const double degrees = std::acos(std::min(dot(normal, corner.normal), 1.0)) / radians_per_degree;
  if (degrees > largest_given_degrees) {
    throw ModelError(
        part, index,
        fmt::format("the normal given at node {} is {:.0f} degrees from that of element {}, and "
                    "the limit is {}\nCorrect it or leave it out. At a fold, each element needs its own.",
                    node.label, degrees, element.label, largest_given_degrees));
  }
  corner = {normal, corner.angle, true};
}

/// At [element * max_corners + corner].
std::vector<CornerFacts> corner_facts(const Model& model, const MeshOrder& order) {
  std::vector<CornerFacts> corners(model.elements.size() * max_corners);
  const auto for_corners = [&](Index index, const auto& work) {
    const Element& element = model.elements[index];
    for (std::size_t i = 0; i < element.corners().size(); ++i)
      work(element, i, corners[std::size_t{max_corners} * order.element_of[index] + i]);
  };
  for (const Index index : order.model_element) {
    for_corners(index,
                [&](auto& element, std::size_t i, auto& corner) { corner = facts_of(model, element, i); });
  }
  // The last one given for a corner holds.
  for (auto index = static_cast<Index>(model.normals.size()) - 1; index >= 0; --index) {
    const CornerNormal& given = model.normals[index];
    for_corners(given.element, [&](auto& element, std::size_t i, auto& corner) {
      if (element.nodes[i] != given.node) return;
      give_normal(given.normal, ModelError::Part::normal, index, element, model.nodes[given.node], corner);
    });
  }
  for (const Index index : order.model_element) {
    for_corners(index, [&](auto& element, std::size_t i, auto& corner) {
      const Node& node = model.nodes[element.nodes[i]];
      if (node.normal)
        give_normal(*node.normal, ModelError::Part::node, element.nodes[i], element, node, corner);
    });
  }
  return corners;
}

/// Replaces the normals of the corners at one node by their directors.
class NodeGrouping {
 public:
  NodeGrouping(std::span<CornerFacts> facts, double degrees)
      : facts_(facts),
        // Normals that differ by round-off alone are one, even if the angle is zero.
        least_cosine_(std::cos(degrees * radians_per_degree) - 1e-15),
        largest_tilt_(std::sin(degrees * radians_per_degree / 2)) {}

  /// Reorders `corners`, and returns how many directors they have.
  int assign(std::span<Index> corners, FreeMask free) {
    int directors = 0;
    while (!corners.empty()) {
      const std::span<Index> group = corners.first(chain(corners));
      const std::size_t share = is_narrow(group) ? group.size() : 1;
      for (std::size_t first = 0; first < group.size(); first += share, ++directors) {
        average(group.subspan(first, share), free);
      }
      corners = corners.subspan(group.size());
    }
    return directors;
  }

 private:
  [[nodiscard]] bool are_close(Index a, Index b) const {
    return std::abs(dot(facts_[a].normal, facts_[b].normal)) >= least_cosine_;
  }

  /// Moves the corners that chain with the first one to the front, and counts them.
  [[nodiscard]] std::size_t chain(std::span<Index> corners) const {
    std::size_t size = 1;
    for (std::size_t link = 0; link < size; ++link) {
      for (std::size_t other = size; other < corners.size(); ++other) {
        if (are_close(corners[link], corners[other])) std::swap(corners[size++], corners[other]);
      }
    }
    return size;
  }

  [[nodiscard]] bool is_narrow(std::span<const Index> group) const {
    return std::ranges::all_of(
        group, [&](Index a) { return std::ranges::all_of(group, [&](Index b) { return are_close(a, b); }); });
  }

  void average(std::span<const Index> group, FreeMask free) {
    Vector3 sum{};
    for (const Index corner : group)
      sum += facts_[corner].angle * facing(facts_[group[0]].normal, facts_[corner].normal);
    const Vector3 director = into_symmetry_planes(normalised(sum), free, largest_tilt_);
    for (const Index corner : group) facts_[corner].normal = facing(facts_[corner].normal, director);
  }

  std::span<CornerFacts> facts_;
  double least_cosine_, largest_tilt_;
};

}  // namespace

Directors::Directors(const Model& model, const MeshOrder& order, std::span<const Support> supports)
    : of_node(model.nodes.size()) {
  std::vector<CornerFacts> facts = corner_facts(model, order);
  const auto for_corners = [&](const auto& work) {
    for (Index element = 0; element < std::ssize(order.model_element); ++element) {
      Index corner = element * max_corners;
      for (const Index node : model.elements[order.model_element[element]].corners())
        work(order.node_of[node], corner++);
    }
  };
  std::vector<Index> node_start(of_node.size() + 1);
  for_corners([&](Index node, Index /*corner*/) { ++node_start[node]; });
  std::partial_sum(node_start.begin(), node_start.end(), node_start.begin());
  std::vector<Index> by_node(node_start.back());
  for_corners([&](Index node, Index corner) { by_node[--node_start[node]] = corner; });

  const std::vector<FreeMask> masks = symmetry_masks(order, supports);
  NodeGrouping folding(facts, model.fold_angle_degrees);
  NodeGrouping merging(facts, merging_degrees);
  for (std::size_t node = 0; node < of_node.size(); ++node) {
    const auto all = std::span(by_node).subspan(node_start[node], node_start[node + 1] - node_start[node]);
    const std::span<Index> computed =
        std::ranges::partition(all, [&](Index corner) { return facts[corner].is_given; });
    int directors = folding.assign(computed, masks[node]);
    if (computed.size() < all.size()) directors = merging.assign(all, masks[node]);
    if (directors == 1) of_node[node] = facts[all[0]].normal;
  }
  for (const CornerFacts& corner : facts) of_corner.push_back(corner.normal);
}

bool holds_drill(FreeMask free, const Vector3& director) {
  const Point components = to_point(director);
  double held_square = 0;
  for (int k = 0; k < 3; ++k) held_square += (free >> (3 + k) & 1) == 0 ? components[k] * components[k] : 0;
  // Within 59 degrees: no common slope lies on the limit.
  return held_square > 0.26;
}

}  // namespace nacre

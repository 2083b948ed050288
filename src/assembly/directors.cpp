#include "assembly/directors.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "element/shell_kernels.hpp"

namespace nacre {
namespace {

Vector3 facing(const Vector3& side, const Vector3& director) {
  return dot(side, director) < 0 ? Vector3{} - director : director;
}

/// A plane of symmetry across axis k fixes the translation along k and the two other rotations.
Vector3 into_symmetry_planes(const Vector3& director, FreeMask free, double largest_tilt) {
  Point components = to_point(director);
  for (int k = 0; k < 3 && (free & 0b111) != 0; ++k) {
    const int held = 1 << k | (0b111000 & ~(0b1000 << k));
    if ((free & held) == 0 && std::abs(components[k]) <= largest_tilt) components[k] = 0;
  }
  const Vector3 kept = to_vector(components);
  return dot(kept, kept) > 0 ? normalised(kept) : director;
}

/// Replaces the normals of the corners at one node by their directors.
class NodeGrouping {
 public:
  NodeGrouping(std::span<Vector3> normals, double fold_angle)
      : normals_(normals),
        // Normals that differ by round-off alone are one, even if the angle is zero.
        least_cosine_(std::cos(fold_angle) - 1e-15),
        largest_tilt_(std::sin(fold_angle / 2)) {}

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
    return std::abs(dot(normals_[a], normals_[b])) >= least_cosine_;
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
    for (const Index corner : group) sum += facing(normals_[group[0]], normals_[corner]);
    const Vector3 director = into_symmetry_planes(normalised(sum), free, largest_tilt_);
    for (const Index corner : group) normals_[corner] = facing(normals_[corner], director);
  }

  std::span<Vector3> normals_;
  double least_cosine_, largest_tilt_;
};

}  // namespace

Directors::Directors(std::span<const Vector3> positions, std::span<const Index> corner_nodes,
                     std::span<const FreeMask> free, double fold_angle_degrees)
    : of_corner(corner_nodes.size()), of_node(positions.size()) {
  const auto corners = static_cast<Index>(corner_nodes.size());
  std::vector<Index> node_start(positions.size() + 1);
  for (Index corner = 0; corner < corners; ++corner) {
    const auto edge_to = [&](int offset) {
      const Index other = corner - corner % max_corners + (corner + offset) % max_corners;
      return normalised(positions[corner_nodes[other]] - positions[corner_nodes[corner]]);
    };
    of_corner[corner] = normalised(cross(edge_to(1), edge_to(max_corners - 1)));
    ++node_start[corner_nodes[corner]];
  }
  std::partial_sum(node_start.begin(), node_start.end(), node_start.begin());
  std::vector<Index> by_node(corners);
  for (Index corner = corners - 1; corner >= 0; --corner)
    by_node[--node_start[corner_nodes[corner]]] = corner;

  NodeGrouping grouping(of_corner, fold_angle_degrees * std::numbers::pi / 180);
  for (std::size_t node = 0; node < positions.size(); ++node) {
    const auto at_node =
        std::span(by_node).subspan(node_start[node], node_start[node + 1] - node_start[node]);
    if (grouping.assign(at_node, free[node]) == 1) of_node[node] = of_corner[at_node[0]];
  }
}

bool holds_drill(FreeMask free, const Vector3& director) {
  const Point components = to_point(director);
  double held_square = 0;
  for (int k = 0; k < 3; ++k) held_square += (free >> (3 + k) & 1) == 0 ? components[k] * components[k] : 0;
  // Within 59 degrees: no common slope lies on the limit.
  return held_square > 0.26;
}

}  // namespace nacre

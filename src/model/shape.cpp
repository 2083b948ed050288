#include "model/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nacre {
namespace {

/// An edge over the longest edge, or the sine of a corner, below which an element has collapsed.
constexpr double collapse_ratio = 1e-8;

/// Edge i runs from corner i to the next. They are scaled to order one, so that any units will do.
std::array<Vector3, 4> scaled_edges(const Model& model, const Element& element) {
  const std::span<const Index> corners = element.corners();
  std::array<Vector3, 4> edges{};
  double size = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    edges[i] = to_vector(model.nodes[corners[(i + 1) % corners.size()]].position) -
               to_vector(model.nodes[corners[i]].position);
    size = std::max({size, std::abs(edges[i].x), std::abs(edges[i].y), std::abs(edges[i].z)});
  }
  const double scale = 1 / size;
  for (Vector3& edge : edges) edge = scale * edge;
  return edges;
}

}  // namespace

Fault shape_fault(const Model& model, const Element& element) {
  const int n = static_cast<int>(element.corners().size());
  const auto label = [&](std::ptrdiff_t corner) { return model.nodes[element.nodes[corner % n]].label; };
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      if (label(i) != label(j)) continue;
      return fmt::format("element {} is degenerate: it lists node {} twice\n{}", element.label, label(i),
                         n == 4 ? "A quadrilateral needs four different nodes. Write a triangle as an S3."
                                : "A triangle needs three different nodes.");
    }
  }

  const std::array<Vector3, 4> edges = scaled_edges(model, element);
  constexpr double squared_ratio = collapse_ratio * collapse_ratio;
  for (int i = 0; i < n; ++i) {
    if (dot(edges[i], edges[i]) > squared_ratio) continue;
    return fmt::format(
        "element {} is degenerate: its nodes {} and {} lie at the same place\nCheck their coordinates.",
        element.label, label(i), label(i + 1));
  }

  std::array<Vector3, 4> normals{};
  for (int i = 0; i < n; ++i) {
    const Vector3& before = edges[(i + n - 1) % n];
    normals[i] = cross(before, edges[i]);
    if (dot(normals[i], normals[i]) > squared_ratio * dot(before, before) * dot(edges[i], edges[i])) continue;
    return fmt::format(
        "element {} is degenerate: its nodes {}, {} and {} lie on one line\n"
        "Check their coordinates, and that the nodes are listed in order around the element.",
        element.label, label(i + n - 1), label(i), label(i + 1));
  }

  // A concave corner opposes the other three. In a crossed element two corners oppose the other two.
  std::array<int, 4> opposed{};
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      if (dot(normals[i], normals[j]) > 0) continue;
      ++opposed[i];
      ++opposed[j];
    }
  }
  const auto worst = std::max_element(opposed.begin(), opposed.end()) - opposed.begin();
  if (opposed[worst] == 0) return {};
  if (opposed[worst] == 1) {
    return fmt::format(
        "element {} is warped by 90 degrees or more\nCheck its nodes' coordinates, or refine the mesh there.",
        element.label);
  }
  if (opposed[worst] == 3) {
    return fmt::format(
        "element {} is concave at node {}\nMove that node, so that every corner is below 180 degrees.",
        element.label, label(worst));
  }
  // Edges 0 and 2 cross if the two ends of edge 0 disagree; reversing the edge between them undoes it.
  const std::array<int, 4> order =
      dot(normals[0], normals[1]) <= 0 ? std::array{0, 2, 1, 3} : std::array{0, 1, 3, 2};
  return fmt::format(
      "element {} is crossed: two of its edges intersect\n"
      "List its nodes in order around the element, as in {}, {}, {}, {}.",
      element.label, label(order[0]), label(order[1]), label(order[2]), label(order[3]));
}

Distortion distortion_of(const Model& model, const Element& element) {
  const int n = static_cast<int>(element.corners().size());
  const std::array<Vector3, 4> edges = scaled_edges(model, element);
  const auto degrees = [](const Vector3& a, const Vector3& b) {
    return std::atan2(length(cross(a, b)), dot(a, b)) * 180 / std::numbers::pi;
  };
  Distortion distortion;
  std::array<Vector3, 4> normals{};
  double shortest = HUGE_VAL, longest = 0;
  for (int i = 0; i < n; ++i) {
    const Vector3& before = edges[(i + n - 1) % n];
    const double corner = 180 - degrees(before, edges[i]);
    distortion.smallest_corner = std::min(distortion.smallest_corner, corner);
    distortion.largest_corner = std::max(distortion.largest_corner, corner);
    shortest = std::min(shortest, length(edges[i]));
    longest = std::max(longest, length(edges[i]));
    normals[i] = cross(before, edges[i]);
  }
  distortion.aspect_ratio = longest / shortest;
  if (n == 4) distortion.warp = std::max(degrees(normals[0], normals[2]), degrees(normals[1], normals[3]));
  return distortion;
}

Vector3 normal_of(const Model& model, const Element& element) {
  const std::array<Vector3, 4> edges = scaled_edges(model, element);
  return normalised(cross(edges[0] + edges[1], edges[1] + edges[2]));
}

}  // namespace nacre

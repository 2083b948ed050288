#include "model/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/vector3.hpp"

namespace nacre {
namespace {

/// An edge over the longest edge, or the sine of a corner, below which an element has collapsed.
constexpr double collapse_ratio = 1e-8;

bool is_positive(double value) {
  return value > 0 && std::isfinite(value);
}

/// Edge i runs from corner i to the next. They are scaled to order one, so that any units will do.
std::array<Vector3, 4> scaled_edges(const std::array<Node, 4>& corners) {
  std::array<Vector3, 4> edges{};
  double size = 0;
  for (int i = 0; i < 4; ++i) {
    edges[i] = to_vector(corners[(i + 1) % 4].position) - to_vector(corners[i].position);
    size = std::max({size, std::abs(edges[i].x), std::abs(edges[i].y), std::abs(edges[i].z)});
  }
  const double scale = 1 / size;
  for (Vector3& edge : edges) edge = scale * edge;
  return edges;
}

}  // namespace

Fault elasticity_fault(const Material& material) {
  if (!is_positive(material.youngs_modulus)) {
    return fmt::format("Young's modulus of material \"{}\" is {}, and must be positive and finite",
                       material.name, material.youngs_modulus);
  }
  if (!(material.poissons_ratio > -1 && material.poissons_ratio <= 0.5)) {
    return fmt::format("Poisson's ratio of material \"{}\" is {}, and must be above -1 and at most 0.5",
                       material.name, material.poissons_ratio);
  }
  return {};
}

Fault density_fault(const Material& material) {
  if (!material.density || is_positive(*material.density)) return {};
  return fmt::format("the density of material \"{}\" is {}, and must be positive and finite", material.name,
                     *material.density);
}

Fault thickness_fault(double thickness) {
  if (is_positive(thickness)) return {};
  return fmt::format("the shell thickness is {}, and must be positive and finite", thickness);
}

Fault time_fault(const Step& step) {
  if (!is_positive(step.increment)) {
    return fmt::format("the time increment is {}, and must be positive and finite", step.increment);
  }
  if (!is_positive(step.period)) {
    return fmt::format("the step's time period is {}, and must be positive and finite", step.period);
  }
  if (step.increment_count() > max_increments) {
    return fmt::format(
        "a period of {} in increments of {} is past the limit of {} increments\n"
        "Use a larger increment or a shorter period.",
        step.period, step.increment, max_increments);
  }
  return {};
}

Fault alpha_fault(double alpha) {
  if (alpha >= -0.5 && alpha <= 0) return {};
  return fmt::format(
      "ALPHA is {}, and must lie between -0.5 and 0\n"
      "0 gives no numerical damping, and the default of -0.05 gives a little.",
      alpha);
}

std::string duplicate_fault(std::string_view kind, Label label) {
  return fmt::format("duplicate label: {0} {1} is defined twice\nGive each {0} a label of its own.", kind,
                     label);
}

Fault shape_fault(Label element, const std::array<Node, 4>& corners) {
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < i; ++j) {
      if (corners[i].label != corners[j].label) continue;
      return fmt::format(
          "element {} is degenerate: it lists node {} twice\nA quadrilateral needs four different nodes.",
          element, corners[i].label);
    }
  }

  const std::array<Vector3, 4> edges = scaled_edges(corners);
  constexpr double squared_ratio = collapse_ratio * collapse_ratio;
  for (int i = 0; i < 4; ++i) {
    if (dot(edges[i], edges[i]) > squared_ratio) continue;
    return fmt::format(
        "element {} is degenerate: its nodes {} and {} lie at the same place\nCheck their coordinates.",
        element, corners[i].label, corners[(i + 1) % 4].label);
  }

  std::array<Vector3, 4> normals{};
  for (int i = 0; i < 4; ++i) {
    const Vector3& before = edges[(i + 3) % 4];
    normals[i] = cross(before, edges[i]);
    if (dot(normals[i], normals[i]) > squared_ratio * dot(before, before) * dot(edges[i], edges[i])) continue;
    return fmt::format(
        "element {} is degenerate: its nodes {}, {} and {} lie on one line\n"
        "Check their coordinates, and that the nodes are listed in order around the element.",
        element, corners[(i + 3) % 4].label, corners[i].label, corners[(i + 1) % 4].label);
  }

  // A concave corner opposes the other three. In a crossed element two corners oppose the other two.
  std::array<int, 4> opposed{};
  for (int i = 0; i < 4; ++i) {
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
        element);
  }
  if (opposed[worst] == 3) {
    return fmt::format(
        "element {} is concave at node {}\nMove that node, so that every corner is below 180 degrees.",
        element, corners[worst].label);
  }
  // Edges 0 and 2 cross if the two ends of edge 0 disagree; reversing the edge between them undoes it.
  const std::array<int, 4> order =
      dot(normals[0], normals[1]) <= 0 ? std::array{0, 2, 1, 3} : std::array{0, 1, 3, 2};
  return fmt::format(
      "element {} is crossed: two of its edges intersect\n"
      "List its nodes in order around the element, as in {}, {}, {}, {}.",
      element, corners[order[0]].label, corners[order[1]].label, corners[order[2]].label,
      corners[order[3]].label);
}

}  // namespace nacre

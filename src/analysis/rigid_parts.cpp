#include "analysis/rigid_parts.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "assembly/directors.hpp"

namespace nacre {

RigidParts::RigidParts(const Model& model, const Step& step, std::span<const Point> positions)
    : positions_(positions), part_of_(positions.size()), spins_(positions.size()) {
  connect(model);
  measure(step);
  number_unknowns(model);
  find_spins(model, step);
}

// Union-find, in which a root is the first node of its part.
void RigidParts::connect(const Model& model) {
  std::vector<Index> parent(positions_.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root_of = [&](Index node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (const Element& element : model.elements) {
    for (const Index node : element.corners()) {
      const auto [first, second] = std::minmax({root_of(node), root_of(element.nodes[0])});
      parent[second] = first;
    }
  }
  for (Index node = 0; node < std::ssize(parent); ++node) {
    const Index root = root_of(node);
    part_of_[node] = root == node ? static_cast<Index>(parts_.size()) : part_of_[root];
    if (root == node) parts_.push_back({.pivot = to_vector(positions_[node])});
  }
  for (const Element& element : model.elements) parts_[part_of_[element.nodes[0]]].has_shells = true;
}

void RigidParts::measure(const Step& step) {
  std::vector<std::array<Point, 2>> boxes;
  for (const Part& part : parts_) boxes.push_back({to_point(part.pivot), to_point(part.pivot)});
  for (std::size_t node = 0; node < positions_.size(); ++node) {
    auto& [low, high] = boxes[part_of_[node]];
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], positions_[node][k]);
      high[k] = std::max(high[k], positions_[node][k]);
    }
  }
  double largest = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Vector3 low = to_vector(boxes[i][0]);
    const Vector3 high = to_vector(boxes[i][1]);
    parts_[i].centre = 0.5 * (low + high);
    parts_[i].size = length(high - low);
    largest = std::max(largest, parts_[i].size);
  }
  for (Part& part : parts_) {
    if (part.size == 0) part.size = largest > 0 ? largest : 1;
  }
  // With its pivot on a support, a part's free motions tend to be along and about the global axes.
  for (const Support& support : step.supports) {
    if (support.dof < 3) parts_[part_of_[support.node]].pivot = to_vector(positions_[support.node]);
  }
}

void RigidParts::number_unknowns(const Model& model) {
  constexpr unsigned translations = 0b000111;
  constexpr unsigned rotations = 0b111000;
  std::vector<unsigned> active(parts_.size());
  for (const PointMass& mass : model.masses) {
    if (mass.mass != 0) active[part_of_[mass.node]] |= translations;
    if (mass.rotary_inertia != std::array<double, 6>{}) active[part_of_[mass.node]] |= rotations;
  }
  for (const Spring& spring : model.springs) {
    for (int end = 0; end < (spring.kind == Spring::Kind::grounded ? 1 : 2); ++end) {
      active[part_of_[spring.nodes[end]]] |=
          spring.kind == Spring::Kind::axial ? translations : 1U << spring.dofs[end];
    }
  }
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    for (int dof = 0; dof < node_dofs; ++dof) {
      if (parts_[i].has_shells || (active[i] >> dof & 1) != 0) parts_[i].unknowns[dof] = unknowns_++;
    }
  }
}

// An element has no drill term if supports hold the spin at all its corners. So those supports do not keep it
// from turning in its plane.
void RigidParts::find_spins(const Model& model, const Step& step) {
  std::vector<FreeMask> free(positions_.size(), all_free);
  for (const Support& support : step.supports) free[support.node] &= ~(1U << support.dof);
  const double smooth = std::cos(model.fold_angle_degrees * std::numbers::pi / 180);
  std::vector<bool> is_tied(positions_.size());
  for (const Element& element : model.elements) {
    const auto corners = element.corners();
    const auto at = [&](Index node) { return to_vector(positions_[node]); };
    const Vector3 normal =
        normalised(cross(at(corners[2]) - at(corners[0]), at(corners.back()) - at(corners[1])));
    const bool is_held =
        std::ranges::all_of(corners, [&](Index node) { return holds_drill(free[node], normal); });
    for (const Index node : corners) {
      Vector3& sum = spins_[node].axis;
      const double along = dot(sum, normal);
      if (!is_held || std::abs(along) < smooth * length(sum)) is_tied[node] = true;
      sum += (along < 0 ? -1.0 : 1.0) * normal;
    }
  }
  for (std::size_t node = 0; node < spins_.size(); ++node) {
    if (parts_[part_of_[node]].has_shells && !is_tied[node]) {
      spins_[node] = {normalised(spins_[node].axis), unknowns_++};
    }
  }
}

void RigidParts::express(Index node, int dof, double factor, std::vector<Term>& terms) const {
  const Part& part = part_of(node);
  const auto add = [&](double coefficient, Index unknown) {
    if (coefficient != 0 && unknown >= 0) terms.emplace_back(coefficient, unknown);
  };
  if (dof < 3) {
    // e · (omega × r) = omega · (r × e)
    const Point lever = to_point(cross(to_vector(positions_[node]) - part.pivot, axis<double>(dof)));
    add(factor, part.unknowns[dof]);
    for (int k = 0; k < 3; ++k) add(factor * lever[k] / part.size, part.unknowns[3 + k]);
  } else {
    add(factor / part.size, part.unknowns[dof]);
    add(factor * to_point(spins_[node].axis)[dof - 3] / part.size, spins_[node].unknown);
  }
}

}  // namespace nacre

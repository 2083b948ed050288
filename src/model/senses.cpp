#include "model/senses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "model/shape.hpp"

namespace nacre {
namespace {

using Neighbours = std::array<Index, 2>;

/// An element's edge, as it is filed under its lower node.
struct Side {
  Index upper_node = 0;
  Index element = 0;
  bool ascends = false;
};

/// Two elements of one sense run along their common edge in opposite directions. Where more meet, no choice
/// of senses suits them all, so only two that continue one surface are compared.
void add_opposed(const Model& model, std::span<const Side> edge, std::vector<Neighbours>& pairs) {
  constexpr std::size_t largest_junction = 8;  // which bounds the work on an edge
  constexpr double smooth_cosine = 0.94;       // of 20 degrees
  if (edge.size() > largest_junction) return;
  for (std::size_t j = 1; j < edge.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (edge[i].ascends != edge[j].ascends) continue;
      const Element& a = model.elements[edge[i].element];
      const Element& b = model.elements[edge[j].element];
      const bool are_one_surface = edge.size() == 2
                                       ? !std::ranges::is_permutation(a.corners(), b.corners())
                                       : dot(normal_of(model, a), normal_of(model, b)) < -smooth_cosine;
      if (are_one_surface) pairs.push_back({edge[i].element, edge[j].element});
    }
  }
}

std::vector<Neighbours> opposed_pairs(const Model& model) {
  const auto for_sides = [&](const auto& work) {
    for (Index e = 0; e < std::ssize(model.elements); ++e) {
      Index from = model.elements[e].corners().back();
      for (const Index to : model.elements[e].corners()) {
        work(std::min(from, to), Side{std::max(from, to), e, from < to});
        from = to;
      }
    }
  };
  std::vector<std::size_t> start(model.nodes.size() + 1);
  for_sides([&](Index node, const Side& /*side*/) { ++start[node]; });
  std::partial_sum(start.begin(), start.end(), start.begin());
  std::vector<Side> sides(start.back());
  for_sides([&](Index node, const Side& side) { sides[--start[node]] = side; });

  std::vector<Neighbours> pairs;
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    std::span<Side> rest = std::span(sides).subspan(start[node], start[node + 1] - start[node]);
    std::ranges::sort(rest, {}, [](const Side& side) { return std::pair(side.upper_node, side.element); });
    while (!rest.empty()) {
      std::size_t count = 1;
      while (count < rest.size() && rest[count].upper_node == rest[0].upper_node) ++count;
      add_opposed(model, rest.first(count), pairs);
      rest = rest.subspan(count);
    }
  }
  return pairs;
}

/// Whether the plies of `a` are those of `b`, or of `b` turned over, which reverses their order and angles.
bool have_same_plies(const Model& model, const ShellSection& a, const ShellSection& b, bool turned_over) {
  const auto same = [&](const Ply& p, const Ply& q) {
    if (p.material != q.material || p.thickness != q.thickness) return false;
    const double difference = p.angle_degrees - (turned_over ? -q.angle_degrees : q.angle_degrees);
    return !model.materials[p.material].lamina ||
           (p.orientation == q.orientation && std::abs(std::remainder(difference, 180)) < 1e-6);
  };
  return turned_over ? std::equal(a.plies.begin(), a.plies.end(), b.plies.rbegin(), b.plies.rend(), same)
                     : std::ranges::equal(a.plies, b.plies, same);
}

/// A viscous pressure is the same in either sense.
bool pushes_along_normal(const DistributedLoad& load) {
  return load.type == DistributedLoad::Type::pressure ||
         load.type == DistributedLoad::Type::hydrostatic_pressure;
}

bool has_pressure(const Step& step) {
  return std::ranges::any_of(step.distributed_loads, pushes_along_normal);
}

/// Opposite signs make up for opposite senses.
bool have_one_sign(double a, double b) {
  return (a > 0 && b > 0) || (a < 0 && b < 0);
}

/// For each pair, whether some step gives both a pressure of one sign.
std::vector<bool> share_pressure(const Model& model, std::span<const Neighbours> pairs) {
  std::vector<bool> shared(pairs.size());
  std::vector<double> pressure;
  for (const Step& step : model.steps) {
    if (!has_pressure(step)) continue;
    pressure.assign(model.elements.size(), 0);
    for (const DistributedLoad& load : step.distributed_loads) {
      if (!pushes_along_normal(load)) continue;
      for (const Index e : load.elements) pressure[e] += load.magnitude;
    }
    for (std::size_t p = 0; p < pairs.size(); ++p) {
      if (have_one_sign(pressure[pairs[p][0]], pressure[pairs[p][1]])) shared[p] = true;
    }
  }
  return shared;
}

}  // namespace

std::optional<Doubt> opposed_neighbours(const Model& model) {
  const auto has_sides = [&](const ShellSection& section) {
    return section.offset != 0 || !have_same_plies(model, section, section, true);
  };
  if (std::ranges::none_of(model.sections, has_sides) && std::ranges::none_of(model.steps, has_pressure))
    return {};
  const std::vector<Neighbours> pairs = opposed_pairs(model);
  if (pairs.empty()) return {};

  const std::vector<bool> pressed = share_pressure(model, pairs);
  const auto harm_to = [&](std::size_t p) -> std::string_view {
    const ShellSection& a = model.sections[model.elements[pairs[p][0]].section];
    const ShellSection& b = model.sections[model.elements[pairs[p][1]].section];
    if (pressed[p]) return "their pressure pushes them opposite ways";
    if (have_one_sign(a.offset, b.offset)) return "their offset puts them on opposite sides of the nodes";
    if (have_same_plies(model, a, b, false) && !have_same_plies(model, a, b, true))
      return "the layup of one is turned over, in the order and the angles of its plies";
    return {};
  };
  std::size_t count = 0, first = 0;
  for (std::size_t p = 0; p < pairs.size(); ++p) {
    if (!harm_to(p).empty() && count++ == 0) first = p;
  }
  if (count == 0) return {};
  const auto [a, b] = pairs[first];
  return Doubt{
      ModelError::Part::element, b,
      fmt::format("the neighbouring elements {} and {} have opposite normals, so {}{}. List the nodes "
                  "of neighbours in the same sense",
                  model.elements[a].label, model.elements[b].label, harm_to(first),
                  count == 1 ? "" : fmt::format(" (the first of {} such pairs)", count))};
}

}  // namespace nacre

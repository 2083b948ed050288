#include "linalg/front_plan.hpp"

#include <numeric>
#include <utility>

namespace nacre {
namespace {

/// Adding a block of an update to the parent takes about as long as this many products of two blocks.
constexpr double assembly_cost = 2;

double square(double x) {
  return x * x;
}

Index count_below(const Supernodes& supernodes, Index s) {
  return static_cast<Index>(supernodes.below(s).size());
}

/// Joins last children to their parents.
Supernodes merge(const Supernodes& exact) {
  Supernodes merged;
  for (Index s = 0; s < exact.count(); ++s) {
    if (exact.parent(s) == s + 1) {
      const double width = exact.first[s + 1] - merged.first.back();
      const double own = count_below(exact, s);
      const double joined = exact.width(s + 1) + count_below(exact, s + 1);
      if (width * (square(joined + width / 2) - square(own + width / 2)) <= assembly_cost * square(own))
        continue;
    }
    for (Index place = merged.first.back(); place < exact.first[s]; ++place) merged.all_rows.push_back(place);
    merged.all_rows.insert(merged.all_rows.end(), exact.rows(s).begin(), exact.rows(s).end());
    merged.of_place.resize(exact.first[s + 1], merged.count());
    merged.first.push_back(exact.first[s + 1]);
    merged.row_start.push_back(static_cast<Index>(merged.all_rows.size()));
  }
  return merged;
}

void link_children(FrontPlan& plan) {
  for (Index s = plan.supernodes.count() - 1; s >= 0; --s) {
    const Index parent = plan.supernodes.parent(s);
    if (parent < 0) continue;
    plan.fronts[s].next_sibling = std::exchange(plan.fronts[parent].first_child, s);
    const bool even_parent = plan.fronts[parent].area == FrontPlan::even_stack;
    plan.fronts[s].area = even_parent ? FrontPlan::odd_stack : FrontPlan::even_stack;
  }
}

void map_rows(const OrderedSystem& system, FrontPlan& plan) {
  const Supernodes& supernodes = plan.supernodes;
  std::vector<Index> row_of(supernodes.of_place.size());
  for (Index s = 0; s < supernodes.count(); ++s) {
    Index height = 0;
    for (const Index place : supernodes.rows(s)) row_of[place] = height++;
    for (Index place = supernodes.first[s]; place < supernodes.first[s + 1]; ++place) {
      for (const auto& link : system.lower_links(place)) plan.link_rows.push_back(row_of[link.place]);
    }
    for (Index child = plan.fronts[s].first_child; child >= 0; child = plan.fronts[child].next_sibling) {
      plan.fronts[child].map_start = plan.maps.size();
      for (const Index place : supernodes.below(child)) plan.maps.push_back(row_of[place]);
      const auto before = plan.maps.insert(plan.maps.end(), height + 1, 0);
      for (const Index place : supernodes.below(child)) before[row_of[place] + 1] = 1;
      std::partial_sum(before, plan.maps.end(), before);
    }
    plan.pivot_tiles = std::max(plan.pivot_tiles, std::size_t{1} * strips_of(height) * supernodes.width(s));
    plan.widest = std::max(plan.widest, supernodes.width(s));
    plan.tallest = std::max(plan.tallest, height);
  }
}

void cut_subtrees(int threads, FrontPlan& plan) {
  const Supernodes& supernodes = plan.supernodes;
  std::vector<double> work(supernodes.count());
  std::vector<Index> descendants(supernodes.count());
  double total = 0;
  for (Index s = 0; s < supernodes.count(); ++s) {
    const Index below = count_below(supernodes, s);
    double products = 0;
    for (Index k = 1; k <= supernodes.width(s); ++k) products += square(below + k) / 2;
    plan.flops += 2 * node_dofs * block_size * products;
    const double own = products + assembly_cost * square(below) / 2;
    total += own;
    work[s] += own;
    const Index parent = supernodes.parent(s);
    if (parent < 0) continue;
    work[parent] += work[s];
    descendants[parent] += descendants[s] + 1;
  }

  constexpr double subtrees_per_thread = 4;
  const auto is_top = [&](Index s) { return threads > 1 && work[s] * subtrees_per_thread * threads > total; };
  for (Index s = 0; s < supernodes.count(); ++s) {
    const Index parent = supernodes.parent(s);
    if (is_top(s)) {
      plan.top.push_back(s);
    } else if (parent < 0 || is_top(parent)) {
      plan.subtrees.push_back({.first = s - descendants[s], .root = s});
      plan.fronts[s].area = FrontPlan::shared;
    }
  }
  std::ranges::stable_sort(plan.subtrees, std::greater{}, [&](auto subtree) { return work[subtree.root]; });
}

void place_updates(FrontPlan& plan) {
  std::array<std::size_t, 3> used{};
  const auto tiles = [&](Index s) {
    const Index below = count_below(plan.supernodes, s);
    return tiles_before(strips_of(below), padding_of(below));
  };
  const auto place = [&](Index s) {
    FrontPlan::Front& front = plan.fronts[s];
    front.offset = used[front.area];
    used[front.area] += tiles(s);
    plan.area_tiles[front.area] = std::max(plan.area_tiles[front.area], used[front.area]);
    for (Index child = front.first_child; child >= 0; child = plan.fronts[child].next_sibling) {
      if (plan.fronts[child].area != FrontPlan::shared) used[plan.fronts[child].area] -= tiles(child);
    }
  };
  for (const auto& subtree : plan.subtrees) {
    for (Index s = subtree.first; s <= subtree.root; ++s) place(s);
  }
  std::ranges::for_each(plan.top, place);
}

}  // namespace

FrontPlan plan_fronts(const OrderedSystem& system, int threads) {
  FrontPlan plan{.supernodes = merge(system.elimination().supernodes)};
  plan.fronts.resize(plan.supernodes.count());
  link_children(plan);
  map_rows(system, plan);
  cut_subtrees(threads, plan);
  place_updates(plan);
  return plan;
}

}  // namespace nacre

#include "linalg/sweep_plan.hpp"

#include <numeric>

namespace nacre {
namespace {

void lay_out_groups(const Supernodes& supernodes, SweepPlan& plan) {
  for (Index s = 0; s < supernodes.count(); ++s) {
    const std::size_t width = supernodes.width(s);
    const std::size_t below = supernodes.below(s).size();
    plan.groups.push_back({.width = supernodes.width(s), .below = static_cast<Index>(below)});
    plan.slot_start.push_back(plan.slot_start.back() + below);
    plan.entries_before.push_back(plan.entries_before.back() + triangle_size * width +
                                  block_size * (width * below + width * (width - 1) / 2));
    plan.tallest = std::max(plan.tallest, static_cast<Index>(width + below));
  }
}

/// Ends a task after each heavy subtree that has a heavy sibling, since those can run side by side.
void cut_tasks(const Supernodes& supernodes, SweepPlan& plan) {
  constexpr std::size_t parts = 128;
  constexpr std::size_t fewest_entries = 16384;  // a few microseconds
  const std::size_t heavy = std::max(plan.entries_before.back() / parts, fewest_entries);

  std::vector<std::size_t> weight(supernodes.count());
  std::vector<Index> heavy_children(supernodes.count());
  for (Index s = 0; s < supernodes.count(); ++s) {
    weight[s] += plan.entries_before[s + 1] - plan.entries_before[s];
    const Index parent = supernodes.parent(s);
    if (parent < 0) continue;
    weight[parent] += weight[s];
    if (weight[s] >= heavy) ++heavy_children[parent];
  }
  Index first = 0;
  for (Index s = 0; s < supernodes.count(); ++s) {
    const Index parent = supernodes.parent(s);
    const bool cut = parent >= 0 ? weight[s] >= heavy && heavy_children[parent] > 1
                                 : weight[s] >= heavy || s + 1 == supernodes.count() ||
                                       plan.entries_before[s + 1] - plan.entries_before[first] >= heavy;
    if (!cut) continue;
    plan.tasks.push_back({.first_group = first, .end_group = s + 1});
    first = s + 1;
  }
}

void assign_slots(const Supernodes& supernodes, SweepPlan& plan) {
  std::vector<Index> owner;
  for (Index t = 0; t < std::ssize(plan.tasks); ++t)
    owner.resize(supernodes.first[plan.tasks[t].end_group], t);
  plan.slot_count = supernodes.first.back();
  std::vector<Index> private_slot(owner.size(), -1);
  for (Index t = 0; t < std::ssize(plan.tasks); ++t) {
    SweepPlan::Task& task = plan.tasks[t];
    const Index first_private = plan.slot_count;
    const auto slot_of = [&](Index place) {
      if (owner[place] == t) return place;
      if (private_slot[place] >= first_private) return private_slot[place];
      private_slot[place] = plan.slot_count++;
      SweepPlan::Task& other = plan.tasks[owner[place]];
      task.outgoing.push_back({.place = place, .slot = private_slot[place]});
      other.incoming.push_back(task.outgoing.back());
      if (other.earlier.empty() || other.earlier.back() != t) {
        other.earlier.push_back(t);
        task.later.push_back(owner[place]);
      }
      return private_slot[place];
    };
    for (Index s = task.first_group; s < task.end_group; ++s) {
      for (const Index place : supernodes.below(s)) plan.slots.push_back(slot_of(place));
    }
  }
}

/// The longest path to the end goes first, which also puts every task after those that it needs.
void schedule_tasks(SweepPlan& plan) {
  std::vector<std::size_t> path(plan.tasks.size());
  for (std::size_t t = plan.tasks.size(); t-- > 0;) {
    const SweepPlan::Task& task = plan.tasks[t];
    for (const Index other : task.later) path[t] = std::max(path[t], path[other]);
    path[t] += plan.entries_before[task.end_group] - plan.entries_before[task.first_group];
  }
  plan.schedule.resize(plan.tasks.size());
  std::iota(plan.schedule.begin(), plan.schedule.end(), 0);
  std::ranges::stable_sort(plan.schedule, [&](Index a, Index b) { return path[a] > path[b]; });
}

}  // namespace

SweepPlan plan_sweeps(const Supernodes& supernodes) {
  SweepPlan plan;
  lay_out_groups(supernodes, plan);
  cut_tasks(supernodes, plan);
  assign_slots(supernodes, plan);
  schedule_tasks(plan);
  return plan;
}

}  // namespace nacre

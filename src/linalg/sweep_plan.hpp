#pragma once

#include <cstddef>
#include <vector>

#include "linalg/elimination.hpp"
#include "linalg/kernels.hpp"

namespace nacre {

/// How the two sweeps of a back-solve are cut into tasks: the small subtrees of the elimination tree,
/// and the separators above them. The pattern alone decides it, and with it the order of every sum.
///
/// A task owns the slots of its nodes, which are their places. For each later node that it touches it
/// has a private slot: going forward the node's owner adds that in, and going back it holds a copy.
struct SweepPlan {
  struct Border {
    Index place;
    Index slot;
  };

  struct Task {
    Index first_group = 0;
    Index end_group = 0;
    std::vector<Border> outgoing{};  ///< its own private slots
    std::vector<Border> incoming{};  ///< those of other tasks, for its nodes
    std::vector<Index> earlier{};    ///< the tasks behind `incoming`
    std::vector<Index> later{};      ///< the owners of `outgoing`
  };

  std::vector<PanelGroup> groups{};  ///< one per supernode
  std::vector<Index> slots{};        ///< of the nodes below each group
  std::vector<std::size_t> slot_start{0};
  std::vector<std::size_t> entries_before{0};  ///< each group
  std::vector<Task> tasks{};
  std::vector<Index> schedule{};  ///< the forward order of the tasks; backward is its reverse
  Index slot_count = 0;
  Index tallest = 0;  ///< the most nodes in the rows of a group
};

[[nodiscard]] SweepPlan plan_sweeps(const Supernodes& supernodes);

}  // namespace nacre

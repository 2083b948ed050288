#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "linalg/kernels.hpp"
#include "linalg/ordered_system.hpp"

namespace nacre {

/// The strips of a dense matrix with this many nodes.
[[nodiscard]] constexpr Index strips_of(Index nodes) {
  return (nodes + strip_nodes - 1) / strip_nodes;
}

/// The empty rows that come first, in nodes, so that the last strip is full.
[[nodiscard]] constexpr Index padding_of(Index nodes) {
  return strips_of(nodes) * strip_nodes - nodes;
}

/// In a lower triangle, where each strip has the tiles up to its diagonal.
[[nodiscard]] constexpr std::ptrdiff_t tiles_before(Index strip, Index padding) {
  return std::ptrdiff_t{strip} * (strip_nodes / 2 * (strip + 1) - padding);
}

/// All that the pattern decides about a multifrontal factorisation. A front is the dense matrix on the
/// rows of a supernode. Once its pivots are eliminated, the rest of it is an update for its parent.
struct FrontPlan {
  /// Where an update waits. Parents and children use different stacks, so that none is ever moved.
  enum Area { even_stack, odd_stack, shared };

  struct Front {
    Index first_child = -1;
    Index next_sibling = -1;
    Area area = even_stack;
    std::size_t offset = 0;     ///< of its update in the area, in tiles
    std::size_t map_start = 0;  ///< in `maps`
  };

  /// Fronts that one thread factorises, with stacks of its own.
  struct Subtree {
    Index first;
    Index root;
  };

  /// For each row of the update of front s, its row in the parent.
  [[nodiscard]] const Index* rows_in_parent(Index s) const { return &maps[fronts[s].map_start]; }
  /// For each row of the parent, and its end, the number of the update's rows before it.
  [[nodiscard]] const Index* rows_before(Index s) const {
    return rows_in_parent(s) + supernodes.below(s).size();
  }

  Supernodes supernodes{};  ///< merged, where multiplying some zeros costs less than passing an update on
  std::vector<Front> fronts{};
  std::vector<Index> maps{};
  std::vector<Index> link_rows{};   ///< the row in its front of each lower link of the system
  std::vector<Subtree> subtrees{};  ///< the heaviest first
  std::vector<Index> top{};         ///< the fronts above them, on which all threads work together
  std::array<std::size_t, 3> area_tiles{};
  std::size_t pivot_tiles = 0;  ///< the most of any front, as are the next two
  Index widest = 0;
  Index tallest = 0;
  double flops = 0;
};

/// The threads decide only who does what: no sum changes its order with them.
[[nodiscard]] FrontPlan plan_fronts(const OrderedSystem& system, int threads);

}  // namespace nacre

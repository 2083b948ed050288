#pragma once

#include <span>
#include <vector>

#include "linalg/block_matrix.hpp"

namespace nacre {

/// The structure of a Cholesky factor, in nodes by their place in the order of elimination.
/// Children come before their parent, and every subtree is contiguous.
struct Supernodes {
  std::vector<Index> first{0};      ///< place of each one's first node, and one past the last
  std::vector<Index> row_start{0};  ///< into `all_rows`
  std::vector<Index> all_rows{};
  std::vector<Index> of_place{};  ///< the supernode that holds each node

  [[nodiscard]] Index count() const { return static_cast<Index>(first.size()) - 1; }
  [[nodiscard]] Index width(Index s) const { return first[s + 1] - first[s]; }
  /// Ascending, its own nodes first.
  [[nodiscard]] std::span<const Index> rows(Index s) const {
    return {all_rows.data() + row_start[s], all_rows.data() + row_start[s + 1]};
  }
  [[nodiscard]] std::span<const Index> below(Index s) const { return rows(s).subspan(width(s)); }
  /// The rows under the diagonal in the column of one node.
  [[nodiscard]] std::span<const Index> under(Index place) const {
    return rows(of_place[place]).subspan(place - first[of_place[place]] + 1);
  }
  /// -1 for a root.
  [[nodiscard]] Index parent(Index s) const { return below(s).empty() ? -1 : of_place[below(s).front()]; }
};

/// All that a pattern alone decides about its factors. They have six rows for every node that has a
/// free one, with the identity on the fixed rows, so that the whole analysis is of the node graph.
struct Elimination {
  std::vector<Index> node_at{};
  std::vector<Index> place_of{};  ///< -1 for a node with no free row
  Supernodes supernodes{};        ///< with no stored zero block

  [[nodiscard]] Index places() const { return static_cast<Index>(node_at.size()); }
};

/// Orders the nodes for little fill. Does not use the team.
[[nodiscard]] Elimination analyse(const BlockPattern& pattern);

}  // namespace nacre

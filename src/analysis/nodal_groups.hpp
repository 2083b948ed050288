#pragma once

#include <vector>

#include "assembly/shell_mesh.hpp"

namespace nacre {

/// Sorts the corners at each node into groups that may be averaged: their elements continue each other across
/// edges, have the same section, and have axes within 20 degrees of each other, but for their senses.
struct NodalGroups {
  NodalGroups(const Model& model, const ShellMesh& mesh);

  /// The corners of a group that have the very same laminate and senses, so that their strains can be added.
  struct Share {
    const Laminate* section;
    double weight;  ///< of each corner in its group
    /// 1 or -1: direction 1 and the normal, against those of the group's element of the lowest label.
    std::int8_t first_sense, normal_sense;
    bool starts_group;
  };

  std::vector<Share> shares;
  std::vector<Index> node_shares;      ///< where each of the mesh's nodes starts, and the last one ends
  std::vector<Index> share_of_corner;  ///< as `ShellMesh::corner_nodes`; -1 where a triangle has no corner
};

}  // namespace nacre

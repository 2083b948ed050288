#pragma once

#include <vector>

#include "nacre/model/model.hpp"

namespace nacre {

/// A numbering in which neighbours in space are neighbours in memory, whatever the labels. A patch is a
/// compact run of elements that one thread works on; it owns the nodes that no earlier patch touches.
struct MeshOrder {
  explicit MeshOrder(const Model& model);

  [[nodiscard]] int patches() const { return static_cast<int>(patch_elements.size()) - 1; }

  std::vector<Index> model_element;  ///< of each element
  std::vector<Index> element_of;     ///< of each model element
  std::vector<Index> model_node;     ///< of each node; those that no element uses come last
  std::vector<Index> node_of;        ///< of each model node
  Index used_nodes = 0;
  /// Where each patch starts, and the last one ends. In a patch, elements of one type lie together.
  std::vector<Index> patch_elements, patch_nodes;
};

}  // namespace nacre

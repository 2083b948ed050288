#include "assembly/mesh_order.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "element/shell_kernels.hpp"

namespace nacre {
namespace {

struct Centre {
  Point position;
  Index element;
};

int longest_axis(std::span<const Centre> centres) {
  Point low = centres[0].position;
  Point high = low;
  for (const Centre& centre : centres) {
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], centre.position[k]);
      high[k] = std::max(high[k], centre.position[k]);
    }
  }
  return std::ranges::max({0, 1, 2}, {}, [&](int k) { return high[k] - low[k]; });
}

/// Recursive coordinate bisection, down to single batches. Appends the end of each patch.
void bisect(std::span<Centre> centres, Index patch_size, std::vector<Index>& patch_ends) {
  const auto size = static_cast<Index>(centres.size());
  if (size <= patch_size) {
    patch_ends.push_back(patch_ends.back() + size);
    patch_size = 0;
  }
  if (size <= batch_size) {
    std::ranges::sort(centres, {}, &Centre::element);
    return;
  }
  const int axis = longest_axis(centres);
  const Index half = (size + batch_size - 1) / batch_size / 2 * batch_size;
  std::ranges::nth_element(centres, centres.begin() + half, {}, [axis](const Centre& centre) {
    return std::tuple(centre.position[axis], centre.position[(axis + 1) % 3], centre.element);
  });
  bisect(centres.first(half), patch_size, patch_ends);
  bisect(centres.subspan(half), patch_size, patch_ends);
}

}  // namespace

MeshOrder::MeshOrder(const Model& model)
    : element_of(model.elements.size()), node_of(model.nodes.size(), -1), patch_elements{0}, patch_nodes{0} {
  const auto elements = static_cast<Index>(model.elements.size());
  std::vector<Centre> centres(elements);
  for (Index element = 0; element < elements; ++element) {
    centres[element].element = element;
    const std::span<const Index> corners = model.elements[element].corners();
    const auto count = static_cast<double>(corners.size());
    for (const Index node : corners) {
      for (int k = 0; k < 3; ++k) centres[element].position[k] += model.nodes[node].position[k] / count;
    }
  }
  // Enough patches to balance the threads, each small enough for its blocks to stay in cache.
  bisect(centres, std::clamp(elements / 32, 64, 400), patch_elements);

  const auto number = [&](Index node) {
    if (node_of[node] >= 0) return;
    node_of[node] = static_cast<Index>(model_node.size());
    model_node.push_back(node);
  };
  for (int patch = 0; patch < patches(); ++patch) {
    std::ranges::stable_sort(centres.begin() + patch_elements[patch],
                             centres.begin() + patch_elements[patch + 1], {},
                             [&](const Centre& centre) { return model.elements[centre.element].type; });
    for (Index element = patch_elements[patch]; element < patch_elements[patch + 1]; ++element) {
      model_element.push_back(centres[element].element);
      element_of[model_element.back()] = element;
      std::ranges::for_each(model.elements[model_element.back()].corners(), number);
    }
    patch_nodes.push_back(static_cast<Index>(model_node.size()));
  }
  used_nodes = patch_nodes.back();
  for (Index node = 0; node < std::ssize(model.nodes); ++node) number(node);
}

}  // namespace nacre

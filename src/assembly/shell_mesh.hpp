#pragma once

#include <span>
#include <vector>

#include "assembly/mesh_order.hpp"
#include "core/vector3.hpp"
#include "element/shell_kernels.hpp"
#include "linalg/layout.hpp"
#include "solve/failure.hpp"

namespace nacre {

/// In the model's units. A material without a density counts as massless.
struct MeshTotals {
  double area = 0;
  double mass = 0;
  Vector3 mass_moment{};  ///< about the origin
};

/// A valid model's reference state under one set of supports: renumbered, scaled by N1's length so that
/// a translation is u/ell and a force is ell F, and with its elements integrated.
class ShellMesh {
 public:
  ShellMesh(const Model& model, std::span<const Support> supports, Policy policy, Team& team,
            InstructionSet instruction_set = chosen_instruction_set());
  ShellMesh(const ShellMesh&) = delete;
  ShellMesh& operator=(const ShellMesh&) = delete;

  [[nodiscard]] const MeshOrder& order() const { return order_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const ShellKernels& kernels() const { return kernels_; }
  [[nodiscard]] double length_scale() const { return length_scale_; }
  [[nodiscard]] const MeshTotals& totals() const { return totals_; }
  /// N5: the first element whose reference state is not valid, or -1.
  [[nodiscard]] Index first_invalid_element() const { return first_invalid_element_; }
  /// N4: the element whose mass is worst, if it fails.
  [[nodiscard]] Status check_element_masses() const;

  /// Of each node, from the centroid of the nodes.
  [[nodiscard]] std::span<const Vector3> positions() const { return positions_; }
  /// Of each smooth node; zero at the others.
  [[nodiscard]] std::span<const Vector3> directors() const { return directors_; }
  /// At [element * corners + corner].
  [[nodiscard]] std::span<const Index> corner_nodes() const {
    return std::span(corner_nodes_).first(order_.model_element.size() * max_corners);
  }

  /// The scaled vector of nodal values. Translations are multiplied by ell to the given power: 1 for
  /// loads, -1 for motions.
  template <class Item>
  [[nodiscard]] Vector scaled_vector(const std::vector<Item>& items, double Item::*value, int power) const {
    Vector vector(layout_.rows());
    const double factor = std::pow(length_scale_, power);
    for (const Item& item : items) {
      vector[row_of(item.node, item.dof)] += item.*value * (item.dof < 3 ? factor : 1);
    }
    return vector;
  }
  [[nodiscard]] std::size_t row_of(Index model_node, int dof) const {
    return std::size_t{node_dofs} * order_.node_of[model_node] + dof;
  }

  /// Calls `work(batch, its first element, its count of real elements)` through a patch.
  template <class Work>
  void for_batches(int patch, const Work& work) {
    const Index end = order_.patch_elements[patch + 1];
    for (Index first = order_.patch_elements[patch]; first < end; first += batch_size) {
      const auto offset = static_cast<std::size_t>(first);
      const ShellBatch batch{&corner_nodes_[offset * max_corners],
                             &constants_[offset * kernels_.constants_size],
                             &magnitudes_[offset * kernels_.magnitudes_size]};
      work(batch, first, std::min(batch_size, end - first));
    }
  }

 private:
  void integrate(const Model& model, std::span<const Vector3> corner_directors, Policy policy);

  MeshOrder order_;
  Layout layout_;
  const ShellKernels& kernels_;
  double length_scale_;
  std::vector<Index> corner_nodes_;  ///< filled up to whole batches
  std::vector<Vector3> positions_, directors_;
  Vector constants_, magnitudes_;
  MeshTotals totals_;
  double worst_mass_rcond_ = 1;
  Index worst_mass_element_ = -1;
  Index first_invalid_element_ = -1;
};

}  // namespace nacre

#pragma once

#include <span>
#include <vector>

#include "assembly/element_sections.hpp"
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

/// What loads need of one element, in scaled units. Its points lie at Σ N_i (x_i + z d_i), with z measured
/// from the nodes. A density is scaled by ell⁵, and a mass by ell².
struct ShellBody {
  template <class T>
  using PerCorner = std::array<T, max_corners>;

  int corners = 0;
  PerCorner<Index> nodes{};                            ///< in the mesh's numbering
  PerCorner<Vector3> positions{};                      ///< relative to the first
  PerCorner<Vector3> directors{};                      ///< unit, on the element's positive side
  std::array<PerCorner<PerCorner<double>>, 3> mass{};  ///< C_k,ij = ∫ rho N_i N_j z^k dV, at [k][i][j]
  std::array<PerCorner<double>, 2> volume{};           ///< ∫ N_i z^k dV, at [k][i]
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

  /// Between steps, before a new system is made. Decides anew which elements have a drill term; the
  /// directors stay as they are.
  void set_free_rows(std::vector<FreeMask> free);

  [[nodiscard]] const ElementSections& sections() const;
  [[nodiscard]] ShellBody body_of(Index model_element) const;
  [[nodiscard]] bool is_damped() const;
  /// Calls `work(model_element, strains)` for each element of a patch, with strains in the model's units.
  /// Patches may be taken at the same time. Allocates nothing.
  template <class Work>
  void for_strains(int patch, const NodeArrays& nodes, const Work& work) const;

  /// Of the nodes that shells use, in the model's units.
  [[nodiscard]] Vector3 centroid() const;
  /// Of each node, from the centroid.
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

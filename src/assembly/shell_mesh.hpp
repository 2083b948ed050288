#pragma once

#include <span>
#include <utility>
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

/// What loads need of one element, in scaled units. Its points lie at Σ N_i (x_i + z d_i).
/// A density is scaled by ell⁵, and a mass by ell².
struct ShellBody : ShellMoments<double> {
  int corners = 0;
  std::array<Index, max_corners> nodes{};        ///< in the mesh's numbering
  std::array<Vector3, max_corners> positions{};  ///< relative to the first
  std::array<Vector3, max_corners> directors{};  ///< unit, on the element's positive side
};

/// A valid model's reference state: renumbered, scaled by N1's length so that
/// a translation is u/ell and a force is ell F, and with its elements integrated.
class ShellMesh {
 public:
  /// Consecutive elements of one type.
  struct Batch : ShellBatch {
    const ShellKernels* kernels = nullptr;
    Index first = 0;
    int count = 0;

    [[nodiscard]] std::span<const Index> nodes_of(int i) const {
      return {nodes + std::ptrdiff_t{i} * kernels->corners, static_cast<std::size_t>(kernels->corners)};
    }
  };

  /// The supports decide the directors, and the free rows until `set_free_rows`. Throws `ModelError` for an
  /// orientation or a given normal that does not suit an element.
  ShellMesh(const Model& model, std::span<const Support> supports, Policy policy, Team& team,
            InstructionSet instruction_set = chosen_instruction_set());
  ShellMesh(const ShellMesh&) = delete;
  ShellMesh& operator=(const ShellMesh&) = delete;

  [[nodiscard]] const MeshOrder& order() const { return order_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] double length_scale() const { return length_scale_; }
  [[nodiscard]] const MeshTotals& totals() const { return totals_; }
  /// N5: the first element whose reference state is not valid, or -1.
  [[nodiscard]] Index first_invalid_element() const { return first_invalid_element_; }
  /// N4: the element whose mass is worst, if it fails.
  [[nodiscard]] Status check_element_masses() const;

  /// Between steps, before a new system is made. Decides anew which elements have a drill term; the
  /// directors stay as they are.
  void set_free_rows(std::vector<FreeMask> free);

  [[nodiscard]] const ElementSections& sections() const { return sections_; }
  [[nodiscard]] ShellBody body_of(Index model_element) const;
  [[nodiscard]] bool is_damped() const { return is_damped_; }
  /// Calls `work(model_element, strains)` for each element of a patch, with strains in the model's units.
  /// Patches may be taken at the same time. Allocates nothing.
  template <class Work>
  void for_strains(int patch, const NodeArrays& nodes, const Work& work) const {
    alignas(64) std::array<ElementStrains<double>, batch_size> strains;
    for (const Batch& batch : batches(patch)) {
      batch.kernels->strains(batch, nodes, length_scale_, strains.data());
      for (int i = 0; i < batch.count; ++i)
        work(order_.model_element[batch.first + i], std::as_const(strains[i]));
    }
  }

  /// Of the nodes that shells use, in the model's units.
  [[nodiscard]] Vector3 centroid() const { return centroid_; }
  /// Of each node, from the centroid.
  [[nodiscard]] std::span<const Vector3> positions() const { return positions_; }
  /// Of each smooth node; zero at the others.
  [[nodiscard]] std::span<const Vector3> directors() const { return directors_; }
  /// At [element * max_corners + corner]. A triangle repeats its last node.
  [[nodiscard]] std::span<const Index> corner_nodes() const { return corner_nodes_; }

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

  [[nodiscard]] std::span<const Batch> batches(int patch) const {
    return {batches_.data() + patch_batches_[patch], batches_.data() + patch_batches_[patch + 1]};
  }

 private:
  [[nodiscard]] const ElasticSection<double>& section_of(Index element) const {
    return sections_.of(order_.model_element[element]).elastic();
  }
  void make_batches(const Model& model, InstructionSet instruction_set);
  void integrate(const Model& model, Policy policy);
  void set_drill(const Batch& batch) const;

  MeshOrder order_;
  Layout layout_;
  ElementSections sections_;
  double length_scale_;
  Vector3 centroid_{};
  std::vector<Index> corner_nodes_;
  std::vector<Vector3> positions_, directors_, corner_directors_;
  std::vector<double> drills_;  ///< kd of each element, unless its supports drop the term
  std::vector<Batch> batches_;
  std::vector<std::size_t> patch_batches_;  ///< where each patch starts, and the last one ends
  std::vector<Index> batch_nodes_;
  Vector constants_, magnitudes_, recoveries_;  ///< the couplings lie among the constants
  bool is_damped_ = false;
  MeshTotals totals_;
  double worst_mass_rcond_ = 1;
  Index worst_mass_element_ = -1;
  Index first_invalid_element_ = -1;
};

}  // namespace nacre

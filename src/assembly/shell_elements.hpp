#pragma once

#include <array>

#include "assembly/scatter.hpp"
#include "assembly/shell_mesh.hpp"
#include "linalg/block_matrix.hpp"

namespace nacre {

/// Runs the kernels over a mesh, and sums their records into nodes and blocks. Every output is overwritten
/// whole, with zeros where no shell reaches. No call allocates.
class ShellElements {
 public:
  /// The pattern may couple more nodes than the shells do.
  ShellElements(ShellMesh& mesh, const BlockPattern& pattern);
  ShellElements(const ShellElements&) = delete;
  ShellElements& operator=(const ShellElements&) = delete;

  /// Spatial forces and moments. Fails at the first element whose state is not valid (N5).
  [[nodiscard]] Status residual(const NodeArrays& nodes, std::span<double> sums);
  void tangent(const NodeArrays& nodes, const TangentWeights& weights, BlockMatrix& matrix);
  /// Keeps |K_e| for `scales`.
  void refresh_round(const NodeArrays& nodes);
  /// One record for each node, valid until the next call of either.
  [[nodiscard]] std::span<const CornerScales<double>> scales(const NodeArrays& nodes);
  [[nodiscard]] std::span<const CornerAudit<double>> audit(const NodeArrays& nodes);

 private:
  /// Adds up what `kernel(batch, patch, parts)` writes: a part for each corner (rank 1) or each pair (2).
  template <int rank, class Record, class Kernel>
  void assemble(Scatter<Record>& scatter, double* items, const Kernel& kernel);
  template <class Record, class Kernel>
  void assemble_nodes(Scatter<Record>& scatter, double* items, const Kernel& kernel);

  ShellMesh& mesh_;
  const Layout& layout_;
  ScatterPlan node_plan_, block_plan_;
  Scatter<CornerLoad<double>> load_scatter_;
  Scatter<CornerBlock<double>> block_scatter_;
  Scatter<CornerScales<double>> scale_scatter_;
  Scatter<CornerAudit<double>> audit_scatter_;
  Vector node_sums_;  ///< of `CornerScales` or `CornerAudit`
  std::vector<Status> patch_failures_;
};

}  // namespace nacre

#pragma once

#include <array>

#include "assembly/chart_changes.hpp"
#include "assembly/node_values.hpp"
#include "assembly/shell_elements.hpp"
#include "solve/system.hpp"

namespace nacre {

/// A node as users see it: in the model's units, with spatial rates and moments.
struct NodeResult {
  NodeValues<double> position, velocity, acceleration, reaction;
};

/// The equations of a mesh under the loads of a step, in the mesh's numbering and scaled variables.
/// A mesh serves one system at a time.
class ShellSystem final : public System {
 public:
  ShellSystem(ShellMesh& mesh, const Step& step);
  ShellSystem(const ShellSystem&) = delete;
  ShellSystem& operator=(const ShellSystem&) = delete;

  [[nodiscard]] const BlockPattern& pattern() const override { return pattern_; }
  [[nodiscard]] bool is_linear() const override { return nonlinear_ == 0; }
  [[nodiscard]] Status evaluate(const Trial& trial, std::span<double> residual) override;
  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override;
  void refresh_round() override;
  void measure(double null_tolerance, Scales& scales) override;
  [[nodiscard]] Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override;
  void commit() override { committed_work_ = trial_work_; }
  bool change_charts(MotionState& committed) override;
  void slide(std::span<const double> shift, std::span<double> position, std::span<double> velocity) override;
  [[nodiscard]] std::span<const NodeTurn> turns() override;
  void set_turn_origin() override;

  /// Of the last trial.
  [[nodiscard]] NodeResult result(Index node) const;
  [[nodiscard]] NodeArrays arrays() const;

 private:
  struct NodeAudit;

  /// A node's director as the equations see it; zero at a fold.
  [[nodiscard]] Vector3 director(Index node) const;
  /// The spatial force and moment of a node's supports.
  [[nodiscard]] NodeValues<double> reaction(Index node) const;
  void finish_scales(Index node, const CornerScales<double>& sum, double null_tolerance, Scales& scales);
  [[nodiscard]] PsiDerivatives differentiate_psi(Index node, CornerAudit<double> sum) const;
  void add_to_audit(Index node, const CornerAudit<double>& sum, const Scales& scales, NodeAudit& audit) const;

  ShellMesh& mesh_;
  const Layout& layout_;
  const NodeKernels& node_kernels_;
  double nonlinear_;
  Vector loads_;
  std::vector<Index> moment_nodes_;  ///< those that carry a moment
  BlockPattern pattern_;
  ShellElements elements_;

  Trial trial_;
  AlignedVector<NodeMotion<double>> motions_;
  AlignedVector<NodeChart<double>> charts_;
  AlignedVector<SpinDerivatives<double>> spin_derivatives_;
  AlignedVector<NullAxis<double>> null_axes_;
  Vector imbalance_;  ///< E in all rows, the fixed ones too
  Vector reach_;
  ChartChanges chart_changes_;
  double committed_work_ = 0, trial_work_ = 0;

  struct TurnOrigin {
    Mat3<double> translation, rotation;  ///< R₀ᵀ and R₀ᵀ J₀
  };
  std::vector<TurnOrigin> turn_origins_;
  std::vector<NodeTurn> turns_;
};

}  // namespace nacre

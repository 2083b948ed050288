#pragma once

#include <memory>

#include "assembly/carryover.hpp"
#include "assembly/node_values.hpp"
#include "assembly/shell_elements.hpp"
#include "assembly/unknowns.hpp"
#include "solve/system.hpp"

namespace nacre {

class Drives;
class Terms;

/// A node as users see it: in the model's units, with spatial rates and moments.
struct NodeResult {
  NodeValues<double> position, velocity, acceleration, reaction;
};

/// The state before the first step, with the model's initial velocities.
[[nodiscard]] Carryover initial_carryover(const ShellMesh& mesh, const Model& model);

/// The equations of a model in one of its steps, in the mesh's numbering and scaled variables. They begin at
/// step time 0. A mesh serves one system at a time.
class ShellSystem final : public System {
 public:
  ShellSystem(ShellMesh& mesh, const Model& model, const Step& step, Carryover before, Policy policy);
  /// Of the first step.
  ShellSystem(ShellMesh& mesh, const Model& model, Policy policy = Policy::standard);
  ShellSystem(const ShellSystem&) = delete;
  ShellSystem& operator=(const ShellSystem&) = delete;
  ~ShellSystem() override;

  [[nodiscard]] const BlockPattern& pattern() const override { return pattern_; }
  [[nodiscard]] bool is_linear() const override;
  [[nodiscard]] bool is_conservative() const override;
  [[nodiscard]] std::span<const MasslessRow> massless_rows() const override { return unknowns_.massless; }
  std::span<const DrivenRow> set_time(double time) override;
  [[nodiscard]] Status evaluate(const Trial& trial, std::span<double> residual) override;
  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override;
  void refresh_round() override;
  void measure(double null_tolerance, Scales& scales) override;
  [[nodiscard]] Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override;
  void massless_rates(int order, std::span<double> rates) override;
  void commit() override;
  bool change_charts(MotionState& committed) override;
  void slide(std::span<const double> shift, std::span<double> position, std::span<double> velocity) override;
  [[nodiscard]] std::span<const NodeTurn> turns() override;
  void set_turn_origin() override;

  /// Hands out, once, what the last step left, with the rates of the fixed rows taken away.
  [[nodiscard]] MotionState take_opening_state() { return std::move(opening_); }
  /// The step times, ascending, at which a load or a support changes its course.
  [[nodiscard]] std::vector<double> corners() const;
  /// The last trial must be the committed state at the end of the step.
  [[nodiscard]] Carryover hand_over(const MotionState& committed, double total_time) const;

  // Of the last trial.
  [[nodiscard]] NodeResult result(Index node) const;
  [[nodiscard]] NodeArrays arrays() const;
  /// The sum of the loads in the model's units, with their moment about the origin.
  [[nodiscard]] NodeValues<double> total_load() const;
  /// A change of the node's rows, as a translation in the model's units and a spatial spin.
  [[nodiscard]] NodeValues<double> spatial(Index node, const NodeValues<double>& change) const;

 private:
  struct NodeAudit;
  /// What the work of an increment is integrated from.
  struct Ledger {
    Vector loads;    ///< spatial, with the reactions of driven supports
    Vector damping;  ///< empty if there is none
    double work = 0, dissipation = 0;
  };

  /// A node's null director as the equations see it, or zero.
  [[nodiscard]] Vector3 director(Index node) const;
  /// Spatial.
  [[nodiscard]] NodeValues<double> reaction(Index node) const;
  void finish_scales(Index node, const CornerScales<double>& sum, double null_tolerance, Scales& scales);
  [[nodiscard]] PsiDerivatives differentiate_psi(Index node, CornerAudit<double> sum) const;
  /// Over the increment, by the trapezoidal rule, of a spatial force and moment.
  [[nodiscard]] double work_of(Index node, const NodeValues<double>& before,
                               const NodeValues<double>& now) const;
  /// Likewise, of ones that turn with the body.
  [[nodiscard]] double turning_work_of(Index node, const NodeValues<double>& before,
                                       const NodeValues<double>& now) const;
  void add_to_audit(Index node, const CornerAudit<double>& sum, const Scales& scales, NodeAudit& audit);

  ShellMesh& mesh_;
  Unknowns unknowns_;
  const Layout& layout_;
  const NodeKernels& node_kernels_;
  double nonlinear_;
  BlockPattern pattern_;
  ShellElements elements_;
  std::unique_ptr<Terms> terms_;
  std::unique_ptr<Drives> drives_;
  ChartChanges chart_changes_;
  MotionState opening_;
  Vector opening_totals_;

  Trial trial_;
  AlignedVector<NodeMotion<double>> motions_;
  AlignedVector<NodeChart<double>> charts_;
  AlignedVector<SpinDerivatives<double>> spin_derivatives_;
  AlignedVector<NullAxis<double>> null_axes_;
  Vector imbalance_;  ///< E in all rows, the fixed ones too
  Vector reach_;
  Ledger committed_ledger_, trial_ledger_;

  struct TurnOrigin {
    Mat3<double> translation, rotation;  ///< R₀ᵀ and R₀ᵀ J₀
  };
  std::vector<TurnOrigin> turn_origins_;
  std::vector<NodeTurn> turns_;
};

}  // namespace nacre

#pragma once

#include <vector>

#include "core/vector3.hpp"
#include "element/node_kernels.hpp"
#include "solve/system.hpp"

namespace nacre {

/// Where each node's chart begins. It lasts from step to step.
struct Charts {
  explicit Charts(Index nodes)
      : references(nodes, {{1, {}}, chart_limit, 0}), totals(nodes), past_angles(nodes), last_angles(nodes) {}

  AlignedVector<NodeReference<double>> references;
  std::vector<Vector3> totals;       ///< the whole rotation, on the last firm axis that it had
  std::vector<Vector3> past_angles;  ///< the sum of what changes of chart have taken from phi
  std::vector<Vector3> last_angles;  ///< that sum and phi, at the last commit
  bool in_use = false;
};

/// Makes rotation unlimited, by R = exp([phi]×) R_ref. When a node has turned by a radian, every node's
/// phi goes into its R_ref. That would change the support of a node with exactly one rotation fixed, so
/// its phi is wrapped instead, when it has passed pi.
class ChartChanges {
 public:
  ChartChanges(const Layout& layout, Charts charts, std::span<const FreeMask> driven, Policy policy);

  [[nodiscard]] const Charts& charts() const { return charts_; }
  /// Null while no node has turned far.
  [[nodiscard]] const NodeReference<double>* references() const {
    return charts_.in_use ? charts_.references.data() : nullptr;
  }
  /// The vector of the node's committed rotation, continued through any number of turns.
  [[nodiscard]] Vector3 total_rotation(Index node, const Quaternion<double>& rotation) const;

  /// At the start of a step, gives a fresh chart to each node with a rotation that is driven, or held off
  /// zero.
  void open(MotionState& state);
  /// Takes each committed state, with its nodes as the elements saw them. True if it changed a chart.
  bool follow(MotionState& state, std::span<const NodeMotion<double>> motions);

 private:
  [[nodiscard]] bool has_one_rotation_held(Index node) const;
  [[nodiscard]] bool wraps(Index node) const;
  /// Keeps the rates of the rows in `moving`.
  void change_chart(Index node, bool wrap, int moving, MotionState& state);

  const Layout& layout_;
  Charts charts_;
  std::span<const FreeMask> driven_;
};

}  // namespace nacre

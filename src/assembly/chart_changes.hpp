#pragma once

#include <vector>

#include "core/vector3.hpp"
#include "element/node_kernels.hpp"
#include "solve/system.hpp"

namespace nacre {

/// Makes rotation unlimited, by R = exp([phi]×) R_ref. When a node has turned by a radian, every node's
/// phi goes into its R_ref. That would change the support of a node with exactly one rotation fixed, so
/// its phi is wrapped instead, when it has passed pi.
class ChartChanges {
 public:
  explicit ChartChanges(const Layout& layout);

  /// Null while no node has turned far.
  [[nodiscard]] const NodeReference<double>* references() const {
    return in_use_ ? references_.data() : nullptr;
  }
  /// The vector of the node's committed rotation, continued through any number of turns.
  [[nodiscard]] Vector3 total_rotation(Index node, const Quaternion<double>& rotation) const;

  /// Takes each committed state, with its nodes as the elements saw them. True if it changed a chart.
  bool follow(MotionState& state, std::span<const NodeMotion<double>> motions,
              std::span<const NodeChart<double>> charts);

 private:
  [[nodiscard]] bool wraps(Index node) const;
  void change_chart(Index node, const NodeMotion<double>& motion, const Jacobian<double>& chart,
                    MotionState& state);

  const Layout& layout_;
  AlignedVector<NodeReference<double>> references_;
  std::vector<Vector3> totals_;  ///< when each last had a firm axis
  bool in_use_ = false;
};

}  // namespace nacre

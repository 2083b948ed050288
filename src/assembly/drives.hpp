#pragma once

#include <optional>
#include <vector>

#include "assembly/carryover.hpp"
#include "assembly/shell_mesh.hpp"
#include "assembly/timeline.hpp"

namespace nacre {

/// The supports of a step that move.
class Drives {
 public:
  Drives(const ShellMesh& mesh, const Model& model, const Step& step, const Carryover& before);

  /// Of each node. Under nonlinear geometry, a node whose rotations are all held has all three or none.
  [[nodiscard]] std::span<const FreeMask> masks() const { return masks_; }
  /// Takes the state at the start, in which each driven rotation has a fresh chart.
  void open(const MotionState& state);
  std::span<const DrivenRow> set_time(double time);
  /// Follows a change of charts at the time last set.
  void follow_charts(const MotionState& committed);

  void add_corners(std::vector<double>& times) const;
  /// Enters the totals at the time last set.
  void record_totals(Vector& totals) const;

 private:
  struct Drive {
    std::size_t row = 0;
    Support::Kind kind{};
    double from = 0, to = 0;  ///< of the ramp; `to` multiplies a curve
    Index curve = -1;
    double opening_total = 0, opening_velocity = 0;
    double origin = 0;  ///< the row is this plus the change since the start
    double total = 0;
  };

  [[nodiscard]] Course total_at(const Drive& drive, double time) const;
  /// Puts three rows that make up a whole rotation into the node's chart.
  void compose_rotation(std::size_t first);

  double duration_;
  bool is_nonlinear_;
  std::vector<StepCurve> curves_;
  std::vector<Drive> drives_;  ///< ascending by row
  std::vector<DrivenRow> rows_;
  std::vector<std::size_t> whole_rotations_;  ///< the first drive of each
  std::vector<FreeMask> masks_;
};

}  // namespace nacre

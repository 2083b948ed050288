#pragma once

#include "solve/workspace.hpp"

namespace nacre {

/// Gives the rows that only springs and dashpots reach the values of a consistent start: E and its time
/// derivatives vanish there. Each call takes the workspace at `state`, and leaves it so, with another matrix.
class MasslessRows {
 public:
  MasslessRows(Workspace& work, MotionState& state) : work_(work), state_(state) {}

  [[nodiscard]] Status settle_positions_and_velocities();
  /// Needs the accelerations of the other rows.
  [[nodiscard]] Status settle_accelerations();

 private:
  /// Makes the derivative of E of this order vanish in the rows with a dashpot, or in those without.
  [[nodiscard]] Status settle(int order, bool damped);
  /// Leaves the identity in every other row and column.
  void isolate(std::span<const FreeMask> rows);

  Workspace& work_;
  MotionState& state_;
};

}  // namespace nacre

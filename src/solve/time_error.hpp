#pragma once

#include "solve/hht.hpp"
#include "solve/workspace.hpp"

namespace nacre {

/// Measures the time error of a converged dynamic trial, and leaves the workspace at that trial again.
/// Both measures are of the translations alone, since the drill's acceleration has no inertia behind it.
class TimeError {
 public:
  TimeError(Workspace& work, const HhtTrial& trial);

  /// The local error h² (beta - 1/6) (a - a_n) of Zienkiewicz and Xie (1991), passed through K_eff⁻¹ M, so
  /// that a mode which the increment does not resolve counts with its amplitude and not with its
  /// acceleration.
  [[nodiscard]] double displacement(const MotionState& committed);
  /// The largest force out of balance halfway to `time`, on the cubic through the two states.
  [[nodiscard]] double half_increment_force(const MotionState& committed, double time);

 private:
  void restore();

  Workspace& work_;
  const HhtTrial& trial_;
  MotionState probe_;
};

}  // namespace nacre

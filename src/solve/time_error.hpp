#pragma once

#include "solve/hht.hpp"
#include "solve/workspace.hpp"

namespace nacre {

/// The largest translation since the start of the step.
struct Travel {
  double whole = 0;
  double relative = 0;  ///< less the mean of all that moves
};

/// Measures the time error of a converged dynamic trial, and leaves the workspace at that trial again.
/// Every measure is of the translations alone, since the drill's acceleration has no inertia behind it.
class TimeError {
 public:
  TimeError(Workspace& work, const HhtTrial& trial);

  void set_origin(std::span<const double> position) { origin_.assign(position.begin(), position.end()); }
  [[nodiscard]] Travel travel() const;
  /// The local error h² (beta - 1/6) (a - a_n) of Zienkiewicz and Xie (1991), passed through K_eff⁻¹ M, so
  /// that a mode which the increment does not resolve counts with its amplitude and not with its
  /// acceleration. If `relative`, the mean of a - a_n is left out.
  [[nodiscard]] double displacement(const MotionState& committed, bool relative);
  /// The largest force out of balance halfway to `time`, on the cubic through the two states.
  [[nodiscard]] double half_increment_force(const MotionState& committed, double time);

 private:
  /// Calls `work(row, axis)` for each translation that is free or has been driven.
  template <class Work>
  void for_moving_rows(const Work& work) const;
  [[nodiscard]] Point mean_difference(std::span<const double> a, std::span<const double> b) const;
  void restore();

  Workspace& work_;
  const HhtTrial& trial_;
  Vector origin_;
  MotionState probe_;
};

}  // namespace nacre

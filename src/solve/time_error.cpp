#include "solve/time_error.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace nacre {

TimeError::TimeError(Workspace& work, const HhtTrial& trial)
    : work_(work), trial_(trial), probe_(work.layout.rows()) {}

void TimeError::restore() {
  std::ignore = work_.evaluate(trial_.trial());  // it has passed before
}

double TimeError::displacement(const MotionState& committed) {
  if (!work_.solver.has_factor()) return 0;  // no correction was ever needed
  Trial lagging = trial_.trial();
  for (std::size_t row = 0; row < probe_.acceleration.size(); ++row) {
    const bool counts =
        row % node_dofs < channel_dofs &&
        work_.layout.is_free(static_cast<Index>(row / node_dofs), static_cast<int>(row % node_dofs));
    probe_.acceleration[row] = counts ? committed.acceleration[row] : lagging.acceleration[row];
  }
  lagging.acceleration = probe_.acceleration;
  // E is zero at the trial, so this leaves M (a_n - a).
  double error = std::numeric_limits<double>::infinity();
  if (!work_.evaluate(lagging)) {
    const auto lap = work_.times.linear_algebra.start();
    work_.solver.precondition(work_.residual, probe_.position);
    const HhtScheme& scheme = trial_.scheme();
    error = channel_norms(work_.layout, probe_.position)[0] * (scheme.beta - 1.0 / 6) /
            ((1 + scheme.alpha) * scheme.beta);
  }
  restore();
  return error;
}

double TimeError::half_increment_force(const MotionState& committed, double time) {
  const Trial end = trial_.trial();
  const double h = trial_.size();
  for (std::size_t row = 0; row < probe_.position.size(); ++row) {
    const double change = trial_.increment()[row];
    const double v0 = committed.velocity[row];
    const double v1 = end.velocity[row];
    probe_.position[row] = committed.position[row] + change / 2 + h * (v0 - v1) / 8;
    probe_.velocity[row] = 1.5 * change / h - (v0 + v1) / 4;
    probe_.acceleration[row] = (committed.acceleration[row] + end.acceleration[row]) / 2;
  }
  drive(work_.system.set_time(time - h / 2), probe_);
  const Status invalid =
      work_.evaluate({probe_.position, probe_.velocity, probe_.acceleration, committed.position});
  const double force = invalid ? std::numeric_limits<double>::infinity() : work_.residual_norms[0];
  work_.system.set_time(time);
  restore();
  return force;
}

}  // namespace nacre

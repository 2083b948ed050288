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

template <class Work>
void TimeError::for_moving_rows(const Work& work) const {
  const std::span<const double> position = trial_.trial().position;
  for (Index node = 0; node < work_.layout.nodes(); ++node) {
    for (int axis = 0; axis < channel_dofs; ++axis) {
      const std::size_t row = std::size_t{node_dofs} * node + axis;
      if (work_.layout.is_free(node, axis) || position[row] != origin_[row]) work(row, axis);
    }
  }
}

Point TimeError::mean_difference(std::span<const double> a, std::span<const double> b) const {
  Point mean{};
  Point count{};
  for_moving_rows([&](std::size_t row, int axis) {
    mean[axis] += a[row] - b[row];
    count[axis] += 1;
  });
  for (int axis = 0; axis < channel_dofs; ++axis) mean[axis] /= std::max(count[axis], 1.0);
  return mean;
}

Travel TimeError::travel() const {
  const std::span<const double> position = trial_.trial().position;
  const Point mean = mean_difference(position, origin_);
  Travel most;
  for_moving_rows([&](std::size_t row, int axis) {
    most.whole = std::max(most.whole, std::abs(position[row] - origin_[row]));
    most.relative = std::max(most.relative, std::abs(position[row] - origin_[row] - mean[axis]));
  });
  return most;
}

double TimeError::displacement(const MotionState& committed, bool relative) {
  if (!work_.solver.has_factor()) return 0;  // no correction was ever needed
  Trial lagging = trial_.trial();
  const Point mean = relative ? mean_difference(lagging.acceleration, committed.acceleration) : Point{};
  std::ranges::copy(lagging.acceleration, probe_.acceleration.begin());
  for_moving_rows([&](std::size_t row, int axis) {
    probe_.acceleration[row] = committed.acceleration[row] + mean[axis];
  });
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

#pragma once

#include <memory>
#include <vector>

#include "nacre/model/loads.hpp"

namespace nacre {

/// A function of time at one instant.
struct Course {
  double value = 0, rate = 0, second_rate = 0;
};

/// A valid amplitude, as a function of its own time. Calls do not allocate, and take O(log points).
class AmplitudeCurve {
 public:
  /// `rounded` applies the smoothing of a table.
  AmplitudeCurve(const Amplitude& amplitude, bool rounded);

  /// At a corner, the rates are those after it if `opening`, and those before it otherwise.
  [[nodiscard]] Course at(double time, bool opening) const;
  /// The motion from rest at `from` that has the curve as its acceleration: `rate` is the curve's integral up
  /// to `time`, and `value` the integral of that.
  [[nodiscard]] Course integrated(double from, double time) const;
  /// The times, ascending, at which the curve changes its formula.
  [[nodiscard]] const std::vector<double>& corners() const;
};

}  // namespace nacre

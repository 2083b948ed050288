#pragma once

#include <vector>

namespace nacre {

/// The times of a step whose increments the solver chooses.
struct TimeLimits {
  double period = 0, first = 0, smallest = 0, largest = 0;
  std::vector<double> corners{};  ///< ascending times to land on
  double mark_interval = 0;       ///< if positive, its multiples are landed on too
};

/// Cuts the time up to the next corner into equal increments, no longer than a wanted size. A size is kept to
/// the bit while it serves, so that its factor is too.
class IncrementSizes {
 public:
  /// An increment is at most `growth` times the last.
  IncrementSizes(TimeLimits limits, double growth);

  struct Next {
    double h, time;
  };

  [[nodiscard]] const TimeLimits& limits() const { return limits_; }
  [[nodiscard]] Next next() const;
  void accept(const Next& taken) { last_ = taken; }
  /// Within the limits.
  void want(double h);
  [[nodiscard]] double wanted() const { return wanted_; }
  [[nodiscard]] bool can_cut(double h) const;

 private:
  [[nodiscard]] double next_corner() const;

  TimeLimits limits_;
  double growth_;
  double wanted_ = 0;
  Next last_{};
};

}  // namespace nacre

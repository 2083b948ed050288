#include "solve/increment_sizes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nacre {
namespace {

/// Times and sizes that differ by this share of an increment are the same.
constexpr double rounding = 1e-9;

}  // namespace

IncrementSizes::IncrementSizes(TimeLimits limits, double growth)
    : limits_(std::move(limits)), growth_(growth) {
  want(limits_.first);
}

void IncrementSizes::want(double h) {
  wanted_ = std::min(std::max(h, limits_.smallest), limits_.largest);
}

bool IncrementSizes::can_cut(double h) const {
  return h > limits_.smallest * (1 + rounding);
}

/// Corners are kept however close they lie, since a pulse may be between them. But one that is next to a mark
/// or to the end, as typed with six digits, gives way.
double IncrementSizes::next_corner() const {
  const auto corner = std::ranges::upper_bound(limits_.corners, last_.time + 1e-12 * limits_.period);
  double time = corner == limits_.corners.end() ? limits_.period : *corner;
  if (const double interval = limits_.mark_interval; interval > 0) {
    const double mark = (std::floor(last_.time / interval + 1e-6) + 1) * interval;
    if (mark < time + 1e-6 * interval) time = mark;
  }
  return time < limits_.period * (1 - 1e-6) ? time : limits_.period;
}

IncrementSizes::Next IncrementSizes::next() const {
  const double corner = next_corner();
  const double left = corner - last_.time;
  const double longest = last_.h > 0 ? std::min(wanted_, growth_ * last_.h) : wanted_;
  const double count = std::max(1.0, std::ceil(left / longest - 1e-6));
  double h = left / count;
  if (std::abs(h - last_.h) <= rounding * h) h = last_.h;
  return {h, count == 1 ? corner : corner - (count - 1) * (left / count)};
}

}  // namespace nacre

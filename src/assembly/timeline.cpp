#include "assembly/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nacre {

double duration_of(const Step& step) {
  if (step.procedure == Procedure::frequency) return 0;
  return step.automatic ? step.period : step.time_after(step.increment_count());
}

void StepCurve::add_corners(double duration, std::vector<double>& times) const {
  for (const double corner : curve_.corners()) times.push_back(corner - shift_);

  const auto divide = [&](double from, double to, double spacing) {
    constexpr double most = 1e6;
    spacing = std::max(spacing, duration / most);
    const auto first = static_cast<std::int64_t>(std::max(0.0, (shift_ - from) / spacing)) + 1;
    for (std::int64_t k = first;; ++k) {
      const double time = from + static_cast<double>(k) * spacing;
      if (!(time < std::min(to - spacing / 2, shift_ + duration))) break;
      times.push_back(time - shift_);
    }
  };
  // Where a curve may jump, a brief increment takes it across.
  const auto begin_and_divide = [&](double from, double to, double spacing) {
    if (from > shift_) times.push_back(from + 1e-3 * spacing - shift_);
    divide(from, to, spacing);
  };
  const Amplitude& given = *amplitude_;
  if (given.shape == Amplitude::Shape::periodic && given.circular_frequency != 0 && !given.points.empty()) {
    const double highest = std::abs(given.circular_frequency) * static_cast<double>(given.points.size());
    begin_and_divide(given.start, HUGE_VAL, 2 * std::numbers::pi / highest / 16);
  }
  if (given.shape == Amplitude::Shape::decay)
    begin_and_divide(given.start, given.start + 5 * given.decay_time, given.decay_time / 2);
  for (std::size_t i = 1; given.shape == Amplitude::Shape::smooth_step && i < given.points.size(); ++i) {
    const double from = given.points[i - 1][0];
    if (given.points[i][1] != given.points[i - 1][1])
      divide(from, given.points[i][0], (given.points[i][0] - from) / 8);
  }
}

Timeline::Timeline(const Model& model, const Step& step, double step_start)
    : model_(model),
      start_(step_start),
      duration_(duration_of(step)),
      shape_of_(model.amplitudes.size()),
      shapes_(1) {}

Magnitude Timeline::add(double magnitude, const Variation& variation) {
  if (!variation.amplitude) {
    const double from = variation.ramp_from.value_or(magnitude);
    return {from, magnitude - from};
  }
  Index& shape = shape_of_[*variation.amplitude];
  if (shape == 0) {
    shape = static_cast<Index>(shapes_.size());
    shapes_.emplace_back();
    curves_.emplace_back(model_.amplitudes[*variation.amplitude], false, start_);
  }
  return {0, magnitude, shape};
}

void Timeline::set_time(double time) {
  if (duration_ > 0) shapes_[0] = {time / duration_, 1 / duration_, 0};
  for (std::size_t i = 0; i < curves_.size(); ++i) shapes_[i + 1] = curves_[i].at(time);
}

void Timeline::add_corners(std::vector<double>& times) const {
  for (const StepCurve& curve : curves_) curve.add_corners(duration_, times);
}

}  // namespace nacre

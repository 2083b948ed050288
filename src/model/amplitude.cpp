#include "model/amplitude.hpp"

#include <algorithm>
#include <cmath>

namespace nacre {
namespace {

/// What a periodic or decaying amplitude adds to its offset, at x after its start.
Course excess(const Amplitude& amplitude, double x) {
  if (amplitude.shape == Amplitude::Shape::decay) {
    const double tau = amplitude.decay_time;
    const double value = amplitude.height * std::exp(-x / tau);
    return {value, -value / tau, value / tau / tau};
  }
  Course sum;
  double n = 0;
  for (const auto& [a, b] : amplitude.points) {
    const double w = ++n * amplitude.circular_frequency;
    const double cosine = std::cos(w * x), sine = std::sin(w * x);
    sum.value += a * cosine + b * sine;
    sum.rate += w * (b * cosine - a * sine);
    sum.second_rate -= w * w * (a * cosine + b * sine);
  }
  return sum;
}

/// The second and first integrals of `excess` from 0 to x, as `value` and `rate`.
Course integrated_excess(const Amplitude& amplitude, double x) {
  if (amplitude.shape == Amplitude::Shape::decay) {
    const double tau = amplitude.decay_time;
    const double first = -amplitude.height * tau * std::expm1(-x / tau);
    return {.value = tau * (amplitude.height * x - first), .rate = first};
  }
  Course sum;
  double n = 0;
  for (const auto& [a, b] : amplitude.points) {
    const double w = ++n * amplitude.circular_frequency;
    const double sine = std::sin(w * x), versine = 2 * std::pow(std::sin(w * x / 2), 2);
    sum.rate += (a * sine + b * versine) / w;
    sum.value += (a * versine + b * (w * x - sine)) / w / w;
  }
  return sum;
}

}  // namespace

Course AmplitudeCurve::Piece::at(double time) const {
  const double s = (time - start) / width;
  Course sum;
  for (std::size_t k = coefficients.size(); k-- > 0;) {
    sum = {sum.value * s + coefficients[k], sum.rate * s + sum.value, sum.second_rate * s + 2 * sum.rate};
  }
  return {sum.value, sum.rate / width, sum.second_rate / width / width};
}

Course AmplitudeCurve::Piece::integrated(double time) const {
  const double x = time - start, s = x / width;
  double first = 0, second = 0;
  for (int k = 5; k >= 0; --k) {
    first = first * s + coefficients[k] / (k + 1);
    second = second * s + coefficients[k] / ((k + 1) * (k + 2));
  }
  return {.value = second_integral + x * (integral + x * second), .rate = integral + x * first};
}

AmplitudeCurve::AmplitudeCurve(const Amplitude& amplitude, bool rounded) : amplitude_(amplitude) {
  if (amplitude.shape == Amplitude::Shape::periodic || amplitude.shape == Amplitude::Shape::decay) {
    corners_ = {amplitude.start};
    return;
  }
  const auto& points = amplitude.points;
  pieces_.push_back({.start = points.front()[0], .coefficients = {points.front()[1]}});
  if (amplitude.shape == Amplitude::Shape::tabular) {
    join_points(rounded ? amplitude.smoothing : 0);
  } else {
    for (std::size_t i = 1; i < points.size(); ++i) {
      const double rise = points[i][1] - points[i - 1][1];
      append(points[i - 1][0], points[i][0], {points[i - 1][1], 0, 0, 10 * rise, -15 * rise, 6 * rise});
    }
  }
  append(points.back()[0], HUGE_VAL, {points.back()[1]});
}

void AmplitudeCurve::join_points(double smoothing) {
  const auto& points = amplitude_.points;
  const auto width = [&](std::size_t i) { return points[i][0] - points[i - 1][0]; };
  const auto slope = [&](std::size_t i) { return (points[i][1] - points[i - 1][1]) / width(i); };
  auto [time, value] = points.front();
  for (std::size_t i = 1; i < points.size(); ++i) {
    // A line up to `reach` before point i, then the parabola that meets both lines with their slopes.
    const double reach = i + 1 < points.size() ? smoothing * std::min(width(i), width(i + 1)) : 0;
    const double line_end = points[i][0] - reach, end_value = points[i][1] - slope(i) * reach;
    if (line_end - time > 1e-9 * width(i)) {
      append(time, line_end, {value, end_value - value});
      time = line_end;
    }
    value = end_value;
    if (!(points[i][0] + reach > time)) continue;
    append(time, points[i][0] + reach, {value, 2 * reach * slope(i), reach * (slope(i + 1) - slope(i))});
    time = points[i][0] + reach;
    value = points[i][1] + slope(i + 1) * reach;
  }
}

void AmplitudeCurve::append(double start, double end, const std::array<double, 6>& coefficients) {
  const Course reached = pieces_.back().integrated(start);
  pieces_.push_back({start, end - start, coefficients, reached.rate, reached.value});
  corners_.push_back(start);
}

std::size_t AmplitudeCurve::rank(double time, bool opening) const {
  const auto next =
      opening ? std::ranges::upper_bound(corners_, time) : std::ranges::lower_bound(corners_, time);
  return static_cast<std::size_t>(next - corners_.begin());
}

Course AmplitudeCurve::at(double time, bool opening) const {
  const std::size_t piece = rank(time, opening);
  if (!pieces_.empty()) return pieces_[piece].at(time);
  Course course = piece == 0 ? Course{} : excess(amplitude_, time - amplitude_.start);
  course.value += amplitude_.offset;
  return course;
}

Course AmplitudeCurve::primitive(double time) const {
  if (!pieces_.empty()) return pieces_[rank(time, true)].integrated(time);
  const double x = time - amplitude_.start;
  const Course sum = x > 0 ? integrated_excess(amplitude_, x) : Course{};
  return {.value = sum.value + amplitude_.offset * x * x / 2, .rate = sum.rate + amplitude_.offset * x};
}

Course AmplitudeCurve::integrated(double from, double time) const {
  const Course first = primitive(from), last = primitive(time);
  return {last.value - first.value - first.rate * (time - from), last.rate - first.rate,
          at(time, time <= from).value};
}

}  // namespace nacre

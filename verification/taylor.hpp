#pragma once

#include <cmath>

namespace nacre::verification {

/// A function of one variable at a point: its value and its first two derivatives.
struct Taylor {
  constexpr Taylor(double f = 0, double df = 0, double ddf = 0) : value(f), first(df), second(ddf) {}

  /// g(this), from g, g' and g'' at `value`.
  [[nodiscard]] Taylor inside(double g, double dg, double ddg) const {
    return {g, dg * first, dg * second + ddg * first * first};
  }

  double value, first, second;
};

inline Taylor operator+(const Taylor& a, const Taylor& b) {
  return {a.value + b.value, a.first + b.first, a.second + b.second};
}

inline Taylor operator-(const Taylor& a) {
  return {-a.value, -a.first, -a.second};
}

inline Taylor operator-(const Taylor& a, const Taylor& b) {
  return a + -b;
}

inline Taylor operator*(const Taylor& a, const Taylor& b) {
  return {a.value * b.value, a.first * b.value + a.value * b.first,
          a.second * b.value + 2 * a.first * b.first + a.value * b.second};
}

inline Taylor operator/(const Taylor& a, const Taylor& b) {
  const double inverse = 1 / b.value;
  return a * b.inside(inverse, -inverse * inverse, 2 * inverse * inverse * inverse);
}

inline Taylor sin(const Taylor& a) {
  return a.inside(std::sin(a.value), std::cos(a.value), -std::sin(a.value));
}

inline Taylor cos(const Taylor& a) {
  return a.inside(std::cos(a.value), -std::sin(a.value), -std::cos(a.value));
}

inline Taylor sqrt(const Taylor& a) {
  const double root = std::sqrt(a.value);
  return a.inside(root, 0.5 / root, -0.25 / (root * a.value));
}

inline Taylor atan(const Taylor& a) {
  const double slope = 1 / (1 + a.value * a.value);
  return a.inside(std::atan(a.value), slope, -2 * a.value * slope * slope);
}

}  // namespace nacre::verification

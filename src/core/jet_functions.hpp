#pragma once

#include <cmath>

#include "core/jet.hpp"

// What formulas outside the kernels need, to hold for doubles and for jets of them alike.

namespace nacre {

template <class Real>
NACRE_INLINE Jet<Real> operator/(const Jet<Real>& a, const Jet<Real>& b) {
  const Real quotient = a.value / b.value;
  return {quotient, (a.slope - quotient * b.slope) / b.value};
}

NACRE_INLINE double root(double a) {
  return std::sqrt(a);
}

template <class Real>
NACRE_INLINE Jet<Real> root(const Jet<Real>& a) {
  const Real value = root(a.value);
  return {value, 0.5 * (a.slope / value)};
}

NACRE_INLINE double plain_value(double a) {
  return a;
}

template <class Real>
NACRE_INLINE double plain_value(const Jet<Real>& a) {
  return plain_value(a.value);
}

/// A constant.
template <class Real>
NACRE_INLINE Vec3<Real> lift(const Vec3<double>& a) {
  return {Real{} + a.x, Real{} + a.y, Real{} + a.z};
}

template <class Real>
NACRE_INLINE Vec3<Real> value_of(const Vec3<Jet<Real>>& a) {
  return {a.x.value, a.y.value, a.z.value};
}

}  // namespace nacre

#pragma once

#include "core/tensor.hpp"

namespace nacre {

/// A number with its derivative along one direction. Jets nest, for higher derivatives.
template <class Real>
struct Jet {
  Real value, slope;
};

template <class Real>
NACRE_INLINE Jet<Real> operator+(const Jet<Real>& a, const Jet<Real>& b) {
  return {a.value + b.value, a.slope + b.slope};
}

template <class Real>
NACRE_INLINE Jet<Real> operator+(const Jet<Real>& a, double b) {
  return {a.value + b, a.slope};
}

template <class Real>
NACRE_INLINE Jet<Real> operator-(const Jet<Real>& a, const Jet<Real>& b) {
  return {a.value - b.value, a.slope - b.slope};
}

template <class Real>
NACRE_INLINE Jet<Real> operator*(const Jet<Real>& a, const Jet<Real>& b) {
  return {a.value * b.value, a.slope * b.value + a.value * b.slope};
}

template <class Real>
NACRE_INLINE Jet<Real> operator*(double a, const Jet<Real>& b) {
  return {a * b.value, a * b.slope};
}

template <class Real>
NACRE_INLINE Vec3<Jet<Real>> moving(const Vec3<Real>& value, const Vec3<Real>& slope) {
  return {{value.x, slope.x}, {value.y, slope.y}, {value.z, slope.z}};
}

template <class Real>
NACRE_INLINE Vec3<Real> slope_of(const Vec3<Jet<Real>>& a) {
  return {a.x.slope, a.y.slope, a.z.slope};
}

}  // namespace nacre

#pragma once

#include <array>

// Small tensors over any number type: double, a SIMD pack or a jet. All is forced inline, so that
// no copy compiled for one instruction set can be linked into code for another.
#define NACRE_INLINE [[gnu::always_inline]] inline

namespace nacre {

template <class Real>
struct Vec3 {
  Real x, y, z;
};

/// Three columns.
template <class Real>
using Mat3 = std::array<Vec3<Real>, 3>;

template <class Real>
NACRE_INLINE Real magnitude(const Real& a) {
  return a > -a ? a : -a;
}

template <class Real>
NACRE_INLINE Real lesser(const Real& a, const Real& b) {
  return a < b ? a : b;
}

template <class Real>
NACRE_INLINE Real greater(const Real& a, const Real& b) {
  return a > b ? a : b;
}

template <class Real>
NACRE_INLINE Vec3<Real> magnitude(const Vec3<Real>& a) {
  return {magnitude(a.x), magnitude(a.y), magnitude(a.z)};
}

template <class Real>
NACRE_INLINE Vec3<Real> operator+(const Vec3<Real>& a, const Vec3<Real>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class Real>
NACRE_INLINE Vec3<Real> operator-(const Vec3<Real>& a, const Vec3<Real>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class Real, class Scalar>
NACRE_INLINE Vec3<Real> operator*(const Scalar& factor, const Vec3<Real>& a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}

template <class Real>
NACRE_INLINE void operator+=(Vec3<Real>& a, const Vec3<Real>& b) {
  a = a + b;
}

template <class Real>
NACRE_INLINE void operator-=(Vec3<Real>& a, const Vec3<Real>& b) {
  a = a - b;
}

template <class Real>
NACRE_INLINE Real dot(const Vec3<Real>& a, const Vec3<Real>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class Real>
NACRE_INLINE Vec3<Real> cross(const Vec3<Real>& a, const Vec3<Real>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The k-th global axis.
template <class Real>
NACRE_INLINE Vec3<Real> axis(int k) {
  return {Real{} + (k == 0 ? 1.0 : 0.0), Real{} + (k == 1 ? 1.0 : 0.0), Real{} + (k == 2 ? 1.0 : 0.0)};
}

/// A v
template <class Real>
NACRE_INLINE Vec3<Real> times(const Mat3<Real>& a, const Vec3<Real>& v) {
  return v.x * a[0] + v.y * a[1] + v.z * a[2];
}

/// Aᵀ v
template <class Real>
NACRE_INLINE Vec3<Real> transposed_times(const Mat3<Real>& a, const Vec3<Real>& v) {
  return {dot(a[0], v), dot(a[1], v), dot(a[2], v)};
}

template <class Real>
NACRE_INLINE Mat3<Real> transposed(const Mat3<Real>& a) {
  return {{{a[0].x, a[1].x, a[2].x}, {a[0].y, a[1].y, a[2].y}, {a[0].z, a[1].z, a[2].z}}};
}

template <class Real>
NACRE_INLINE Mat3<Real> magnitude(const Mat3<Real>& a) {
  return {magnitude(a[0]), magnitude(a[1]), magnitude(a[2])};
}

/// The matrix whose k-th column is `column(k)`.
template <class Column>
NACRE_INLINE auto by_columns(const Column& column) {
  return std::array{column(0), column(1), column(2)};
}

}  // namespace nacre

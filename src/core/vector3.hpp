#pragma once

#include <cmath>

#include "core/tensor.hpp"
#include "nacre/core/types.hpp"

// Vec3 of doubles, for code outside the kernels.

namespace nacre {

using Vector3 = Vec3<double>;

inline Vector3 read3(const double* values) {
  return {values[0], values[1], values[2]};
}

inline void write3(const Vector3& a, double* values) {
  values[0] = a.x;
  values[1] = a.y;
  values[2] = a.z;
}

inline Vector3 to_vector(const Point& point) {
  return read3(point.data());
}

inline Point to_point(const Vector3& a) {
  return {a.x, a.y, a.z};
}

/// The 2-norm. Where a square would overflow or underflow, the sum is scaled.
inline double length(const Vector3& a) {
  const double square = dot(a, a);
  return square > 1e-280 && square < 1e280 ? std::sqrt(square) : std::hypot(a.x, a.y, a.z);
}

inline Vector3 normalised(const Vector3& a) {
  const double size = length(a);
  return {a.x / size, a.y / size, a.z / size};
}

}  // namespace nacre

#pragma once

#include "core/vector3.hpp"
#include "verification/taylor.hpp"

// Rotations for the references, apart from the solver's quaternions and Jacobians.

namespace nacre::verification {

/// A vector that moves: its value, rate and second rate.
using Path = Vec3<Taylor>;

[[nodiscard]] inline Path path(const Vector3& value, const Vector3& rate = {}, const Vector3& second = {}) {
  return {{value.x, rate.x, second.x}, {value.y, rate.y, second.y}, {value.z, rate.z, second.z}};
}

/// One of `Taylor::value`, `first` and `second`.
[[nodiscard]] inline Vector3 part(const Path& a, double Taylor::*which) {
  return {a.x.*which, a.y.*which, a.z.*which};
}

/// exp([phi]×) c, as the sum of [phi]×^k c / k!. The rest is below 1e-20 for |phi| <= pi.
template <class Real>
[[nodiscard]] Vec3<Real> turned(const Vec3<Real>& phi, Vec3<Real> c) {
  Vec3<Real> term = c;
  for (int k = 1; k < 36; ++k) {
    term = (1.0 / k) * cross(phi, term);
    c += term;
  }
  return c;
}

}  // namespace nacre::verification

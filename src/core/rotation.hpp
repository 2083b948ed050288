#pragma once

#include <array>

#include "core/tensor.hpp"

// R = exp([phi]×) and its left Jacobian J, for a rotation vector phi in global axes. Every
// coefficient is an entire function of s = phi·phi and is summed as one series, with no branch.

namespace nacre {

namespace series {

/// The first term left out is below 1e-20 for |phi| <= pi.
inline constexpr int terms = 16;
using Coefficients = std::array<double, terms>;

/// Of the sum over k of (-ratio s)^k / (2k + offset)!, or of its derivative by s.
consteval Coefficients alternating(int offset, double ratio, bool derivative) {
  Coefficients result{};
  for (int k = 0; k < terms; ++k) {
    const int power = derivative ? k + 1 : k;
    long double term = derivative ? power : 1;
    for (int i = 0; i < power; ++i) term *= -ratio;
    for (int i = 2; i <= 2 * power + offset; ++i) term /= i;
    result[k] = static_cast<double>(term);
  }
  return result;
}

template <int offset, int divisor = 1, bool derivative = false, class Real>
NACRE_INLINE Real sum(const Real& s) {
  constexpr Coefficients coefficients = alternating(offset, 1.0 / divisor, derivative);
  Real total = Real{} + coefficients[terms - 1];
#pragma GCC unroll 16
  for (int k = terms - 2; k >= 0; --k) total = total * s + coefficients[k];
  return total;
}

}  // namespace series

template <class Real>
struct Quaternion {
  Real scalar;
  Vec3<Real> vector;

  /// R c - c, which keeps its relative accuracy for tiny rotations.
  /// `second_order` is 1, or 0 for the linearised map.
  [[nodiscard]] NACRE_INLINE Vec3<Real> change_of(const Vec3<Real>& c, double second_order = 1) const {
    const Vec3<Real> twice = cross(2.0 * vector, c);
    return scalar * twice + cross(second_order * vector, twice);
  }

  [[nodiscard]] NACRE_INLINE Quaternion after(const Quaternion& first) const {
    return {scalar * first.scalar - dot(vector, first.vector),
            scalar * first.vector + first.scalar * vector + cross(vector, first.vector)};
  }
};

template <class Real>
NACRE_INLINE Quaternion<Real> quaternion_of(const Vec3<Real>& phi) {
  const Real s = dot(phi, phi);
  return {series::sum<0, 4>(s), (0.5 * series::sum<1, 4>(s)) * phi};
}

/// J = I + b [phi]× + c [phi]×², with b = (1 - cos t)/t², c = (t - sin t)/t³ and t = |phi|.
/// The spatial spin is J dphi; a spatial moment m does the work (Jᵀ m)·dphi.
template <class Real>
struct Jacobian {
  Vec3<Real> phi;
  Real b, c;
  Real db, dc;  ///< derivatives by s

  [[nodiscard]] NACRE_INLINE Vec3<Real> times(const Vec3<Real>& y) const {
    const Vec3<Real> once = cross(phi, y);
    return y + b * once + c * cross(phi, once);
  }

  /// J⁻¹ = I - [phi]×/2 - (db/b) [phi]×²
  [[nodiscard]] NACRE_INLINE Vec3<Real> solve(const Vec3<Real>& y) const {
    const Vec3<Real> once = cross(phi, y);
    return y - 0.5 * once - (db / b) * cross(phi, once);
  }

  /// The derivative of J along w, times y.
  [[nodiscard]] NACRE_INLINE Vec3<Real> rate_times(const Vec3<Real>& w, const Vec3<Real>& y) const {
    const Vec3<Real> once = cross(phi, y);
    const Vec3<Real> turned = cross(w, y);
    return (2.0 * dot(phi, w)) * (db * once + dc * cross(phi, once)) + b * turned +
           c * (cross(w, once) + cross(phi, turned));
  }

  /// Jᵀ(phi) = J(-phi)
  [[nodiscard]] NACRE_INLINE Jacobian transposed() const { return {-1.0 * phi, b, c, db, dc}; }

  /// The derivative of Jᵀ along w, times y.
  [[nodiscard]] NACRE_INLINE Vec3<Real> transposed_rate_times(const Vec3<Real>& w,
                                                              const Vec3<Real>& y) const {
    return transposed().rate_times(-1.0 * w, y);
  }

  [[nodiscard]] NACRE_INLINE Mat3<Real> matrix() const {
    const Vec3<Real> skew = b * phi;
    const Vec3<Real> outer = c * phi;
    const Real diagonal = 1.0 - dot(outer, phi);
    return {Vec3<Real>{diagonal, skew.z, -skew.y} + phi.x * outer,
            Vec3<Real>{-skew.z, diagonal, skew.x} + phi.y * outer,
            Vec3<Real>{skew.y, -skew.x, diagonal} + phi.z * outer};
  }
};

template <class Real>
NACRE_INLINE Jacobian<Real> jacobian_of(const Vec3<Real>& phi) {
  const Real s = dot(phi, phi);
  return {phi, series::sum<2>(s), series::sum<3>(s), series::sum<2, 1, true>(s), series::sum<3, 1, true>(s)};
}

/// Spatial angular velocity and acceleration.
template <class Real>
struct Spin {
  Vec3<Real> omega, alpha;
};

/// From the first and second time derivatives of phi.
template <class Real>
NACRE_INLINE Spin<Real> spin_of(const Jacobian<Real>& jacobian, const Vec3<Real>& rate,
                                const Vec3<Real>& second_rate) {
  return {jacobian.times(rate), jacobian.times(second_rate) + jacobian.rate_times(rate, rate)};
}

}  // namespace nacre

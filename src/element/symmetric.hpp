#pragma once

#include <array>

#include "core/simd.hpp"

// Small symmetric matrices, one in each lane.

#define NACRE_UNROLL _Pragma("GCC unroll 32")

namespace nacre::NACRE_ISA {

template <int n>
struct Symmetric {
  std::array<Pack, n*(n + 1) / 2> lower;

  NACRE_INLINE static constexpr int at(int i, int j) {
    return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
  }
  NACRE_INLINE Pack& operator()(int i, int j) { return lower[at(i, j)]; }
  NACRE_INLINE const Pack& operator()(int i, int j) const { return lower[at(i, j)]; }

  /// For `Value` a pack or a vector.
  template <class Value>
  NACRE_INLINE void multiply(const Value* x, Value* product) const {
    NACRE_UNROLL
    for (int i = 0; i < n; ++i) {
      Value sum = (*this)(i, 0) * x[0];
      NACRE_UNROLL
      for (int j = 1; j < n; ++j) sum += (*this)(i, j) * x[j];
      product[i] = sum;
    }
  }

  /// Becomes the diagonal block of a larger matrix that starts at `first`.
  template <int size>
  void take_block(const Symmetric<size>& whole, int first) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j <= i; ++j) (*this)(i, j) = whole(first + i, first + j);
    }
  }

  /// Exchanges unknown k for its equation. The other diagonal block becomes the Schur complement, and
  /// sweeping every pivot leaves -A⁻¹. The pivots are those of Cholesky, squared.
  void sweep(int k) {
    const Pack inverse = 1.0 / (*this)(k, k);
    std::array<Pack, n> column;
    for (int i = 0; i < n; ++i) column[i] = (*this)(i, k);
    Pack* entry = lower.data();
    for (int i = 0; i < n; ++i) {
      const Pack multiplier = column[i] * inverse;
      for (int j = 0; j <= i; ++j) *entry++ -= multiplier * column[j];
    }
    for (int i = 0; i < n; ++i) (*this)(i, k) = column[i] * inverse;
    (*this)(k, k) = -inverse;
  }

  [[nodiscard]] Pack infinity_norm() const {
    Pack norm{};
    for (int i = 0; i < n; ++i) {
      Pack row{};
      for (int j = 0; j < n; ++j) row += magnitude((*this)(i, j));
      norm = greater(norm, row);
    }
    return norm;
  }
};

/// 1 / (‖A‖ ‖A⁻¹‖), or 0 unless every Cholesky pivot is positive. Overwrites A.
template <int n>
Pack reciprocal_condition(Symmetric<n>& a) {
  const Pack norm = a.infinity_norm();
  auto positive = norm > 0.0;
  for (int k = 0; k < n; ++k) {
    positive &= a(k, k) > 0.0;
    a.sweep(k);
  }
  return positive ? 1.0 / (norm * a.infinity_norm()) : Pack{};
}

}  // namespace nacre::NACRE_ISA

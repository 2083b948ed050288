#pragma once

#include <cstdint>
#include <cstring>

#include "core/simd.hpp"
#include "linalg/kernels.hpp"

// For `panel_kernels.cpp` only: the ways to store a chunk, which is six columns of one SIMD width.
// A chunk of fewer rows than lanes is read into the last lanes, with finite rubbish in the others, and
// written from the first lanes, with rubbish after its end. Sizes count `Real`s.

namespace nacre::NACRE_ISA::panel {

inline constexpr std::ptrdiff_t dofs = 6;

template <class Real, std::size_t count>
struct VectorOf {
  using Type [[gnu::vector_size(count * sizeof(Real))]] = Real;
};

template <class Real>
inline constexpr std::ptrdiff_t lanes_of = sizeof(Pack) / sizeof(Real);
template <class Real>
using PackOf = typename VectorOf<Real, lanes_of<Real>>::Type;
using Quad = VectorOf<float, 4>::Type;

template <class Real>
NACRE_INLINE PackOf<Real> load(const Real* from) {
  PackOf<Real> value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class Real, class Value>
NACRE_INLINE void store(Real* to, const Value& value) {
  std::memcpy(to, &value, sizeof value);
}

/// Six columns, to be multiplied by a scale.
template <class Real>
struct Chunk {
  PackOf<Real> columns[dofs];
  Real scale;
};

/// Column after column.
template <class Number>
struct FloatingPoint {
  using Real = Number;

  static constexpr std::ptrdiff_t size(std::ptrdiff_t rows) { return dofs * rows; }

  NACRE_INLINE static void write(const PackOf<Real>* columns, std::ptrdiff_t rows, Real* to) {
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) store(to + rows * j, columns[j]);
  }

  NACRE_INLINE static Chunk<Real> read(const Real* from, std::ptrdiff_t rows) {
    Chunk<Real> chunk;
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) chunk.columns[j] = load(from + rows * (j + 1) - lanes_of<Real>);
    chunk.scale = 1;
    return chunk;
  }
};

/// Two columns share 32-bit integers, a half each, and the scale follows. A zero stays exactly zero, so that
/// rows which the matrix does not couple get none of each other's round-off.
class FixedPoint {
  using Floats = PackOf<float>;
  using Integers = PackOf<std::int32_t>;
  using Bits = PackOf<std::uint32_t>;

 public:
  using Real = float;

  static constexpr std::ptrdiff_t size(std::ptrdiff_t rows) { return dofs / 2 * rows + 1; }

  NACRE_INLINE static void write(const Floats* columns, std::ptrdiff_t rows, float* to) {
    constexpr float steps = 32766;
    constexpr float half_word = 65536;
    Floats most = Floats{} + 1e-20F;
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) most = larger(most, magnitude(columns[j]));
    const float largest = largest_lane(most);
    const float to_steps = steps / largest;
#pragma GCC unroll 3
    for (int j = 0; j < dofs; j += 2) {
      const auto whole = [&](int k) {
        return __builtin_bit_cast(Bits, __builtin_convertvector(rounded(columns[k] * to_steps), Integers));
      };
      store(to + rows * (j / 2), whole(j) << 16 | (whole(j + 1) & 0xFFFF));
    }
    to[size(rows) - 1] = largest * (1 / (steps * half_word));
  }

  NACRE_INLINE static Chunk<float> read(const float* from, std::ptrdiff_t rows) {
    Chunk<float> chunk;
#pragma GCC unroll 3
    for (int j = 0; j < dofs; j += 2) {
      const auto both = __builtin_bit_cast(Bits, load(from + rows * (j / 2 + 1) - lanes_of<float>));
      chunk.columns[j] = __builtin_convertvector(__builtin_bit_cast(Integers, both & 0xFFFF0000), Floats);
      chunk.columns[j + 1] = __builtin_convertvector(__builtin_bit_cast(Integers, both << 16), Floats);
    }
    chunk.scale = from[size(rows) - 1];
    return chunk;
  }

 private:
  template <class T>
  NACRE_INLINE static T larger(T a, T b) {
    return a > b ? a : b;
  }

  /// To the nearest whole number: the sum has no bits left for a fraction.
  NACRE_INLINE static Floats rounded(Floats value) {
    return (value + 0x1.8p23F) - 0x1.8p23F;
  }

  NACRE_INLINE static float largest_lane(Floats value) {
    Quad quads[lanes_of<float> / 4];
    std::memcpy(quads, &value, sizeof value);
    Quad most = quads[0];
#pragma GCC unroll 4
    for (const Quad quad : quads) most = larger(most, quad);
    return larger(larger(most[0], most[1]), larger(most[2], most[3]));
  }
};

}  // namespace nacre::NACRE_ISA::panel

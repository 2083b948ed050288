#pragma once

#include <array>
#include <cstddef>

#include "core/tensor.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

// For `*_kernels.cpp` only: a pack of doubles as wide as the instruction set being compiled.
// A record is a struct of an even number of `Real`. Memory holds `Record<double>`; kernels work on
// `Record<Pack>`, with one record in each lane.

namespace nacre::NACRE_ISA {

#if defined(__AVX512F__)
inline constexpr int lanes = 8;
#elif defined(__AVX2__)
inline constexpr int lanes = 4;
#else
inline constexpr int lanes = 2;
#endif

using Pack = double __attribute__((vector_size(lanes * sizeof(double))));
using Pair = double __attribute__((vector_size(2 * sizeof(double))));

NACRE_INLINE Pack broadcast(double value) {
  return value - Pack{};
}

NACRE_INLINE Pack square_root(const Pack& a) {
  Pack root{};
  for (int lane = 0; lane < lanes; ++lane) root[lane] = __builtin_sqrt(a[lane]);
  return root;
}

NACRE_INLINE Vec3<Pack> unit(const Vec3<Pack>& a) {
  return (1.0 / square_root(dot(a, a))) * a;
}

/// Asks for an object, which need not exist, to be brought to the second-level cache.
template <class T>
NACRE_INLINE void prefetch(const T* object) {
#pragma GCC unroll 64
  for (std::size_t byte = 0; byte < sizeof(T); byte += 64) {
    __builtin_prefetch(reinterpret_cast<const char*>(object) + byte, 0, 2);
  }
}

/// Joins `pair(0)`, `pair(1)`, ... into one pack.
template <class Source>
NACRE_INLINE Pack join_pairs(const Source& pair) {
#if defined(__AVX512F__)
  __m512d joined = _mm512_castpd256_pd512(_mm256_set_m128d(pair(1), pair(0)));
  joined = _mm512_insertf64x2(joined, pair(2), 2);
  return _mm512_insertf64x2(joined, pair(3), 3);
#elif defined(__AVX2__)
  return _mm256_set_m128d(pair(1), pair(0));
#else
  return pair(0);
#endif
}

template <class Sink>
NACRE_INLINE void split_pairs(const Pack& a, const Sink& put) {
  put(0, __builtin_shufflevector(a, a, 0, 1));
#if defined(__AVX2__)
  put(1, __builtin_shufflevector(a, a, 2, 3));
#endif
#if defined(__AVX512F__)
  put(2, __builtin_shufflevector(a, a, 4, 5));
  put(3, __builtin_shufflevector(a, a, 6, 7));
#endif
}

/// Entry `k` of every pair of `a`, each followed by the same entry of `b`.
template <int k>
NACRE_INLINE Pack interleave(const Pack& a, const Pack& b) {
#if defined(__AVX512F__)
  return __builtin_shufflevector(a, b, k, k + 8, k + 2, k + 10, k + 4, k + 12, k + 6, k + 14);
#elif defined(__AVX2__)
  return __builtin_shufflevector(a, b, k, k + 4, k + 2, k + 6);
#else
  return __builtin_shufflevector(a, b, k, k + 2);
#endif
}

/// Reads the record at `address(lane)` into each lane.
template <class Record, class Address>
NACRE_INLINE Record gather(const Address& address) {
  constexpr int fields = sizeof(Record) / sizeof(Pack);
  static_assert(fields % 2 == 0);
  Record record;
  auto* field = reinterpret_cast<Pack*>(&record);
#pragma GCC unroll 32
  for (int k = 0; k < fields; k += 2) {
    const auto read = [&](int lane) {
      Pair pair;
      __builtin_memcpy(&pair, reinterpret_cast<const double*>(address(lane)) + k, sizeof pair);
      return pair;
    };
    const Pack even = join_pairs([&](int i) { return read(2 * i); });
    const Pack odd = join_pairs([&](int i) { return read(2 * i + 1); });
    field[k] = interleave<0>(even, odd);
    field[k + 1] = interleave<1>(even, odd);
  }
  return record;
}

/// Writes each lane's record to `address(lane)`.
template <class Record, class Address>
NACRE_INLINE void scatter(const Record& record, const Address& address) {
  constexpr int fields = sizeof(Record) / sizeof(Pack);
  static_assert(fields % 2 == 0);
  const auto* field = reinterpret_cast<const Pack*>(&record);
#pragma GCC unroll 32
  for (int k = 0; k < fields; k += 2) {
    const auto write = [&](int lane, const Pair& pair) {
      __builtin_memcpy(reinterpret_cast<double*>(address(lane)) + k, &pair, sizeof pair);
    };
    split_pairs(interleave<0>(field[k], field[k + 1]), [&](int i, Pair pair) { write(2 * i, pair); });
    split_pairs(interleave<1>(field[k], field[k + 1]), [&](int i, Pair pair) { write(2 * i + 1, pair); });
  }
}

}  // namespace nacre::NACRE_ISA

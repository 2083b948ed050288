#include <cstring>

#include "core/instruction_set.hpp"
#include "linalg/kernels.hpp"

namespace nacre {
namespace {

#if defined(__AVX512F__)
constexpr std::size_t lanes = 8;
#elif defined(__AVX2__)
constexpr std::size_t lanes = 4;
#else
constexpr std::size_t lanes = 2;
#endif
using Pack = double __attribute__((vector_size(8 * lanes)));
using Pair = double __attribute__((vector_size(16)));

constexpr std::ptrdiff_t dofs = 6;
constexpr std::ptrdiff_t block = dofs * dofs;

template <class T>
T load(const double* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store(double* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

template <class T>
T larger(T a, T b) {
  return a > b ? a : b;
}

template <class T>
T magnitude(T a) {
  return larger(a, -a);
}

/// One column of a block.
struct Column {
  Pair top{};
  Pair middle{};
  Pair bottom{};
};

void prefetch_ahead_of(const double* entries) {
  constexpr std::ptrdiff_t distance = 256;
#pragma GCC unroll 5
  for (std::ptrdiff_t i = 0; i < block; i += 8) __builtin_prefetch(entries + distance + i);
}

void multiply(const Index* row_start, const Index* columns, const double* blocks, Index first, Index end,
              const double* x, double* product) {
  for (Index row = first; row < end; ++row) {
    Column sums[2];
    for (Index k = row_start[row]; k < row_start[row + 1]; ++k) {
      const double* entries = blocks + block * k;
      const double* factors = x + dofs * columns[k];
      prefetch_ahead_of(entries);
#pragma GCC unroll 6
      for (int j = 0; j < dofs; ++j) {
        Column& sum = sums[j % 2];
        sum.top += load<Pair>(entries + dofs * j) * factors[j];
        sum.middle += load<Pair>(entries + dofs * j + 2) * factors[j];
        sum.bottom += load<Pair>(entries + dofs * j + 4) * factors[j];
      }
    }
    store(product + dofs * row, sums[0].top + sums[1].top);
    store(product + dofs * row + 2, sums[0].middle + sums[1].middle);
    store(product + dofs * row + 4, sums[0].bottom + sums[1].bottom);
  }
}

// In both maxima, 0 x is zero for a finite x and NaN for any other.
double largest_row_sum(const Index* row_start, const double* blocks, Index first, Index end) {
  Pair most{};
  Pair poison{};
  for (Index row = first; row < end; ++row) {
    Column sum;
    for (Index k = row_start[row]; k < row_start[row + 1]; ++k) {
      const double* entries = blocks + block * k;
      prefetch_ahead_of(entries);
#pragma GCC unroll 6
      for (int j = 0; j < dofs; ++j) {
        sum.top += magnitude(load<Pair>(entries + dofs * j));
        sum.middle += magnitude(load<Pair>(entries + dofs * j + 2));
        sum.bottom += magnitude(load<Pair>(entries + dofs * j + 4));
      }
    }
    most = larger(larger(most, sum.top), larger(sum.middle, sum.bottom));
    poison += 0.0 * sum.top + 0.0 * sum.middle + 0.0 * sum.bottom;
  }
  return larger(most[0], most[1]) + (poison[0] + poison[1]);
}

double largest(const double* x, std::size_t size) {
  Pack most{};
  Pack poison{};
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) {
    most = larger(most, magnitude(load<Pack>(x + i)));
    poison += 0.0 * load<Pack>(x + i);
  }
  double result = 0;
  double all_poison = 0;
  for (; i < size; ++i) {
    result = larger(result, magnitude(x[i]));
    all_poison += 0.0 * x[i];
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    result = larger(result, most[lane]);
    all_poison += poison[lane];
  }
  return result + all_poison;
}

double dot(const double* x, const double* y, std::size_t size) {
  Pack even{};
  Pack odd{};
  std::size_t i = 0;
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    even += load<Pack>(x + i) * load<Pack>(y + i);
    odd += load<Pack>(x + i + lanes) * load<Pack>(y + i + lanes);
  }
  double sum = 0;
  for (; i < size; ++i) sum += x[i] * y[i];
  for (std::size_t lane = 0; lane < lanes; ++lane) sum += even[lane] + odd[lane];
  return sum;
}

void combine(double a, const double* x, double b, const double* y, double* result, std::size_t size) {
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) store(result + i, a * load<Pack>(x + i) + b * load<Pack>(y + i));
  for (; i < size; ++i) result[i] = a * x[i] + b * y[i];
}

}  // namespace

template <>
const MatrixKernels& compiled_kernels<MatrixKernels, InstructionSet::NACRE_ISA>() {
  static constexpr MatrixKernels table{multiply, largest_row_sum, largest, dot, combine};
  return table;
}

}  // namespace nacre

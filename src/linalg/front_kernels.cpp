#include <cstring>

#include "core/instruction_set.hpp"
#include "core/simd.hpp"
#include "linalg/kernels.hpp"

namespace nacre {
namespace {

using NACRE_ISA::lanes;
using NACRE_ISA::Pack;
using NACRE_ISA::Pair;

constexpr std::ptrdiff_t dofs = 6;
constexpr std::ptrdiff_t cache_line = 8;
/// Six columns of this many packs fill most of the registers.
constexpr std::ptrdiff_t packs = lanes == 8 ? 3 : 2;

/// Rows of a tile, as many as are worked on at once.
struct Slice {
  Pack entries[dofs][packs];

  /// Calls `visit(entry, offset in the tile)`.
  template <class Visit>
  NACRE_INLINE void for_each(const Visit& visit) {
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) {
#pragma GCC unroll 3
      for (int i = 0; i < packs; ++i) visit(entries[j][i], strip_rows * j + lanes * i);
    }
  }
};

NACRE_INLINE Pack load(const double* from) {
  Pack value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

NACRE_INLINE void store(double* to, const Pack& value) {
  std::memcpy(to, &value, sizeof value);
}

/// tile -= a bᵀ, for `depth` columns of a strip a and of six rows b. Prefetches a quarter as much
/// as a strip has, from `ahead`.
void subtract_product(const double* a, const double* b, std::ptrdiff_t depth, const double* ahead,
                      double* tile) {
  for (std::ptrdiff_t first = 0; first < strip_rows; first += packs * lanes) {
    Slice slice;
    slice.for_each([&](Pack& entry, std::ptrdiff_t at) {
      entry = load(tile + first + at);
      if (at % cache_line == 0) __builtin_prefetch(tile + tile_size + first + at);
    });
#pragma GCC unroll 2
    for (std::ptrdiff_t k = 0; k < depth; ++k) {
      __builtin_prefetch(ahead + dofs * k, 0, 2);
      Pack column[packs];
#pragma GCC unroll 3
      for (int i = 0; i < packs; ++i) column[i] = load(a + strip_rows * k + first + lanes * i);
#pragma GCC unroll 6
      for (int j = 0; j < dofs; ++j) {
#pragma GCC unroll 3
        for (int i = 0; i < packs; ++i) slice.entries[j][i] -= column[i] * b[strip_rows * k + j];
      }
    }
    slice.for_each([&](Pack& entry, std::ptrdiff_t at) { store(tile + first + at, entry); });
  }
}

/// L of the block at `block` in a tile, with reciprocals on the diagonal. Refuses a negative pivot unless it
/// can be marked.
bool factorise_block(const double* block, double* triangle, unsigned char* negative) {
  double rest[dofs][dofs];
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) {
#pragma GCC unroll 6
    for (int i = j; i < dofs; ++i) rest[j][i] = block[strip_rows * j + i];
  }
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) {
    double sign = 1;
    if (!(rest[j][j] > 0)) {
      if (negative == nullptr || !(rest[j][j] < 0)) return false;
      *negative |= 1U << j;
      sign = -1;
    }
    // The next pivot waits for the division alone, and the root is taken meanwhile.
    const double reciprocal = 1 / rest[j][j];
    const double scale = __builtin_sqrt(sign * reciprocal);
    triangle[triangle_index(j, j)] = scale;
#pragma GCC unroll 6
    for (int k = j + 1; k < dofs; ++k) {
      triangle[triangle_index(k, j)] = sign * rest[j][k] * scale;
#pragma GCC unroll 6
      for (int i = k; i < dofs; ++i) rest[k][i] -= rest[j][i] * (rest[j][k] * reciprocal);
    }
  }
  return true;
}

/// tile = tile L⁻ᵀ
void divide(const double* triangle, double* tile) {
  for (std::ptrdiff_t first = 0; first < strip_rows; first += lanes) {
    Pack columns[dofs];
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) {
      columns[j] = load(tile + strip_rows * j + first);
#pragma GCC unroll 6
      for (int k = 0; k < j; ++k) columns[j] -= columns[k] * triangle[triangle_index(j, k)];
      columns[j] *= triangle[triangle_index(j, j)];
      store(tile + strip_rows * j + first, columns[j]);
    }
  }
}

double* tile_of(const PivotColumns& pivots, std::ptrdiff_t strip, Index column) {
  return pivots.tiles + tile_size * (strip * pivots.width + column);
}

/// Calls `visit(offset in the tiles of the range)` for each of its columns that has a negative pivot.
template <class Visit>
NACRE_INLINE void for_negative_pivots(const PivotColumns& pivots, NodeRange range, const Visit& visit) {
  if (pivots.negative == nullptr) return;
  for (Index node = range.first; node < range.end; ++node) {
    for (unsigned bits = pivots.negative[node]; bits != 0; bits &= bits - 1) {
      visit(tile_size * (node - range.first) + strip_rows * __builtin_ctz(bits));
    }
  }
}

void update(const PivotColumns& pivots, NodeRange used, Index strip, NodeRange columns, double* tiles) {
  const double* own = tile_of(pivots, strip, used.first);
  const std::ptrdiff_t depth = dofs * (used.end - used.first);
  for (Index column = columns.first; column < columns.end; ++column, tiles += tile_size) {
    const Index its_strip = (column + pivots.padding) / strip_nodes;
    const Index within = (column + pivots.padding) % strip_nodes;
    const double* other = tile_of(pivots, its_strip, used.first) + dofs * within;
    subtract_product(own, other, depth, tile_of(pivots, its_strip + 1, used.first) + dofs * depth * within,
                     tiles);
    // Negative pivots are few, so their products are taken with the others and then added twice.
    for_negative_pivots(pivots, used, [&](std::ptrdiff_t at) {
      for (std::ptrdiff_t j = 0; j < dofs; ++j) {
        for (std::ptrdiff_t i = 0; i < strip_rows; i += lanes) {
          double* to = tiles + strip_rows * j + i;
          store(to, load(to) + load(own + at + i) * (2 * other[at + j]));
        }
      }
    });
  }
}

bool eliminate(const PivotColumns& pivots, NodeRange columns, Index strip) {
  for (Index column = columns.first; column < columns.end; ++column) {
    double* tile = tile_of(pivots, strip, column);
    double* triangle = pivots.triangles + std::ptrdiff_t{triangle_size} * column;
    if (column > columns.first) update(pivots, {columns.first, column}, strip, {column, column + 1}, tile);
    const Index within = column + pivots.padding - strip_nodes * strip;
    unsigned char* negative = pivots.negative != nullptr ? pivots.negative + column : nullptr;
    if (within >= 0 && !factorise_block(tile + dofs * within, triangle, negative)) return false;
    divide(triangle, tile);
    for_negative_pivots(pivots, {column, column + 1}, [&](std::ptrdiff_t at) {
      for (std::ptrdiff_t i = at; i < at + strip_rows; ++i) tile[i] = -tile[i];
    });
  }
  return true;
}

template <class Part>
NACRE_INLINE void add(const double* from, double* to) {
  Part term;
  Part sum;
  std::memcpy(&term, from, sizeof term);
  std::memcpy(&sum, to, sizeof sum);
  sum += term;
  std::memcpy(to, &sum, sizeof sum);
}

void write_block(const double* block, const double* mirror, const double* r, const double* c, double* to) {
  const auto pair = [](const double* from) { return Pair{from[0], from[1]}; };
#pragma GCC unroll 3
  for (int j = 0; j < dofs; j += 2) {
#pragma GCC unroll 3
    for (int i = 0; i < dofs; i += 2) {
      const Pair upper = pair(mirror + dofs * i + j);
      const Pair lower = pair(mirror + dofs * (i + 1) + j);
      const Pair across[2] = {{upper[0], lower[0]}, {upper[1], lower[1]}};
      const Pair half = 0.5 * pair(r + i);
#pragma GCC unroll 2
      for (int k = 0; k < 2; ++k) {
        const Pair entries = (pair(block + dofs * (j + k) + i) + across[k]) * half * c[j + k];
        std::memcpy(to + strip_rows * (j + k) + i, &entries, sizeof entries);
      }
    }
  }
}

void add_row(const double* from, const Index* columns, Index count, Index first_column, double* to) {
  using Four = double __attribute__((vector_size(32)));
  for (Index k = 0; k < count; ++k, from += tile_size) {
    double* block = to + tile_size * (columns[k] - first_column);
#pragma GCC unroll 6
    for (std::ptrdiff_t at = 0; at < tile_size; at += strip_rows) {
      if constexpr (lanes >= 4) {
        add<Four>(from + at, block + at);
      } else {
        add<Pair>(from + at, block + at);
        add<Pair>(from + at + 2, block + at + 2);
      }
      add<Pair>(from + at + 4, block + at + 4);
    }
  }
}

}  // namespace

template <>
const FrontKernels& compiled_kernels<FrontKernels, InstructionSet::NACRE_ISA>() {
  static constexpr FrontKernels table{write_block, add_row, eliminate, update};
  return table;
}

}  // namespace nacre

#pragma once

#include <cstddef>

#include "nacre/core/types.hpp"

namespace nacre {

/// Kernels on vectors and on the rows of a `BlockMatrix`. A maximum is NaN if an entry is not finite.
struct MatrixKernels {
  /// Rows of the nodes in [first, end) of the product with `x`.
  void (*multiply)(const Index* row_start, const Index* columns, const double* blocks, Index first, Index end,
                   const double* x, double* product);
  /// The largest sum of magnitudes in those rows.
  double (*largest_row_sum)(const Index* row_start, const double* blocks, Index first, Index end);
  double (*largest)(const double* x, std::size_t size);
  double (*dot)(const double* x, const double* y, std::size_t size);
  /// result = a x + b y; it may be either of them.
  void (*combine)(double a, const double* x, double b, const double* y, double* result, std::size_t size);
};

/// A lower triangle of a 6 x 6 block is packed by rows.
inline constexpr int triangle_size = 21;
[[gnu::always_inline]] constexpr int triangle_index(int row, int column) {
  return row * (row + 1) / 2 + column;
}

/// A dense front is stored in strips of the rows of four nodes, and a strip column after column. The six
/// columns of one node in a strip are a tile. Products read this layout as it is, with no packing.
inline constexpr Index strip_nodes = 4;
inline constexpr std::ptrdiff_t strip_rows = std::ptrdiff_t{6} * strip_nodes;
inline constexpr std::ptrdiff_t tile_size = 6 * strip_rows;

struct NodeRange {
  Index first;
  Index end;
};

/// The columns of a front that become columns of L. Entries above the diagonal mean nothing.
struct PivotColumns {
  double* tiles;      ///< `width` for each strip
  double* triangles;  ///< each diagonal block of L, with reciprocals on its diagonal
  Index width;
  Index padding;  ///< nodes of empty rows before the first
  /// For L S Lᵀ with S = ±1: bit j of a node is set where its pivot j is negative. Null for Cholesky.
  unsigned char* negative;
};

struct FrontKernels {
  /// Writes R (block + mirrorᵀ) C / 2 into a tile, where R and C are diagonal.
  void (*write_block)(const double* block, const double* mirror, const double* r, const double* c,
                      double* to);
  /// Adds a block from each of `count` successive tiles to those at `columns`; `to` is in `first_column`.
  void (*add_row)(const double* from, const Index* columns, Index count, Index first_column, double* to);
  /// Finishes `columns` of L in one strip. They have been updated by all earlier columns, and are finished
  /// down to their diagonal. Returns false if a pivot breaks down.
  bool (*eliminate)(const PivotColumns& pivots, NodeRange columns, Index strip);
  /// Takes L S Lᵀ, of the `used` columns of L, from the strip's `columns`, which start at `tiles`.
  void (*update)(const PivotColumns& pivots, NodeRange used, Index strip, NodeRange columns, double* tiles);
};

/// A factor is stored in panels: the six columns of one node, from its diagonal block down. A panel
/// is the inverse of that block (a packed triangle), then the rows below in chunks of one
/// SIMD width. The first chunk is the short one, so there is no padding.
///
/// This is a panel as a front holds it.
struct PanelSource {
  const double* triangle;
  const double* tiles;
  const std::ptrdiff_t* offsets;  ///< in `tiles`, of each block under the diagonal
  Index below;                    ///< their number
};

/// Numbers per node in the vector that the sweeps work on; the last two mean nothing.
inline constexpr int slot_size = 8;

/// Bytes of scratch, in whole cache lines, for one column with the rows of this many nodes.
[[gnu::always_inline]] constexpr std::size_t panel_scratch_bytes(std::size_t nodes) {
  return (6 * nodes / 8 + 8) * 64;
}

/// Successive panels whose rows below the last of them are the same.
struct PanelGroup {
  Index width = 0;  ///< nodes
  Index below = 0;  ///< nodes
};

/// Successive groups, as one thread sweeps them.
struct PanelRun {
  const PanelGroup* groups;
  Index group_count;
  Index first_slot;  ///< of the first group's own nodes; those of the others follow
  Index end_slot;
  const Index* slots;  ///< of the nodes below each group
  const Index* slots_end;
  const void* panels;
  const void* panels_end;
};

/// Of the entries of a factor, from the fastest to the most exact: 16 bits with one scale a chunk, floats or
/// doubles. Sweeps work on floats for the first two.
enum class Storage { fixed_point, single, full };

/// The kernels for one `Storage`.
struct PanelFormat {
  /// Of a panel that has `below` nodes under its diagonal block.
  std::size_t (*bytes)(Index below);
  /// Needs scratch for six columns, and reads two doubles past each column of a block.
  void (*pack)(const PanelSource& source, void* scratch, void* panel);
  /// The run's part of L⁻¹ work and of L⁻ᵀ work. `scratch` starts on a cache line.
  void (*forward)(const PanelRun& run, void* work, void* scratch);
  void (*backward)(const PanelRun& run, void* work, void* scratch);
};

struct PanelKernels {
  PanelFormat formats[3];  ///< by `Storage`
};

}  // namespace nacre

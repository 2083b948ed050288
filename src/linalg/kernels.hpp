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

/// A factor is stored in panels: the six columns of one node, from its diagonal block down. A panel
/// is the inverse of that block (a packed triangle of floats), then the rows below in chunks of one
/// SIMD width. The first chunk is the short one, so there is no padding.
inline constexpr int triangle_size = 21;
/// Floats per node in the vector that the sweeps work on; the last two mean nothing.
inline constexpr int slot_size = 8;
/// Scratch has six columns, each this much longer than the tallest panel.
inline constexpr int scratch_slack = 48;
/// Doubles that `pack` may read past the end of its source.
inline constexpr int source_slack = 2;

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
  const float* panels;
  const float* panels_end;
};

/// The kernels for one way of storing chunks. All of them compute in single precision.
struct PanelFormat {
  /// In floats, of a panel that has `below` nodes under its diagonal block.
  std::size_t (*size)(Index below);
  /// Stores such a panel. The diagonal block is at `source`, and entry (i, j) of the k-th block under
  /// it is `source[6 rows[k] + i + stride j]`.
  void (*pack)(const double* source, std::ptrdiff_t stride, const Index* rows, Index below, float* scratch,
               float* panel);
  /// The run's part of L⁻¹ work and of L⁻ᵀ work. `scratch` starts on a cache line.
  void (*forward)(const PanelRun& run, float* work, float* scratch);
  void (*backward)(const PanelRun& run, float* work, float* scratch);
};

struct PanelKernels {
  PanelFormat fixed_point;  ///< 16 bits an entry, and one scale a chunk
  PanelFormat single;
};

}  // namespace nacre

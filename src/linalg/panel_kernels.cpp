#include <cstring>

#include "core/instruction_set.hpp"
#include "linalg/kernels.hpp"

// A group is swept on a dense copy of its rows, which ends on a chunk boundary. So every panel of the
// group finds its chunks at the same aligned places, and only the first of each needs a mask.

namespace nacre {
namespace {

#if defined(__AVX512F__)
constexpr std::ptrdiff_t lanes = 16;
#elif defined(__AVX2__)
constexpr std::ptrdiff_t lanes = 8;
#else
constexpr std::ptrdiff_t lanes = 4;
#endif
using Pack = float __attribute__((vector_size(4 * lanes)));
using Quad = float __attribute__((vector_size(16)));

constexpr std::ptrdiff_t dofs = 6;
constexpr std::ptrdiff_t chunk_size = dofs * lanes;
constexpr std::ptrdiff_t cache_line = 16;
constexpr std::ptrdiff_t prefetch_distance = 768;

template <class T>
T load(const float* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store(float* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// Zeroes all but the last `count` lanes.
Pack keep_last(Pack value, std::ptrdiff_t count) {
  static constexpr float steps[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                      1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  return value * load<Pack>(steps + 16 - lanes + count);
}

[[gnu::always_inline]] inline void prefetch_chunk(const float* chunk) {
#pragma GCC unroll 6
  for (std::ptrdiff_t i = 0; i < chunk_size; i += cache_line) __builtin_prefetch(chunk + i);
}

Quad fold(Pack value) {
#if defined(__AVX512F__)
  const auto half = __builtin_shufflevector(value, value, 0, 1, 2, 3, 4, 5, 6, 7) +
                    __builtin_shufflevector(value, value, 8, 9, 10, 11, 12, 13, 14, 15);
#else
  const Pack half = value;
#endif
#if defined(__AVX2__)
  return __builtin_shufflevector(half, half, 0, 1, 2, 3) + __builtin_shufflevector(half, half, 4, 5, 6, 7);
#else
  return half;
#endif
}

Quad add_neighbours(Quad a, Quad b) {
  return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

constexpr int triangle_index(int row, int column) {
  return row * (row + 1) / 2 + column;
}

std::ptrdiff_t whole_chunks(std::ptrdiff_t rows) {
  return (rows + lanes - 1) / lanes * lanes;
}

void pack_inverse(const double* block, std::ptrdiff_t stride, float* triangle) {
  double inverse[triangle_size];
  for (int i = 0; i < dofs; ++i) {
    const double reciprocal = 1 / block[i + stride * i];
    inverse[triangle_index(i, i)] = reciprocal;
    for (int j = 0; j < i; ++j) {
      double sum = 0;
      for (int k = j; k < i; ++k) sum += block[i + stride * k] * inverse[triangle_index(k, j)];
      inverse[triangle_index(i, j)] = -sum * reciprocal;
    }
  }
  for (int i = 0; i < triangle_size; ++i) triangle[i] = static_cast<float>(inverse[i]);
}

void pack(const double* source, std::ptrdiff_t stride, const Index* rows, Index below, float* scratch,
          float* panel) {
  pack_inverse(source, stride, panel);
  const std::ptrdiff_t height = dofs * below;
  const std::ptrdiff_t head = height % lanes;
  for (int j = 0; j < dofs; ++j) {
    for (Index k = 0; k < below; ++k) {
      const double* from = source + stride * j + dofs * rows[k];
#pragma GCC unroll 6
      for (int i = 0; i < dofs; ++i) scratch[dofs * k + i] = static_cast<float>(from[i]);
    }
    std::memcpy(panel + triangle_size + head * j, scratch, head * sizeof(float));
    float* to = panel + triangle_size + head * dofs + lanes * j;
    for (std::ptrdiff_t i = head; i < height; i += lanes, to += chunk_size)
      store(to, load<Pack>(scratch + i));
  }
}

/// Σ_j factors[j] times the pack at `columns + stride j`.
[[gnu::always_inline]] inline Pack combine_columns(const float* columns, std::ptrdiff_t stride, const float* factors) {
  Pack even = load<Pack>(columns) * factors[0];
  Pack odd = load<Pack>(columns + stride) * factors[1];
  even += load<Pack>(columns + 2 * stride) * factors[2];
  odd += load<Pack>(columns + 3 * stride) * factors[3];
  even += load<Pack>(columns + 4 * stride) * factors[4];
  odd += load<Pack>(columns + 5 * stride) * factors[5];
  return even + odd;
}

/// Solves for the node whose rows start at `own`, into `slot`, and takes it from the rows up to `end`.
/// Returns the next panel.
const float* forward_panel(const float* panel, float* own, const float* end, float* slot) {
  float y[dofs];
#pragma GCC unroll 6
  for (int i = 0; i < dofs; ++i) {
    y[i] = panel[triangle_index(i, 0)] * own[0];
#pragma GCC unroll 6
    for (int j = 1; j <= i; ++j) y[i] += panel[triangle_index(i, j)] * own[j];
    slot[i] = y[i];
  }
  panel += triangle_size;
  prefetch_chunk(panel + prefetch_distance);
  const std::ptrdiff_t head = (end - own - dofs) & (lanes - 1);
  float* rows = own + dofs + head;
  store(rows - lanes,
        load<Pack>(rows - lanes) - keep_last(combine_columns(panel + head - lanes, head, y), head));
  for (panel += dofs * head; rows < end; rows += lanes, panel += chunk_size) {
    prefetch_chunk(panel + prefetch_distance);
    store(rows, load<Pack>(rows) - combine_columns(panel, lanes, y));
  }
  return panel;
}

/// The transpose of `forward_panel`, for the panel that ends at `panel`. Returns its start.
const float* backward_panel(const float* panel, float* own, const float* end, float* slot) {
  const std::ptrdiff_t head = (end - own - dofs) & (lanes - 1);
  Pack sums[dofs] = {};
  const float* rows = end - lanes;
  for (; rows >= own + dofs; rows -= lanes) {
    panel -= chunk_size;
    prefetch_chunk(panel - prefetch_distance);
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) sums[j] += load<Pack>(panel + lanes * j) * load<Pack>(rows);
  }
  panel -= dofs * head;
  prefetch_chunk(panel - prefetch_distance);
  const Pack first_rows = keep_last(load<Pack>(rows), head);
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) sums[j] += load<Pack>(panel + head * (j + 1) - lanes) * first_rows;

  const Quad last_two = add_neighbours(fold(sums[4]), fold(sums[5]));
  const Quad low = load<Quad>(slot) - add_neighbours(add_neighbours(fold(sums[0]), fold(sums[1])),
                                                     add_neighbours(fold(sums[2]), fold(sums[3])));
  const Quad high = load<Quad>(slot + 4) - add_neighbours(last_two, last_two);
  const float y[dofs] = {low[0], low[1], low[2], low[3], high[0], high[1]};
  panel -= triangle_size;
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) {
    float x = panel[triangle_index(j, j)] * y[j];
#pragma GCC unroll 6
    for (int i = j + 1; i < dofs; ++i) x += panel[triangle_index(i, j)] * y[i];
    own[j] = slot[j] = x;
  }
  return panel;
}

/// Also writes two floats past the node's rows, so copies must go upwards.
void copy_slot(const float* slot, float* rows) {
  std::memcpy(rows, slot, slot_size * sizeof(float));
}

void forward(const PanelRun& run, float* work, float* scratch) {
  const float* panel = run.panels;
  const Index* below = run.slots;
  float* slot = work + std::ptrdiff_t{slot_size} * run.first_slot;
  for (Index g = 0; g < run.group_count; ++g) {
    const PanelGroup group = run.groups[g];
    const std::ptrdiff_t height = dofs * (group.width + group.below);
    float* end = scratch + lanes + whole_chunks(height);
    std::memset(scratch, 0, (end - scratch + slot_size) * sizeof(float));
    float* rows = end - height;
    for (std::ptrdiff_t k = 0; k < group.width; ++k) {
      std::memcpy(rows + dofs * k, slot + slot_size * k, dofs * sizeof(float));
    }
    for (Index k = 0; k < group.width; ++k, rows += dofs, slot += slot_size) {
      panel = forward_panel(panel, rows, end, slot);
    }
    for (; rows < end; rows += dofs, ++below) {
      float* to = work + std::ptrdiff_t{slot_size} * *below;
      store(to, load<Quad>(to) + load<Quad>(rows));
      store(to + 4, load<Quad>(to + 4) + load<Quad>(rows + 4));
    }
  }
}

void backward(const PanelRun& run, float* work, float* scratch) {
  const float* panel = run.panels_end;
  const Index* below = run.slots_end;
  float* slot = work + std::ptrdiff_t{slot_size} * run.end_slot;
  for (Index g = run.group_count - 1; g >= 0; --g) {
    const PanelGroup group = run.groups[g];
    float* end = scratch + lanes + whole_chunks(dofs * (group.width + group.below));
    float* rows = end - dofs * group.below;
    // Masked lanes are multiplied by zero, so they must not hold what an earlier overflow left.
    std::memset(scratch, 0, (rows - scratch) * sizeof(float));
    below -= group.below;
    for (Index k = 0; k < group.below; ++k) {
      copy_slot(work + std::ptrdiff_t{slot_size} * below[k], rows + dofs * k);
    }
    for (Index k = 0; k < group.width; ++k) {
      rows -= dofs;
      slot -= slot_size;
      panel = backward_panel(panel, rows, end, slot);
    }
  }
}

}  // namespace

template <>
const PanelKernels& compiled_kernels<PanelKernels, InstructionSet::NACRE_ISA>() {
  static constexpr PanelKernels table{pack, forward, backward};
  return table;
}

}  // namespace nacre

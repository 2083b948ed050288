#include <cstdint>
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
using Integers = std::int32_t __attribute__((vector_size(4 * lanes)));
using Bits = std::uint32_t __attribute__((vector_size(4 * lanes)));
using Quad = float __attribute__((vector_size(16)));

constexpr std::ptrdiff_t dofs = 6;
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

template <class T>
T larger(T a, T b) {
  return a > b ? a : b;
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

/// Six columns, to be multiplied by a scale.
struct Chunk {
  Pack columns[dofs];
  float scale;
};

// A chunk of fewer rows than lanes is read into the last lanes, with finite rubbish in the others, and
// written from the first lanes, with rubbish after its end.

/// Column after column.
struct Single {
  static constexpr std::ptrdiff_t size(std::ptrdiff_t rows) { return dofs * rows; }

  static void write(const Pack* columns, std::ptrdiff_t rows, float* to) {
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) store(to + rows * j, columns[j]);
  }

  [[gnu::always_inline]] static Chunk read(const float* from, std::ptrdiff_t rows) {
    Chunk chunk;
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) chunk.columns[j] = load<Pack>(from + rows * (j + 1) - lanes);
    chunk.scale = 1;
    return chunk;
  }
};

/// Two columns share 32-bit integers, and the scale follows. The whole integer stands for the first
/// column and its low half, shifted up, for the second, so unpacking both takes a single shift.
struct FixedPoint {
  static constexpr std::ptrdiff_t size(std::ptrdiff_t rows) { return dofs / 2 * rows + 1; }

  static void write(const Pack* columns, std::ptrdiff_t rows, float* to) {
    constexpr float steps = 32766;
    constexpr float half_word = 65536;
    Pack most = Pack{} + 1e-20F;
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) most = larger(most, larger(columns[j], -columns[j]));
    const float largest = largest_lane(most);
    const float to_steps = steps / largest;
#pragma GCC unroll 3
    for (int j = 0; j < dofs; j += 2) {
      const Pack low = rounded(columns[j + 1] * to_steps);
      const Pack high = rounded(columns[j] * to_steps - low * (1 / half_word));
      store(to + rows * (j / 2),
            __builtin_convertvector(high * half_word, Integers) + __builtin_convertvector(low, Integers));
    }
    to[size(rows) - 1] = largest * (1 / (steps * half_word));
  }

  [[gnu::always_inline]] static Chunk read(const float* from, std::ptrdiff_t rows) {
    Chunk chunk;
#pragma GCC unroll 3
    for (int j = 0; j < dofs; j += 2) {
      const Bits both = load<Bits>(from + rows * (j / 2 + 1) - lanes);
      chunk.columns[j] = __builtin_convertvector(__builtin_bit_cast(Integers, both), Pack);
      chunk.columns[j + 1] = __builtin_convertvector(__builtin_bit_cast(Integers, both << 16), Pack);
    }
    chunk.scale = from[size(rows) - 1];
    return chunk;
  }

 private:
  /// To the nearest whole number: the sum has no bits left for a fraction.
  static Pack rounded(Pack value) {
    return (value + 0x1.8p23F) - 0x1.8p23F;
  }

  static float largest_lane(Pack value) {
    Quad quads[lanes / 4];
    std::memcpy(quads, &value, sizeof value);
    Quad most = quads[0];
#pragma GCC unroll 4
    for (const Quad quad : quads) most = larger(most, quad);
    return larger(larger(most[0], most[1]), larger(most[2], most[3]));
  }
};

template <class Format>
std::size_t panel_size(Index below) {
  const std::ptrdiff_t height = dofs * below;
  return triangle_size + Format::size(height % lanes) + height / lanes * Format::size(lanes);
}

template <class Format>
[[gnu::always_inline]] inline void prefetch_chunk(const float* chunk) {
  constexpr std::ptrdiff_t size = Format::size(lanes);
#pragma GCC unroll 6
  for (std::ptrdiff_t i = 0; i < size; i += cache_line) __builtin_prefetch(chunk + i);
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

template <class Format>
void pack(const double* source, std::ptrdiff_t stride, const Index* rows, Index below, float* scratch,
          float* panel) {
  using EightDoubles = double __attribute__((vector_size(64)));
  using EightFloats = float __attribute__((vector_size(32)));
  const std::ptrdiff_t height = dofs * below;
  const std::ptrdiff_t scratch_stride = height + lanes + 2;
  for (Index k = 0; k < below; ++k) {
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) {
      EightDoubles entries;
      std::memcpy(&entries, source + stride * j + dofs * rows[k], sizeof entries);
      const auto converted = __builtin_convertvector(entries, EightFloats);
      std::memcpy(scratch + scratch_stride * j + dofs * k, &converted, sizeof converted);
    }
  }
  pack_inverse(source, stride, panel);
  panel += triangle_size;

  const std::ptrdiff_t head = height % lanes;
  Pack columns[dofs];
  float first_chunk[Format::size(lanes)];
  for (int j = 0; j < dofs; ++j) {
    store(scratch + scratch_stride * j + height, Pack{});
    columns[j] = load<Pack>(scratch + scratch_stride * j);
    columns[j] -= keep_last(columns[j], lanes - head);
  }
  Format::write(columns, head, first_chunk);
  std::memcpy(panel, first_chunk, Format::size(head) * sizeof(float));
  panel += Format::size(head);
  for (std::ptrdiff_t i = head; i < height; i += lanes, panel += Format::size(lanes)) {
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) columns[j] = load<Pack>(scratch + scratch_stride * j + i);
    Format::write(columns, lanes, panel);
  }
}

/// The chunk times y, before its scale.
[[gnu::always_inline]] inline Pack product(const Chunk& chunk, const float* y) {
  Pack sum = chunk.columns[0] * y[0];
#pragma GCC unroll 5
  for (int j = 1; j < dofs; ++j) sum += chunk.columns[j] * y[j];
  return sum;
}

[[gnu::always_inline]] inline void add_transposed_product(const Chunk& chunk, Pack rows, Pack* sums) {
  rows *= chunk.scale;
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) sums[j] += chunk.columns[j] * rows;
}

/// Solves for the node whose rows start at `own`, into `slot`, and takes it from the rows up to `end`.
/// Returns the next panel.
template <class Format>
[[gnu::always_inline]] inline const float* forward_panel(const float* panel, float* own, const float* end,
                                                         float* slot) {
  float y[dofs];
#pragma GCC unroll 6
  for (int i = 0; i < dofs; ++i) {
    y[i] = panel[triangle_index(i, 0)] * own[0];
#pragma GCC unroll 6
    for (int j = 1; j <= i; ++j) y[i] += panel[triangle_index(i, j)] * own[j];
    slot[i] = y[i];
  }
  panel += triangle_size;
  prefetch_chunk<Format>(panel + prefetch_distance);
  const std::ptrdiff_t head = (end - own - dofs) & (lanes - 1);
  float* rows = own + dofs + head;
  const Chunk first = Format::read(panel, head);
  store(rows - lanes, load<Pack>(rows - lanes) - keep_last(product(first, y), head) * first.scale);
  for (panel += Format::size(head); rows < end; rows += lanes, panel += Format::size(lanes)) {
    prefetch_chunk<Format>(panel + prefetch_distance);
    const Chunk chunk = Format::read(panel, lanes);
    store(rows, load<Pack>(rows) - product(chunk, y) * chunk.scale);
  }
  return panel;
}

/// The transpose of `forward_panel`, for the panel that ends at `panel`. Returns its start.
template <class Format>
[[gnu::always_inline]] inline const float* backward_panel(const float* panel, float* own, const float* end,
                                                          float* slot) {
  const std::ptrdiff_t head = (end - own - dofs) & (lanes - 1);
  Pack sums[dofs] = {};
  const float* rows = end - lanes;
  for (; rows >= own + dofs; rows -= lanes) {
    panel -= Format::size(lanes);
    prefetch_chunk<Format>(panel - prefetch_distance);
    add_transposed_product(Format::read(panel, lanes), load<Pack>(rows), sums);
  }
  panel -= Format::size(head);
  prefetch_chunk<Format>(panel - prefetch_distance);
  add_transposed_product(Format::read(panel, head), keep_last(load<Pack>(rows), head), sums);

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

template <class Format>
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
      panel = forward_panel<Format>(panel, rows, end, slot);
    }
    for (; rows < end; rows += dofs, ++below) {
      float* to = work + std::ptrdiff_t{slot_size} * *below;
      store(to, load<Quad>(to) + load<Quad>(rows));
      store(to + 4, load<Quad>(to + 4) + load<Quad>(rows + 4));
    }
  }
}

template <class Format>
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
      panel = backward_panel<Format>(panel, rows, end, slot);
    }
  }
}

template <class Format>
constexpr PanelFormat format{panel_size<Format>, pack<Format>, forward<Format>, backward<Format>};

}  // namespace

template <>
const PanelKernels& compiled_kernels<PanelKernels, InstructionSet::NACRE_ISA>() {
  static constexpr PanelKernels table{.fixed_point = format<FixedPoint>, .single = format<Single>};
  return table;
}

}  // namespace nacre

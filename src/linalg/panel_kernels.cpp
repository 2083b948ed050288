#include "core/instruction_set.hpp"
#include "linalg/panel_formats.hpp"

// A group is swept on a dense copy of its rows, which ends on a chunk boundary. So every panel of the
// group finds its chunks at the same aligned places, and only the first of each needs a mask.

namespace nacre::NACRE_ISA::panel {
namespace {

/// Zeroes all but the last `count` lanes.
template <class Real>
NACRE_INLINE PackOf<Real> keep_last(PackOf<Real> value, std::ptrdiff_t count) {
  static constexpr Real steps[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                     1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  return value * load(steps + 16 - lanes_of<Real> + count);
}

/// Adds the halves of a pack until 16 bytes are left.
template <class Real, class Part>
NACRE_INLINE auto fold(const Part& value) {
  if constexpr (sizeof value == 16) {
    return value;
  } else {
    typename VectorOf<Real, sizeof value / sizeof(Real) / 2>::Type halves[2];
    std::memcpy(halves, &value, sizeof value);
    return fold<Real>(halves[0] + halves[1]);
  }
}

/// y = slot - the sum over the lanes, for each of six packs.
NACRE_INLINE void subtract_lane_sums(const float* slot, const PackOf<float>* sums, float* y) {
  const auto add_neighbours = [](Quad a, Quad b) {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
  };
  const auto pair = [&](int j) { return add_neighbours(fold<float>(sums[j]), fold<float>(sums[j + 1])); };
  const Quad low = Quad{slot[0], slot[1], slot[2], slot[3]} - add_neighbours(pair(0), pair(2));
  const Quad high = Quad{slot[4], slot[5], slot[6], slot[7]} - add_neighbours(pair(4), pair(4));
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) y[j] = j < 4 ? low[j] : high[j - 4];
}

NACRE_INLINE void subtract_lane_sums(const double* slot, const PackOf<double>* sums, double* y) {
#pragma GCC unroll 6
  for (int j = 0; j < dofs; ++j) {
    const Pair sum = fold<double>(sums[j]);
    y[j] = slot[j] - (sum[0] + sum[1]);
  }
}

template <class Format>
class Panels {
  using Real = typename Format::Real;
  using Rows = PackOf<Real>;
  static constexpr std::ptrdiff_t lanes = lanes_of<Real>;
  static constexpr std::ptrdiff_t chunk_size = Format::size(lanes);
  static constexpr std::ptrdiff_t cache_line = 64 / sizeof(Real);
  static constexpr std::ptrdiff_t prefetch_distance = 48 * cache_line;

 public:
  static std::size_t bytes(Index below) {
    const std::ptrdiff_t height = dofs * below;
    return sizeof(Real) * (triangle_size + Format::size(height % lanes) + height / lanes * chunk_size);
  }

  static void pack(const PanelSource& source, void* scratch_memory, void* memory) {
    auto* scratch = static_cast<Real*>(scratch_memory);
    auto* panel = static_cast<Real*>(memory);
    const std::ptrdiff_t height = dofs * source.below;
    const std::ptrdiff_t stride = height + lanes + 2;
    for (std::ptrdiff_t k = 0; k < source.below; ++k) {
      const double* block = source.tiles + source.offsets[k];
#pragma GCC unroll 6
      for (int j = 0; j < dofs; ++j) {
        VectorOf<double, 8>::Type entries;
        std::memcpy(&entries, block + strip_rows * j, sizeof entries);
        store(scratch + stride * j + dofs * k,
              __builtin_convertvector(entries, typename VectorOf<Real, 8>::Type));
      }
    }
    pack_inverse(source.triangle, panel);
    panel += triangle_size;

    const std::ptrdiff_t head = height % lanes;
    Rows columns[dofs];
    Real first_chunk[chunk_size];
    for (int j = 0; j < dofs; ++j) {
      store(scratch + stride * j + height, Rows{});
      columns[j] = load(scratch + stride * j);
      columns[j] -= keep_last<Real>(columns[j], lanes - head);
    }
    Format::write(columns, head, first_chunk);
    std::memcpy(panel, first_chunk, Format::size(head) * sizeof(Real));
    panel += Format::size(head);
    for (std::ptrdiff_t i = head; i < height; i += lanes, panel += chunk_size) {
#pragma GCC unroll 6
      for (int j = 0; j < dofs; ++j) columns[j] = load(scratch + stride * j + i);
      Format::write(columns, lanes, panel);
    }
  }

  static void forward(const PanelRun& run, void* work_memory, void* scratch_memory) {
    auto* work = static_cast<Real*>(work_memory);
    auto* scratch = static_cast<Real*>(scratch_memory);
    const auto* panel = static_cast<const Real*>(run.panels);
    const Index* below = run.slots;
    Real* slot = work + std::ptrdiff_t{slot_size} * run.first_slot;
    for (Index g = 0; g < run.group_count; ++g) {
      const PanelGroup group = run.groups[g];
      Real* end = end_of_rows(scratch, group);
      std::memset(scratch, 0, (end - scratch + slot_size) * sizeof(Real));
      Real* rows = end - dofs * (group.width + group.below);
      for (std::ptrdiff_t k = 0; k < group.width; ++k) {
        std::memcpy(rows + dofs * k, slot + slot_size * k, dofs * sizeof(Real));
      }
      for (Index k = 0; k < group.width; ++k, rows += dofs, slot += slot_size) {
        panel = forward_panel(panel, rows, end, slot);
      }
      for (; rows < end; rows += dofs, ++below) add_to_slot(rows, work + std::ptrdiff_t{slot_size} * *below);
    }
  }

  static void backward(const PanelRun& run, void* work_memory, void* scratch_memory) {
    auto* work = static_cast<Real*>(work_memory);
    auto* scratch = static_cast<Real*>(scratch_memory);
    const auto* panel = static_cast<const Real*>(run.panels_end);
    const Index* below = run.slots_end;
    Real* slot = work + std::ptrdiff_t{slot_size} * run.end_slot;
    for (Index g = run.group_count - 1; g >= 0; --g) {
      const PanelGroup group = run.groups[g];
      Real* end = end_of_rows(scratch, group);
      Real* rows = end - dofs * group.below;
      // Masked lanes are multiplied by zero, so they must not hold what an earlier overflow left.
      std::memset(scratch, 0, (rows - scratch) * sizeof(Real));
      below -= group.below;
      // Each copy also writes past the node's rows, so they go upwards.
      for (Index k = 0; k < group.below; ++k) {
        std::memcpy(rows + dofs * k, work + std::ptrdiff_t{slot_size} * below[k], slot_size * sizeof(Real));
      }
      for (Index k = 0; k < group.width; ++k) {
        rows -= dofs;
        slot -= slot_size;
        panel = backward_panel(panel, rows, end, slot);
      }
    }
  }

 private:
  static Real* end_of_rows(Real* scratch, PanelGroup group) {
    return scratch + lanes + (dofs * (group.width + group.below) + lanes - 1) / lanes * lanes;
  }

  NACRE_INLINE static void add_to_slot(const Real* rows, Real* slot) {
    typename VectorOf<Real, slot_size>::Type term, sum;
    std::memcpy(&term, rows, sizeof term);
    std::memcpy(&sum, slot, sizeof sum);
    store(slot, sum + term);
  }

  NACRE_INLINE static void prefetch_chunk(const Real* chunk) {
#pragma GCC unroll 6
    for (std::ptrdiff_t i = 0; i < chunk_size; i += cache_line) __builtin_prefetch(chunk + i);
  }

  static void pack_inverse(const double* triangle, Real* panel) {
    double inverse[triangle_size];
#pragma GCC unroll 6
    for (int i = 0; i < dofs; ++i) {
      const double reciprocal = triangle[triangle_index(i, i)];
      inverse[triangle_index(i, i)] = reciprocal;
#pragma GCC unroll 6
      for (int j = 0; j < i; ++j) {
        double sum = 0;
#pragma GCC unroll 6
        for (int k = j; k < i; ++k) sum += triangle[triangle_index(i, k)] * inverse[triangle_index(k, j)];
        inverse[triangle_index(i, j)] = -sum * reciprocal;
      }
    }
#pragma GCC unroll 21
    for (int i = 0; i < triangle_size; ++i) panel[i] = static_cast<Real>(inverse[i]);
  }

  /// The chunk times y, before its scale.
  NACRE_INLINE static Rows product(const Chunk<Real>& chunk, const Real* y) {
    Rows sum = chunk.columns[0] * y[0];
#pragma GCC unroll 5
    for (int j = 1; j < dofs; ++j) sum += chunk.columns[j] * y[j];
    return sum;
  }

  NACRE_INLINE static void add_transposed_product(const Chunk<Real>& chunk, Rows rows, Rows* sums) {
    rows *= chunk.scale;
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) sums[j] += chunk.columns[j] * rows;
  }

  /// Solves for the node whose rows start at `own`, into `slot`, and takes it from the rows up to `end`.
  /// Returns the next panel.
  NACRE_INLINE static const Real* forward_panel(const Real* panel, Real* own, const Real* end, Real* slot) {
    Real y[dofs];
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
    Real* rows = own + dofs + head;
    const Chunk<Real> first = Format::read(panel, head);
    store(rows - lanes, load(rows - lanes) - keep_last<Real>(product(first, y), head) * first.scale);
    for (panel += Format::size(head); rows < end; rows += lanes, panel += chunk_size) {
      prefetch_chunk(panel + prefetch_distance);
      const Chunk<Real> chunk = Format::read(panel, lanes);
      store(rows, load(rows) - product(chunk, y) * chunk.scale);
    }
    return panel;
  }

  /// The transpose of `forward_panel`, for the panel that ends at `panel`. Returns its start.
  NACRE_INLINE static const Real* backward_panel(const Real* panel, Real* own, const Real* end, Real* slot) {
    const std::ptrdiff_t head = (end - own - dofs) & (lanes - 1);
    Rows sums[dofs] = {};
    const Real* rows = end - lanes;
    for (; rows >= own + dofs; rows -= lanes) {
      panel -= chunk_size;
      prefetch_chunk(panel - prefetch_distance);
      add_transposed_product(Format::read(panel, lanes), load(rows), sums);
    }
    panel -= Format::size(head);
    prefetch_chunk(panel - prefetch_distance);
    add_transposed_product(Format::read(panel, head), keep_last<Real>(load(rows), head), sums);

    Real y[dofs];
    subtract_lane_sums(slot, sums, y);
    panel -= triangle_size;
#pragma GCC unroll 6
    for (int j = 0; j < dofs; ++j) {
      Real x = panel[triangle_index(j, j)] * y[j];
#pragma GCC unroll 6
      for (int i = j + 1; i < dofs; ++i) x += panel[triangle_index(i, j)] * y[i];
      own[j] = slot[j] = x;
    }
    return panel;
  }
};

template <class Format>
constexpr PanelFormat format{Panels<Format>::bytes, Panels<Format>::pack, Panels<Format>::forward,
                             Panels<Format>::backward};

constexpr PanelKernels kernels{
    {format<FixedPoint>, format<FloatingPoint<float>>, format<FloatingPoint<double>>}};

}  // namespace
}  // namespace nacre::NACRE_ISA::panel

template <>
const nacre::PanelKernels& nacre::compiled_kernels<nacre::PanelKernels, nacre::InstructionSet::NACRE_ISA>() {
  return NACRE_ISA::panel::kernels;
}

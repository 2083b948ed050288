#include "linalg/multifrontal_factor.hpp"

#include <atomic>
#include <bit>

#include "linalg/flush_to_zero.hpp"

namespace nacre {

/// One front while it is factorised. Rows and columns count nodes, from its first pivot.
class MultifrontalFactor::Front {
 public:
  Front(MultifrontalFactor& factor, const BlockMatrix& matrix, Index number, Workspace& workspace)
      : factor_(&factor),
        plan_(&factor.plan_),
        matrix_(&matrix),
        workspace_(&workspace),
        number_(number),
        first_place_(plan_->supernodes.first[number]),
        height_(static_cast<Index>(plan_->supernodes.rows(number).size())),
        pivots_{.tiles = workspace.pivot_tiles,
                .triangles = workspace.triangles.data(),
                .width = plan_->supernodes.width(number),
                .padding = padding_of(height_),
                .negative = factor.negative_.empty() ? nullptr : &factor.negative_[first_place_]} {}

  /// With a team, shares the strips out. Returns false if a pivot breaks down.
  [[nodiscard]] bool factorise(Team* team) const {
    // So many columns of two strips stay in the first-level cache.
    constexpr Index pivots_at_once = 16;
    const Index strips = strips_of(height_);
    for (Index first = 0; first < pivots_.width; first += pivots_at_once) {
      const NodeRange columns{first, std::min(first + pivots_at_once, pivots_.width)};
      const Index under = strip_of(columns.end - 1) + 1;
      for (Index strip = strip_of(first); strip < under; ++strip) {
        if (!eliminate(columns, strip)) return false;
      }
      for_each(team, under, strips, [&](Index strip) { eliminate(columns, strip); });
      for_each(team, strip_of(columns.end), strips, [&](Index strip) { update(columns, strip); });
      const Index parts = team != nullptr ? team->size() : 1;
      for_each(team, 0, parts, [&](Index part) {
        Workspace& scratch = team != nullptr ? factor_->workspaces_[part] : *workspace_;
        const Index count = columns.end - first;
        for (Index k = count * part / parts; k < count * (part + 1) / parts; ++k) store(first + k, scratch);
      });
    }
    return true;
  }

 private:
  template <class Work>
  static void for_each(Team* team, Index first, Index end, const Work& work) {
    if (team == nullptr) {
      for (Index i = first; i < end; ++i) work(i);
      return;
    }
    team->for_each(end - first, [&](int i) {
      [[maybe_unused]] const FlushToZero flush;
      work(first + i);
    });
  }

  [[nodiscard]] Index strip_of(Index row) const { return (row + pivots_.padding) / strip_nodes; }
  [[nodiscard]] Index end_of(Index strip) const { return strip_nodes * (strip + 1) - pivots_.padding; }
  /// Where a row starts in the tiles of its strip.
  [[nodiscard]] std::ptrdiff_t within_tile(Index row) const {
    return std::ptrdiff_t{node_dofs} * ((row + pivots_.padding) % strip_nodes);
  }
  [[nodiscard]] double* pivot_tile(Index strip, Index column) const {
    return pivots_.tiles + tile_size * (std::ptrdiff_t{strip} * pivots_.width + column);
  }
  [[nodiscard]] double* update_of(Index s) const {
    const FrontPlan::Front& front = plan_->fronts[s];
    double* area = front.area == FrontPlan::shared ? factor_->shared_updates_.as<double>()
                                                   : workspace_->stacks[front.area];
    return area + tile_size * front.offset;
  }

  // Tiles are assembled just before their first use, while they are in the cache.
  bool eliminate(NodeRange columns, Index strip) const {
    columns.end = std::min(columns.end, end_of(strip));
    if (columns.first == 0) assemble(strip, columns, pivot_tile(strip, 0));
    return factor_->kernels_->eliminate(pivots_, columns, strip);
  }

  void update(NodeRange used, Index strip) const {
    const auto update_columns = [&](NodeRange columns, double* tiles) {
      if (used.first == 0) assemble(strip, columns, tiles);
      factor_->kernels_->update(pivots_, used, strip, columns, tiles);
    };
    const Index end = end_of(strip);
    if (used.end < pivots_.width) {
      update_columns({used.end, std::min(pivots_.width, end)}, pivot_tile(strip, used.end));
    }
    if (end > pivots_.width) {
      const std::ptrdiff_t before =
          tiles_before(strip - strip_of(pivots_.width), padding_of(height_ - pivots_.width));
      update_columns({pivots_.width, end}, update_of(number_) + tile_size * before);
    }
  }

  void assemble(Index strip, NodeRange columns, double* tiles) const {
    const NodeRange rows{std::max(end_of(strip) - strip_nodes, 0), end_of(strip)};
    std::fill_n(tiles, tile_size * (columns.end - columns.first), 0.0);
    if (columns.first < pivots_.width) write_matrix(rows, columns, tiles);
    for (Index child = plan_->fronts[number_].first_child; child >= 0;
         child = plan_->fronts[child].next_sibling) {
      add_update(child, rows, columns, tiles);
    }
  }

  void write_matrix(NodeRange rows, NodeRange columns, double* tiles) const {
    const OrderedSystem& system = *factor_->system_;
    for (Index column = columns.first; column < columns.end; ++column, tiles += tile_size) {
      const Index place = first_place_ + column;
      const Index* link_row = &plan_->link_rows[system.lower_links_before(place)];
      for (const auto& link : system.lower_links(place)) {
        const Index row = *link_row++;
        if (row < rows.first || row >= rows.end) continue;
        const double* scale = system.scale_at(place);
        double* to = tiles + within_tile(row);
        factor_->kernels_->write_block(matrix_->block(link.block), matrix_->block(link.mirror),
                                       system.scale_at(link.place), scale, to);
        for (int j = 0; row == column && j < node_dofs; ++j) {
          if (scale[j] == 0) to[(strip_rows + 1) * j] = 1;
        }
      }
    }
  }

  void add_update(Index child, NodeRange rows, NodeRange columns, double* tiles) const {
    const Index* in_parent = plan_->rows_in_parent(child);
    const Index* before = plan_->rows_before(child);
    const Index padding = padding_of(before[height_]);
    const Index first = before[columns.first];
    for (Index i = std::max(before[rows.first], first); i < before[rows.end]; ++i) {
      const double* from = update_of(child) +
                           tile_size * (tiles_before((i + padding) / strip_nodes, padding) + first) +
                           std::ptrdiff_t{node_dofs} * ((i + padding) % strip_nodes);
      factor_->kernels_->add_row(from, in_parent + first, std::min(before[columns.end], i + 1) - first,
                                 columns.first, tiles + within_tile(in_parent[i]));
    }
  }

  /// Leaves out the zero blocks that merging brought in.
  void store(Index column, Workspace& scratch) const {
    const Index place = first_place_ + column;
    const auto rows = plan_->supernodes.rows(number_);
    std::ptrdiff_t* offset = scratch.block_offsets.data();
    Index row = column;
    for (const Index below : factor_->system_->elimination().supernodes.under(place)) {
      while (rows[row] != below) ++row;
      *offset++ = tile_size * strip_of(row) * pivots_.width + within_tile(row);
    }
    factor_->compact_.store(place,
                            {.triangle = pivots_.triangles + std::ptrdiff_t{triangle_size} * column,
                             .tiles = pivot_tile(0, column),
                             .offsets = scratch.block_offsets.data(),
                             .below = static_cast<Index>(offset - scratch.block_offsets.data())},
                            scratch.pack_scratch.data());
  }

  MultifrontalFactor* factor_;
  const FrontPlan* plan_;
  const BlockMatrix* matrix_;
  Workspace* workspace_;
  Index number_;
  Index first_place_;
  Index height_;
  PivotColumns pivots_;
};

// The pivot columns come first, since packing reads a little past them.
MultifrontalFactor::Workspace::Workspace(const FrontPlan& plan)
    : memory((plan.pivot_tiles + plan.area_tiles[0] + plan.area_tiles[1] + 1) * tile_size * sizeof(double)),
      stacks{memory.as<double>() + tile_size * plan.pivot_tiles,
             memory.as<double>() + tile_size * (plan.pivot_tiles + plan.area_tiles[0])},
      pivot_tiles(memory.as<double>()),
      triangles(std::size_t{triangle_size} * plan.widest),
      block_offsets(plan.tallest),
      pack_scratch(node_dofs * panel_scratch_bytes(plan.tallest)) {}

MultifrontalFactor::MultifrontalFactor(const OrderedSystem& system, Pivots pivots)
    : system_(&system),
      kernels_(&kernels_for<FrontKernels>(system.layout().instruction_set())),
      plan_(plan_fronts(system, system.layout().team().size())),
      compact_(system.layout(), system.elimination().supernodes),
      shared_updates_(plan_.area_tiles[FrontPlan::shared] * tile_size * sizeof(double)),
      negative_(pivots == Pivots::of_either_sign ? system.elimination().places() : 0) {
  for (int i = 0; i < system.layout().team().size(); ++i) workspaces_.emplace_back(plan_);
}

bool MultifrontalFactor::factorise(const BlockMatrix& matrix) {
  Team& team = system_->layout().team();
  const Supernodes& supernodes = plan_.supernodes;
  std::ranges::fill(negative_, 0);
  std::atomic<std::size_t> next{0};
  std::atomic<bool> sound{true};
  team.for_each(team.size(), [&](int thread) {
    [[maybe_unused]] const FlushToZero flush;
    for (std::size_t i = next++; i < plan_.subtrees.size(); i = next++) {
      const auto [first, root] = plan_.subtrees[i];
      for (Index s = first; s <= root && sound; ++s) {
        if (s < root) system_->prefetch(matrix, supernodes.first[s + 1], supernodes.first[s + 2]);
        if (!Front(*this, matrix, s, workspaces_[thread]).factorise(nullptr)) sound = false;
      }
    }
  });

  [[maybe_unused]] const FlushToZero flush;
  return sound && std::ranges::all_of(plan_.top, [&](Index s) {
           constexpr std::size_t fewest_shared_rows = 40;
           const bool shared = supernodes.rows(s).size() >= fewest_shared_rows;
           return Front(*this, matrix, s, workspaces_[0]).factorise(shared ? &team : nullptr);
         });
}

Index MultifrontalFactor::negative_pivots() const {
  Index count = 0;
  for (const unsigned char bits : negative_) count += std::popcount(bits);
  return count;
}

void MultifrontalFactor::release() {
  compact_.release();
  shared_updates_.release();
  for (Workspace& workspace : workspaces_) workspace.memory.release();
}

// The weights are fitted to timings of shell meshes with 600 to 100,000 nodes.
FactorCost MultifrontalFactor::cost() const {
  constexpr std::array per_entry{1.1, 2.0, 4.0};
  const auto entries = static_cast<double>(compact_.entries());
  return {.factorise = 0.07 * plan_.flops + 20 * entries,
          .apply = per_entry[static_cast<int>(compact_.storage())] * entries};
}

}  // namespace nacre

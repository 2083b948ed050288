#include "linalg/ordered_system.hpp"

#include <cmath>

#include "linalg/vectors.hpp"

namespace nacre {
namespace {

using NodeValues = std::array<double, node_dofs>;

/// Entry (i, j) of the turn is at `row_step i + column_step j`.
template <int row_step, int column_step>
[[gnu::always_inline]] inline NodeValues turned(const NodeTurn& turn, const NodeValues& v) {
  const auto row = [](const std::array<double, 9>& t, std::size_t i, const double* x) {
    return t[row_step * i] * x[0] + t[row_step * i + column_step] * x[1] +
           t[row_step * i + column_step + column_step] * x[2];
  };
  return {row(turn.translation, 0, v.data()), row(turn.translation, 1, v.data()),
          row(turn.translation, 2, v.data()), row(turn.rotation, 0, &v[3]),
          row(turn.rotation, 1, &v[3]),       row(turn.rotation, 2, &v[3])};
}

NodeValues values_at(std::span<const double> vector, Index node) {
  const double* v = &vector[std::size_t{node_dofs} * node];
  return {v[0], v[1], v[2], v[3], v[4], v[5]};
}

/// The ordered vector is visited out of order, and a sweep has just pushed it out of the cache.
[[gnu::always_inline]] inline void prefetch_ahead(std::span<const double> ordered,
                                                  std::span<const Index> place_of, std::size_t node) {
  constexpr std::size_t distance = 24;
  const std::size_t place = std::max(place_of[std::min(node + distance, place_of.size() - 1)], 0);
  __builtin_prefetch(&ordered[node_dofs * place]);
  __builtin_prefetch(&ordered[node_dofs * place + node_dofs - 1]);
}

}  // namespace

OrderedSystem::OrderedSystem(const BlockPattern& pattern)
    : pattern_(&pattern), elimination_(analyse(pattern)), scale_(pattern.layout().rows()) {
  links_.reserve(pattern.columns().size());
  for (const Index node : elimination_.node_at) {
    Index lower = 0;
    for (Index k = pattern.row_start()[node]; k < pattern.row_start()[node + 1]; ++k) {
      const Index other = pattern.columns()[k];
      links_.push_back(
          {.place = elimination_.place_of[other], .block = pattern.find(other, node), .mirror = k});
      if (elimination_.place_of[other] >= elimination_.place_of[node]) ++lower;
    }
    std::ranges::sort(links_.begin() + link_start_.back(), links_.end(), {}, &Link::place);
    link_start_.push_back(static_cast<Index>(links_.size()));
    lower_before_.push_back(lower_before_.back() + lower);
  }
}

bool OrderedSystem::scale_by_diagonal(const BlockMatrix& matrix) {
  const auto count_not_positive = [&](Index first, Index end) {
    Index count = 0;
    for (Index node = first; node < end; ++node) {
      if (layout().free()[node] == 0) continue;
      const double* block = matrix.block(pattern_->find(node, node));
      for (int i = 0; i < node_dofs; ++i) {
        if (!layout().is_free(node, i)) continue;
        const double entry = block[node_dofs * i + i];
        if (entry <= 0) ++count;
        scale_[node_dofs * node + i] = 1 / std::sqrt(entry != 0 ? std::abs(entry) : matrix.norm());
      }
    }
    return count;
  };
  return layout().reduce<Index>(count_not_positive, [](Index& total, Index part) { total += part; }) == 0;
}

// Ruiz's iteration, on the larger of each row and its column.
void OrderedSystem::balance(const BlockMatrix& matrix) {
  row_sizes_.resize(scale_.size());
  const auto measure = [&](Index node) {
    double* sizes = &row_sizes_[std::size_t{node_dofs} * node];
    std::fill_n(sizes, node_dofs, 0.0);
    if (layout().free()[node] == 0) return;
    for (const Link& link : links(elimination_.place_of[node])) {
      const double* other_scale = scale_at(link.place);
      for (int j = 0; j < node_dofs; ++j) {
        for (int i = 0; i < node_dofs; ++i) {
          const double entry = std::max(std::abs(matrix.block(link.block)[node_dofs * j + i]),
                                        std::abs(matrix.block(link.mirror)[node_dofs * i + j]));
          sizes[j] = std::max(sizes[j], entry * other_scale[i] * scale_of(node)[j]);
        }
      }
    }
  };
  constexpr int most_passes = 12;
  bool balanced = false;
  for (int pass = 0; pass < most_passes && !balanced; ++pass) {
    layout().for_ranges([&](Index first, Index end) {
      for (Index node = first; node < end; ++node) measure(node);
    });
    balanced = true;
    for (std::size_t i = 0; i < scale_.size(); ++i) {
      if (row_sizes_[i] == 0) continue;
      scale_[i] /= std::sqrt(row_sizes_[i]);
      balanced = balanced && row_sizes_[i] > 0.5 && row_sizes_[i] < 2;
    }
  }
}

void OrderedSystem::prefetch(const BlockMatrix& matrix, Index first_place, Index end_place) const {
  for (Index place = first_place; place < end_place; ++place) {
    for (const Link& link : lower_links(place)) {
#pragma GCC unroll 6
      for (int i = 0; i < block_size; i += 7) {
        __builtin_prefetch(matrix.block(link.block) + i, 0, 2);
        __builtin_prefetch(matrix.block(link.mirror) + i, 0, 2);
      }
    }
  }
}

double OrderedSystem::gather(std::span<const double> rhs, std::span<const NodeTurn> turns,
                             std::span<double> ordered) const {
  const auto gather_range = [&](Index first, Index end) {
    NodeValues most{};
    for (Index node = first; node < end; ++node) {
      const Index place = elimination_.place_of[node];
      if (place < 0) continue;
      prefetch_ahead(ordered, elimination_.place_of, node);
      NodeValues values = values_at(rhs, node);
      if (!turns.empty()) values = turned<3, 1>(turns[node], values);
      const double* scale = scale_of(node);
      double* to = &ordered[std::size_t{node_dofs} * place];
#pragma GCC unroll 6
      for (int i = 0; i < node_dofs; ++i) {
        values[i] *= scale[i];
        most[i] = std::max(most[i], std::abs(values[i]));
        to[i] = values[i];
      }
    }
    return std::ranges::max(most);
  };
  return layout().reduce<double>(gather_range, keep_larger);
}

void OrderedSystem::scatter(std::span<const double> ordered, std::span<const NodeTurn> turns,
                            std::span<double> x) const {
  layout().for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const FreeMask free = layout().free()[node];
      NodeValues values{};
      if (free != 0) {
        prefetch_ahead(ordered, elimination_.place_of, node);
        values = values_at(ordered, elimination_.place_of[node]);
#pragma GCC unroll 6
        for (int i = 0; i < node_dofs; ++i) values[i] *= scale_of(node)[i];
        if (!turns.empty()) values = turned<1, 3>(turns[node], values);
      }
      double* to = &x[std::size_t{node_dofs} * node];
#pragma GCC unroll 6
      for (int i = 0; i < node_dofs; ++i) to[i] = values[i];
      if (free == all_free) continue;
      for (int i = 0; i < node_dofs; ++i) {
        if (!layout().is_free(node, i)) to[i] = 0;
      }
    }
  });
}

}  // namespace nacre

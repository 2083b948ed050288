#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/layout.hpp"

namespace nacre {

inline constexpr int block_size = node_dofs * node_dofs;

/// Which 6 x 6 blocks exist, by rows. It is symmetric. A node with no free row has no block; every
/// other node has at least its diagonal one.
class BlockPattern {
 public:
  /// `cliques` lists, `clique_size` at a time, the nodes that are coupled with each other.
  BlockPattern(const Layout& layout, std::span<const Index> cliques, int clique_size);

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  /// Row i has the blocks from `row_start()[i]` up to `row_start()[i + 1]`, ascending by column.
  [[nodiscard]] std::span<const Index> row_start() const { return row_start_; }
  [[nodiscard]] std::span<const Index> columns() const { return columns_; }
  /// The number of a block, or -1 if it does not exist.
  [[nodiscard]] Index find(Index row, Index column) const;

 private:
  const Layout* layout_;
  std::vector<Index> row_start_;
  std::vector<Index> columns_;
};

/// A square matrix on the free rows. To fill it: `set_zero`, add to its blocks, `finish`.
class BlockMatrix {
 public:
  explicit BlockMatrix(const BlockPattern& pattern);

  [[nodiscard]] const BlockPattern& pattern() const { return *pattern_; }
  /// Entry (i, j) of a block is at 6 j + i.
  [[nodiscard]] double* block(Index number) { return values_.data() + std::ptrdiff_t{block_size} * number; }
  [[nodiscard]] const double* block(Index number) const {
    return values_.data() + std::ptrdiff_t{block_size} * number;
  }

  void set_zero();
  /// Zeroes the fixed rows and columns, their diagonal included, and takes the norm.
  void finish();
  /// The infinity norm at the last `finish`; not finite if an entry is not.
  [[nodiscard]] double norm() const { return norm_; }
  /// Differs between any two calls of `finish`, on any matrices.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  void multiply(std::span<const double> x, std::span<double> product) const;

 private:
  const BlockPattern* pattern_;
  Vector values_;
  double norm_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace nacre

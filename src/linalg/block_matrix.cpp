#include "linalg/block_matrix.hpp"

#include <atomic>
#include <numeric>

#include "linalg/vectors.hpp"

namespace nacre {
namespace {

void zero_fixed(double* block, FreeMask rows, FreeMask columns) {
  for (int j = 0; j < node_dofs; ++j) {
    for (int i = 0; i < node_dofs; ++i) {
      if ((rows >> i & columns >> j & 1) == 0) block[node_dofs * j + i] = 0;
    }
  }
}

}  // namespace

BlockPattern::BlockPattern(const Layout& layout, std::span<const Index> cliques, int clique_size)
    : layout_(&layout), row_start_(layout.nodes() + 1) {
  std::vector<Index> member_start(layout.nodes() + 1);
  for (const Index node : cliques) ++member_start[node];
  std::partial_sum(member_start.begin(), member_start.end(), member_start.begin());
  std::vector<std::size_t> clique_at(cliques.size());
  for (std::size_t k = 0; k < cliques.size(); ++k)
    clique_at[--member_start[cliques[k]]] = k - k % clique_size;

  std::vector<Index> last_row(layout.nodes(), -1);
  for (Index row = 0; row < layout.nodes(); ++row) {
    const auto add = [&](Index column) {
      if (layout.free()[column] == 0 || last_row[column] == row) return;
      last_row[column] = row;
      columns_.push_back(column);
    };
    if (layout.free()[row] != 0) {
      add(row);
      for (Index k = member_start[row]; k < member_start[row + 1]; ++k) {
        std::ranges::for_each(cliques.subspan(clique_at[k], clique_size), add);
      }
      std::sort(columns_.begin() + row_start_[row], columns_.end());
    }
    row_start_[row + 1] = static_cast<Index>(columns_.size());
  }
}

Index BlockPattern::find(Index row, Index column) const {
  const auto end = columns_.begin() + row_start_[row + 1];
  const auto found = std::lower_bound(columns_.begin() + row_start_[row], end, column);
  return found != end && *found == column ? static_cast<Index>(found - columns_.begin()) : -1;
}

BlockMatrix::BlockMatrix(const BlockPattern& pattern)
    : pattern_(&pattern), values_(pattern.columns().size() * block_size) {}

void BlockMatrix::set_zero() {
  const auto row_start = pattern_->row_start();
  pattern_->layout().for_ranges(
      [&](Index first, Index end) { std::fill(block(row_start[first]), block(row_start[end]), 0.0); });
}

void BlockMatrix::finish() {
  static std::atomic<std::uint64_t> revisions{0};
  revision_ = ++revisions;

  const Layout& layout = pattern_->layout();
  const auto row_start = pattern_->row_start();
  const auto free = layout.free();
  const auto& kernels = kernels_for<MatrixKernels>(layout.instruction_set());
  norm_ = layout.reduce<double>(
      [&](Index first, Index end) {
        for (Index row = first; row < end; ++row) {
          for (Index k = row_start[row]; k < row_start[row + 1]; ++k) {
            const FreeMask columns = free[pattern_->columns()[k]];
            if ((free[row] & columns) != all_free) zero_fixed(block(k), free[row], columns);
          }
        }
        return kernels.largest_row_sum(row_start.data(), block(0), first, end);
      },
      keep_larger);
}

void BlockMatrix::multiply(std::span<const double> x, std::span<double> product) const {
  const auto& kernels = kernels_for<MatrixKernels>(pattern_->layout().instruction_set());
  pattern_->layout().for_ranges([&](Index first, Index end) {
    kernels.multiply(pattern_->row_start().data(), pattern_->columns().data(), block(0), first, end, x.data(),
                     product.data());
  });
}

}  // namespace nacre

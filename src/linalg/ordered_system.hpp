#pragma once

#include <span>
#include <vector>

#include "linalg/elimination.hpp"
#include "linalg/linear_solver.hpp"

namespace nacre {

/// The system as every factor sees it: P S K S Pᵀ, where P is the order of elimination and the
/// diagonal S brings the largest entries to about one, with the identity on the fixed rows.
class OrderedSystem {
 public:
  /// A block in a column of the ordered matrix.
  struct Link {
    Index place;   ///< of its row
    Index block;   ///< its number in the pattern
    Index mirror;  ///< that of the block across the diagonal
  };

  explicit OrderedSystem(const BlockPattern& pattern);

  [[nodiscard]] const Layout& layout() const { return pattern_->layout(); }
  [[nodiscard]] const Elimination& elimination() const { return elimination_; }
  [[nodiscard]] std::size_t size() const { return std::size_t{node_dofs} * elimination_.places(); }
  /// Ascending.
  [[nodiscard]] std::span<const Link> links(Index place) const {
    return {links_.data() + link_start_[place], links_.data() + link_start_[place + 1]};
  }
  [[nodiscard]] Index links_before(Index place) const { return link_start_[place]; }
  /// Those on and under the diagonal.
  [[nodiscard]] std::span<const Link> lower_links(Index place) const {
    return links(place).last(lower_before_[place + 1] - lower_before_[place]);
  }
  [[nodiscard]] Index lower_links_before(Index place) const { return lower_before_[place]; }

  /// Chooses S for a unit diagonal. Returns whether the diagonal is positive.
  bool scale_by_diagonal(const BlockMatrix& matrix);
  /// Improves that S until every row has its largest entry near one, as a definite matrix does already.
  void balance(const BlockMatrix& matrix);

  /// Fetches the blocks that the lower links of these places need.
  void prefetch(const BlockMatrix& matrix, Index first_place, Index end_place) const;
  /// The six entries of S at a place; zero on fixed rows.
  [[nodiscard]] const double* scale_at(Index place) const { return scale_of(elimination_.node_at[place]); }

  /// ordered = P S Tᵀ rhs; returns its largest magnitude. No turns means T = I.
  double gather(std::span<const double> rhs, std::span<const NodeTurn> turns,
                std::span<double> ordered) const;
  /// x = T S Pᵀ ordered, on the free rows.
  void scatter(std::span<const double> ordered, std::span<const NodeTurn> turns, std::span<double> x) const;

 private:
  [[nodiscard]] const double* scale_of(Index node) const { return &scale_[std::size_t{node_dofs} * node]; }

  const BlockPattern* pattern_;
  Elimination elimination_;
  std::vector<Link> links_;
  std::vector<Index> link_start_{0};
  std::vector<Index> lower_before_{0};  ///< blocks on and under the diagonal in earlier columns
  Vector scale_;                        ///< by node; zero on fixed rows
  Vector row_sizes_;
};

}  // namespace nacre

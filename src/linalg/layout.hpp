#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "core/instruction_set.hpp"
#include "core/team.hpp"
#include "nacre/core/types.hpp"

namespace nacre {

/// Rows per node: three translations, then three rotations.
inline constexpr int node_dofs = 6;

/// Bit k is set if row k of a node is free.
using FreeMask = std::uint8_t;
inline constexpr FreeMask all_free = 0b111111;

/// The rows of a problem and who works on them. A vector has `node_dofs` entries for every node.
/// Sums go over ranges of nodes that the size alone decides, and are joined in order, so that
/// their bits do not depend on the threads.
class Layout {
 public:
  Layout(std::vector<FreeMask> free, Team& team, InstructionSet instruction_set)
      : free_(std::move(free)), team_(&team), instruction_set_(instruction_set) {}

  [[nodiscard]] Index nodes() const { return static_cast<Index>(free_.size()); }
  [[nodiscard]] std::size_t rows() const { return free_.size() * node_dofs; }
  [[nodiscard]] std::span<const FreeMask> free() const { return free_; }
  [[nodiscard]] bool is_free(Index node, int dof) const { return (free_[node] >> dof & 1) != 0; }
  [[nodiscard]] Team& team() const { return *team_; }
  [[nodiscard]] InstructionSet instruction_set() const { return instruction_set_; }

  /// Calls `work(first_node, end_node)` on ranges that cover every node.
  template <class Work>
  void for_ranges(const Work& work) const {
    const Index size = range_size();
    team_->for_each(range_count(), [&](int i) { work(i * size, std::min((i + 1) * size, nodes())); });
  }

  /// Joins the values of `work(first_node, end_node)` by `join(T& total, const T& part)`, from `T{}`.
  template <class T, class Work, class Join>
  [[nodiscard]] T reduce(const Work& work, const Join& join) const {
    std::array<T, max_ranges> parts;
    const Index size = range_size();
    for_ranges([&](Index first, Index end) { parts[first / size] = work(first, end); });
    T total{};
    for (int i = 0; i < range_count(); ++i) join(total, parts[i]);
    return total;
  }

 private:
  static constexpr Index max_ranges = 64;
  static constexpr Index range_unit = 128;

  [[nodiscard]] Index range_size() const { return (nodes() / (max_ranges * range_unit) + 1) * range_unit; }
  [[nodiscard]] int range_count() const { return (nodes() + range_size() - 1) / range_size(); }

  std::vector<FreeMask> free_;
  Team* team_;
  InstructionSet instruction_set_;
};

}  // namespace nacre

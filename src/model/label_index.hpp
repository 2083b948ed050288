#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nacre/core/types.hpp"

namespace nacre {

template <class Item>
[[nodiscard]] std::vector<Label> labels_of(const std::vector<Item>& items) {
  std::vector<Label> labels;
  labels.reserve(items.size());
  for (const Item& item : items) labels.push_back(item.label);
  return labels;
}

/// Sorts and finds nodes or elements by label, however sparse or disordered the labels are.
///
/// The range of labels is cut into about as many equal buckets as there are items. Evenly spread labels
/// are then sorted in linear time and found in constant time; at worst it is a sort and a binary search.
class LabelIndex {
 public:
  /// Two items with one label.
  struct Repeat {
    Index first = 0;
    Index second = 0;
  };

  /// Item i has `labels[i]`.
  explicit LabelIndex(std::vector<Label> labels);

  [[nodiscard]] Label label(Index item) const { return labels_[item]; }

  /// All items, ascending by label.
  [[nodiscard]] std::span<const Index> order() const { return order_; }

  /// The repeat with the lowest label, if there is any.
  [[nodiscard]] std::optional<Repeat> repeat() const;

  /// The item with this label, or else with the next higher one.
  [[nodiscard]] std::optional<Index> find_at_or_above(Label label) const {
    const std::size_t rank = count_below(label);
    if (rank == order_.size()) return {};
    return order_[rank];
  }

  [[nodiscard]] std::optional<Index> find(Label label) const {
    const std::size_t rank = count_below(label);
    if (rank == order_.size() || labels_[order_[rank]] != label) return {};
    return order_[rank];
  }

 private:
  [[nodiscard]] std::uint64_t bucket_of(Label label) const;
  [[nodiscard]] std::size_t count_below(Label label) const;

  std::vector<Label> labels_;
  std::vector<Index> order_;
  std::vector<Index> starts_;  ///< where each bucket begins in `order_`, and where the last one ends
  Label lowest_ = 0;
  Label highest_ = 0;
  int shift_ = 0;  ///< a bucket spans 2^shift labels
};

}  // namespace nacre

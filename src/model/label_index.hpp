#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "nacre/core/types.hpp"

namespace nacre {

/// Finds nodes or elements by label, however sparse or disordered the labels are.
class LabelIndex {
 public:
  /// Two items with one label.
  struct Repeat {
    Index first = 0;
    Index second = 0;
  };

  template <class Item>
  explicit LabelIndex(const std::vector<Item>& items) {
    entries_.reserve(items.size());
    for (const Item& item : items) entries_.emplace_back(item.label, static_cast<Index>(entries_.size()));
    if (!std::is_sorted(entries_.begin(), entries_.end())) std::sort(entries_.begin(), entries_.end());
  }

  /// The repeat with the lowest label, if there is any.
  [[nodiscard]] std::optional<Repeat> repeat() const {
    const auto at = std::adjacent_find(entries_.begin(), entries_.end(),
                                       [](const Entry& a, const Entry& b) { return a.first == b.first; });
    if (at == entries_.end()) return {};
    return Repeat{.first = at[0].second, .second = at[1].second};
  }

  [[nodiscard]] std::optional<Index> find(Label label) const {
    const Entry* entry = at_or_above(label);
    if (entry == nullptr || entry->first != label) return {};
    return entry->second;
  }

  /// The item with this label, or else with the next higher one.
  [[nodiscard]] std::optional<Index> find_at_or_above(Label label) const {
    const Entry* entry = at_or_above(label);
    if (entry == nullptr) return {};
    return entry->second;
  }

 private:
  using Entry = std::pair<Label, Index>;

  [[nodiscard]] const Entry* at_or_above(Label label) const {
    if (entries_.empty()) return nullptr;
    // Most meshes are numbered without gaps, and then the label gives the place.
    const auto guess = static_cast<std::size_t>(label) - static_cast<std::size_t>(entries_.front().first);
    if (guess < entries_.size() && entries_[guess].first == label) return &entries_[guess];
    const auto at = std::lower_bound(entries_.begin(), entries_.end(), Entry{label, 0});
    return at == entries_.end() ? nullptr : &*at;
  }

  std::vector<Entry> entries_;
};

}  // namespace nacre

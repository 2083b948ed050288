#include "model/label_index.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace nacre {

LabelIndex::LabelIndex(std::vector<Label> labels) : labels_(std::move(labels)), order_(labels_.size()) {
  if (labels_.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(labels_);
  lowest_ = lowest;
  highest_ = highest;
  while (bucket_of(highest_) >= 2 * labels_.size()) ++shift_;

  // A counting sort by bucket. Filling from the back turns each bucket's end into its start.
  starts_.resize(bucket_of(highest_) + 2);
  for (const Label label : labels_) ++starts_[bucket_of(label)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (auto item = static_cast<Index>(labels_.size()); item-- > 0;) {
    order_[--starts_[bucket_of(labels_[item])]] = item;
  }

  const auto precedes = [&](Index a, Index b) { return std::pair(labels_[a], a) < std::pair(labels_[b], b); };
  for (std::size_t b = 0; b + 1 < starts_.size(); ++b) {
    if (starts_[b + 1] - starts_[b] < 2) continue;
    std::sort(order_.begin() + starts_[b], order_.begin() + starts_[b + 1], precedes);
  }
}

std::optional<LabelIndex::Repeat> LabelIndex::repeat() const {
  const auto at = std::adjacent_find(order_.begin(), order_.end(),
                                     [&](Index a, Index b) { return labels_[a] == labels_[b]; });
  if (at == order_.end()) return {};
  return Repeat{.first = at[0], .second = at[1]};
}

std::uint64_t LabelIndex::bucket_of(Label label) const {
  return (static_cast<std::uint64_t>(label) - static_cast<std::uint64_t>(lowest_)) >> shift_;
}

std::size_t LabelIndex::count_below(Label label) const {
  if (label <= lowest_) return 0;
  if (label > highest_) return order_.size();
  const std::uint64_t bucket = bucket_of(label);
  if (shift_ == 0) return starts_[bucket];
  return std::partition_point(order_.begin() + starts_[bucket], order_.begin() + starts_[bucket + 1],
                              [&](Index item) { return labels_[item] < label; }) -
         order_.begin();
}

}  // namespace nacre

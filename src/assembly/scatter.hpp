#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "nacre/core/types.hpp"

// Sums the elements' parts into items, which are nodes or matrix blocks. Patches work at the same time:
// each adds to the items that it owns, and to spare copies of the others, which are merged afterwards.
// So the order of every sum depends on the mesh alone.

namespace nacre {

struct ScatterPlan {
  /// `items` gives each part's item, or -1 to drop it. The other two give where each patch's parts and
  /// its own items start.
  ScatterPlan(std::vector<Index> items, std::span<const Index> patch_parts, std::vector<Index> own_items);

  struct Merge {
    Index item, spare;
  };

  std::vector<Index> targets;  ///< of each part: an item, or the complement of a spare
  std::vector<Index> patch_items, patch_spares;
  std::vector<Merge> merges;  ///< ascending by item
};

/// A `Record` is made of doubles.
template <class Record>
class Scatter {
 public:
  explicit Scatter(const ScatterPlan& plan) : plan_(&plan), spares_(width * plan.patch_spares.back()) {}

  /// Must come before the patch's parts.
  void clear(int patch, double* items) {
    const auto zero = [&](double* values, std::span<const Index> start) {
      std::fill(values + width * start[patch], values + width * start[patch + 1], 0.0);
    };
    zero(items, plan_->patch_items);
    zero(spares_.data(), plan_->patch_spares);
  }

  void add(std::ptrdiff_t first_part, std::span<const Record> parts, double* items) {
    const Index* target = &plan_->targets[first_part];
    for (const Record& part : parts) {
      add_record(reinterpret_cast<const double*>(&part),
                 *target >= 0 ? items + width * *target : &spares_[width * ~*target]);
      ++target;
    }
  }

  /// Completes the items from `first` up to `end`, once every patch has added its parts.
  void merge(Index first, Index end, double* items) const {
    auto merge = std::ranges::lower_bound(plan_->merges, first, {}, &ScatterPlan::Merge::item);
    for (; merge != plan_->merges.end() && merge->item < end; ++merge) {
      add_record(&spares_[width * merge->spare], items + width * merge->item);
    }
  }

 private:
  static constexpr std::ptrdiff_t width = sizeof(Record) / sizeof(double);

  static void add_record(const double* __restrict part, double* __restrict sum) {
#pragma GCC unroll 36
    for (int i = 0; i < width; ++i) sum[i] += part[i];
  }

  const ScatterPlan* plan_;
  Vector spares_;
};

}  // namespace nacre

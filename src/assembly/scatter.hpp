#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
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
  ScatterPlan(std::vector<Index> items, std::vector<Index> patch_starts, std::span<const Index> own_items);

  struct Merge {
    Index item, spare;
  };

  std::vector<Index> patch_parts;
  std::vector<Index> targets;          ///< of each part: an item, or the complement of a spare
  std::vector<std::uint8_t> is_first;  ///< of the parts that go to its target
  std::vector<Index> unreached;        ///< items to which their own patch adds nothing, ascending
  Index spares = 0;
  std::vector<Merge> merges;  ///< ascending by item
};

/// A `Record` is made of doubles.
template <class Record>
class Scatter {
 public:
  explicit Scatter(const ScatterPlan& plan) : plan_(&plan), spares_(width * plan.spares) {}

  [[nodiscard]] std::ptrdiff_t first_part(int patch) const { return plan_->patch_parts[patch]; }

  /// The first part of an item overwrites it, which saves a pass through memory to clear it.
  void add(std::ptrdiff_t first, std::span<const Record> parts, double* items) {
    static constexpr std::array<double, width> zeros{};
    const Index* target = &plan_->targets[first];
    const std::uint8_t* is_first = &plan_->is_first[first];
    for (const Record& part : parts) {
      double* sum = *target >= 0 ? items + width * *target : &spares_[width * ~*target];
      add_record(reinterpret_cast<const double*>(&part), *is_first != 0 ? zeros.data() : sum, sum);
      ++target;
      ++is_first;
    }
  }

  /// Completes the items from `first` up to `end`, once every patch has added its parts.
  void merge(Index first, Index end, double* items) const {
    auto item = std::ranges::lower_bound(plan_->unreached, first);
    for (; item != plan_->unreached.end() && *item < end; ++item)
      std::fill_n(items + width * *item, width, 0.0);
    auto merge = std::ranges::lower_bound(plan_->merges, first, {}, &ScatterPlan::Merge::item);
    for (; merge != plan_->merges.end() && merge->item < end; ++merge) {
      add_record(&spares_[width * merge->spare], items + width * merge->item, items + width * merge->item);
    }
  }

 private:
  static constexpr std::ptrdiff_t width = sizeof(Record) / sizeof(double);

  static void add_record(const double* part, const double* before, double* sum) {
    using Pair = double __attribute__((vector_size(16), aligned(8)));
    static_assert(width % 2 == 0);
#pragma GCC unroll 18
    for (int i = 0; i < width / 2; ++i) {
      reinterpret_cast<Pair*>(sum)[i] =
          reinterpret_cast<const Pair*>(before)[i] + reinterpret_cast<const Pair*>(part)[i];
    }
  }

  const ScatterPlan* plan_;
  Vector spares_;
};

}  // namespace nacre

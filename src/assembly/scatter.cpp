#include "assembly/scatter.hpp"

namespace nacre {

ScatterPlan::ScatterPlan(std::vector<Index> items, std::vector<Index> patch_starts,
                         std::span<const Index> own_items)
    : patch_parts(std::move(patch_starts)), targets(std::move(items)), is_first(targets.size()) {
  std::vector<Index> last_spare(own_items.back() + 1, -1);  // by item + 1
  std::vector<bool> reached(own_items.back());
  for (std::size_t patch = 0; patch + 1 < patch_parts.size(); ++patch) {
    const Index first_spare = spares;
    for (Index part = patch_parts[patch]; part < patch_parts[patch + 1]; ++part) {
      const Index item = targets[part];
      if (item >= own_items[patch] && item < own_items[patch + 1]) {
        is_first[part] = reached[item] ? 0 : 1;
        reached[item] = true;
        continue;
      }
      Index& spare = last_spare[item + 1];
      if (spare < first_spare) {
        spare = spares++;
        is_first[part] = 1;
        if (item >= 0) merges.push_back({item, spare});
      }
      targets[part] = ~spare;
    }
  }
  for (Index item = 0; item < own_items.back(); ++item) {
    if (!reached[item]) unreached.push_back(item);
  }
  std::ranges::stable_sort(merges, {}, &Merge::item);
}

}  // namespace nacre

#include "assembly/scatter.hpp"

namespace nacre {

ScatterPlan::ScatterPlan(std::vector<Index> items, std::span<const Index> patch_parts,
                         std::vector<Index> own_items)
    : targets(std::move(items)), patch_items(std::move(own_items)), patch_spares{0} {
  std::vector<Index> last_spare(patch_items.back() + 1, -1);  // by item + 1
  Index spares = 0;
  for (std::size_t patch = 0; patch + 1 < patch_parts.size(); ++patch) {
    for (Index part = patch_parts[patch]; part < patch_parts[patch + 1]; ++part) {
      const Index item = targets[part];
      if (item >= patch_items[patch] && item < patch_items[patch + 1]) continue;
      Index& spare = last_spare[item + 1];
      if (spare < patch_spares[patch]) {
        spare = spares++;
        if (item >= 0) merges.push_back({item, spare});
      }
      targets[part] = ~spare;
    }
    patch_spares.push_back(spares);
  }
  std::ranges::stable_sort(merges, {}, &Merge::item);
}

}  // namespace nacre

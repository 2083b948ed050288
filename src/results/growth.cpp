#include "results/growth.hpp"

#include <algorithm>
#include <cmath>

namespace nacre {

double planned_states(const Step& step, std::int64_t interval) {
  constexpr double fewest_guessed = 64, most_guessed = 4000;
  if (step.procedure == Procedure::frequency) return step.modes.count > 0 ? step.modes.count : fewest_guessed;
  const auto increments = static_cast<double>(step.increment_count());
  return 1 + std::ceil((step.automatic ? std::clamp(increments, fewest_guessed, most_guessed) : increments) /
                       static_cast<double>(interval));
}

hsize_t blocks_per_chunk(std::size_t block_bytes, double planned_blocks) {
  constexpr double wanted_bytes = 128 << 10;
  constexpr double most_bytes = 1 << 30;  // HDF5 allows under 4 GiB
  constexpr double most_chunks = 8000;    // past 8180, an index block exceeds a page and a kill can tear it
  const double blocks = std::max(planned_blocks, 1.0);
  const auto bytes = static_cast<double>(block_bytes);
  const double chunks = std::min(std::ceil(blocks * bytes / wanted_bytes), most_chunks);
  return static_cast<hsize_t>(std::max(1.0, std::min(std::ceil(blocks / chunks), most_bytes / bytes)));
}

hdf5::Series planned_series(hid_t group, const std::string& name, hid_t type, hdf5::Shape block,
                            double planned_blocks) {
  return {group, name.c_str(), type, block,
          blocks_per_chunk(H5Tget_size(type) * block.size(), planned_blocks)};
}

}  // namespace nacre

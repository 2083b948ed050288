#pragma once

#include "nacre/model/step.hpp"
#include "results/hdf5_write.hpp"

// How the growing datasets of a result file are sized.

namespace nacre {

/// How many states of a step are kept if every `interval`-th is; a guess, if its increments are automatic.
[[nodiscard]] double planned_states(const Step& step, std::int64_t interval);

/// Small blocks share a chunk, which spares a page of padding and an index entry for each.
[[nodiscard]] hsize_t blocks_per_chunk(std::size_t block_bytes, double planned_blocks);

/// A series with such chunks. More blocks than planned may be appended.
[[nodiscard]] hdf5::Series planned_series(hid_t group, const std::string& name, hid_t type, hdf5::Shape block,
                                          double planned_blocks);

}  // namespace nacre

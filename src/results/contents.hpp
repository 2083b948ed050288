#pragma once

#include "nacre/results/result_file.hpp"
#include "results/hdf5.hpp"

namespace nacre {

/// Reads all of a result file but its fields. Throws `hdf5::Failure`.
[[nodiscard]] ResultContents read_contents(hid_t root);

}  // namespace nacre

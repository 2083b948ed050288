#pragma once

#include <cstdint>

#include "nacre/model/model.hpp"
#include "results/hdf5.hpp"

namespace nacre {

/// Writes the part of a result file that never changes: the mesh in /VTKHDF, /model and /steps.
void write_model(hid_t file, const Model& model);

/// No less than the size of a file that has no frame or sample yet.
[[nodiscard]] std::uint64_t model_bytes_bound(const Model& model);

}  // namespace nacre

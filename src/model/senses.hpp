#pragma once

#include <optional>

#include "model/doubts.hpp"

namespace nacre {

/// Neighbours whose normals point to opposite sides of the surface, and that share something which follows
/// the normal: a pressure, an offset, or a layup that differs when it is turned over.
[[nodiscard]] std::optional<Doubt> opposed_neighbours(const Model& model);

}  // namespace nacre

#pragma once

#include <vector>

#include "nacre/model/model.hpp"

namespace nacre {

/// A bit for each DOF of each node. The functions below need the model's indices to be sound.
using DofMasks = std::vector<unsigned>;

[[nodiscard]] inline bool has_dof(const DofMasks& masks, Index node, int dof) {
  return (masks[node] >> dof & 1U) != 0;
}

/// The DOFs that a shell, spring or dashpot acts on, and with `inertia` also those that a mass does.
[[nodiscard]] DofMasks resisted_dofs(const Model& model, bool inertia);

/// The DOFs that the first step to take time holds still.
[[nodiscard]] DofMasks initially_fixed_dofs(const Model& model);

}  // namespace nacre

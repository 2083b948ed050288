#pragma once

#include "assembly/shell_mesh.hpp"
#include "nacre/analysis/simulation.hpp"

namespace nacre {

/// Runs the model's one step, which `mesh` was made for.
[[nodiscard]] RunSummary run_step(const Model& model, ShellMesh& mesh, const RunOptions& options,
                                  Observer& observer);

}  // namespace nacre

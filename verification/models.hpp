#pragma once

#include "verification/files.hpp"
#include "verification/grid.hpp"
#include "verification/transient.hpp"

// The models that more than one case runs.

namespace nacre::verification {

/// MacNeal and Harder (1985): five elements in a rectangle. The last four nodes are the inner ones.
/// The first `split` of the five are cut into triangles.
[[nodiscard]] Model distorted_patch(double thickness, int split);

/// C08b: a thick curved patch of 2 x 2 elements, clamped along one edge and loaded at two corners.
[[nodiscard]] Grid curved_patch();
inline constexpr double curved_patch_duration = 0.25;
inline constexpr int curved_patch_steps = 512;  ///< of the coarsest grid

/// C08c: a clamped steel plate of 26 x 26 elements under a step load, written as a deck and read from it.
/// Its one node set is the centre.
[[nodiscard]] Model clamped_plate(const ScratchFolder& folder);

/// A steel strip, 1 x 0.25, clamped at x = 0 and unloaded.
[[nodiscard]] Grid cantilever(double thickness);

/// That strip, free and rolling about its length by 0.1 rad an increment, so that the 32nd of its 40 starts
/// beyond pi.
[[nodiscard]] Grid rolling_strip();

/// Integrates a model as a temporal study. The states are in the order of its mesh.
[[nodiscard]] Transient integrate(const Subject& subject, const Model& model, double duration, int steps);

}  // namespace nacre::verification

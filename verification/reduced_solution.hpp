#pragma once

#include "nacre/model/model.hpp"
#include "verification/convergence.hpp"

namespace nacre::verification {

/// The motion from rest of a smooth shell whose nodes are each free or clamped, at each of `steps` + 1
/// times, in the order of its mesh. Rotations have to stay below 0.6 rad.
///
/// It takes the residual and the mass from the shell, and nothing from the solver: no HHT, Newton loop, null
/// basis, psi or sparse solve. Each rotation is a twist about the director, which has no inertia and is
/// solved for, and then a swing. That leaves an ordinary differential equation in u and the swings, which
/// Dormand and Prince's fifth-order method integrates.
[[nodiscard]] std::vector<Motion> solve_reduced(const Model& model, double duration, int steps);

}  // namespace nacre::verification

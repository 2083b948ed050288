#pragma once

#include "verification/probe.hpp"

namespace nacre::verification {

/// Integrals over the shell's volume, in the model's units, for a point at x = Σ N_i (X_i + u_i + z R_i d_i).
struct VolumeIntegrals {
  std::array<Dense, 3> moments{};  ///< C_k = ∫ rho N_i N_j z^k dV, node by node
  double kinetic_energy = 0;
  double power = 0;  ///< dT/dt
  Column inertia{};  ///< ∫ rho x''·dx/dq dV, scaled as a residual
  Vector3 momentum_rate{}, angular_momentum_rate{};
};

/// Shares no code with the mass: it takes only the mesh and its directors from the shell, and uses its own
/// rotations and 4 x 4 x 4 points in each ply. The integrands are of degree 4, so both rules are exact.
[[nodiscard]] VolumeIntegrals integrate_volume(const Shell& shell, const State& state);

}  // namespace nacre::verification

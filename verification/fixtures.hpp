#pragma once

#include <random>

#include "verification/probe.hpp"

// The elements and states on which C05 and C06 test identities.

namespace nacre::verification {

struct Fixture {
  std::string name;
  Model model;
  int fold_nodes = 0;
};

/// Unsupported and unloaded: flat, distorted, warped, curved and folded shells of both shapes and of every
/// kind of section. They are thick and have E and rho near 1, so that neither stiffness nor inertia, and
/// neither u nor phi, hides the other. The first material and the first section give those sizes.
[[nodiscard]] std::vector<Fixture> element_fixtures();

/// Those, and two of them with Rayleigh damping.
[[nodiscard]] std::vector<Fixture> fixtures_with_damping();

/// Multiplies every elastic modulus.
void scale_moduli(Model& model, double factor);

struct Pose {
  std::string name;
  double angle;  ///< |phi| at every node
};

/// At rest, near |phi| = 1e-4, at a moderate rotation and near pi.
[[nodiscard]] std::vector<Pose> poses();

/// The q of a rigid motion.
[[nodiscard]] Column rigid_motion(const Shell& shell, const Vector3& phi, const Vector3& shift = {});

/// Arbitrary numbers, which are the same in every run and on every machine.
class Arbitrary {
 public:
  /// Each component is within ±1.
  [[nodiscard]] Vector3 vector();
  /// Within ±u in the translations and ±phi in the rotations.
  [[nodiscard]] Column column(Index nodes, double u, double phi);
  /// Turned as a whole by the angle and strained in proportion to it, with v and a of size 1.
  [[nodiscard]] State state(const Shell& shell, double angle);

 private:
  std::mt19937 engine_;
};

}  // namespace nacre::verification

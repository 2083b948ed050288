#pragma once

#include "assembly/shell_system.hpp"

namespace nacre::verification {

/// The equations of a model's step, set up as `nacre run --strict` does.
struct Shell {
  explicit Shell(Model given)
      : model(std::move(given)),
        mesh(model, model.steps[0].supports, Policy::strict, team),
        system(mesh, model) {}

  [[nodiscard]] Index nodes() const { return mesh.layout().nodes(); }
  [[nodiscard]] Vector3 director(Index model_node) const {
    return mesh.directors()[mesh.order().node_of[model_node]];
  }
  [[nodiscard]] Vector initial_velocity() const {
    return mesh.scaled_vector(model.initial_velocities, &InitialVelocity::value, -1);
  }

  Model model;
  Team team{1};
  ShellMesh mesh;
  ShellSystem system;
};

}  // namespace nacre::verification

#pragma once

#include <doctest/doctest.h>

#include "assembly/shell_system.hpp"
#include "solve/hht.hpp"
#include "verification/grid.hpp"

namespace nacre {

using verification::elastic;
using verification::Grid, verification::rectangle, verification::steel;

/// A model's system with a state to evaluate it at.
struct Equations {
  explicit Equations(const Model& model, int threads = 1)
      : team(threads), mesh(model, model.steps[0].supports, Policy::standard, team), system(mesh, model) {}

  /// Returns the residual.
  const Vector& evaluate() {
    REQUIRE_FALSE(
        system.evaluate({state.position, state.velocity, state.acceleration, state.position}, residual));
    return residual;
  }
  [[nodiscard]] NodeResult result(Index model_node) const {
    return system.result(mesh.order().node_of[model_node]);
  }

  /// By the model's numbering.
  [[nodiscard]] std::vector<ElementStrains<double>> strains() const {
    std::vector<ElementStrains<double>> all(mesh.order().model_element.size());
    for (int patch = 0; patch < mesh.order().patches(); ++patch)
      mesh.for_strains(patch, system.arrays(),
                       [&](Index element, const auto& found) { all[element] = found; });
    return all;
  }

  Team team;
  ShellMesh mesh;
  ShellSystem system;
  std::size_t rows = mesh.layout().rows();
  MotionState state{rows};
  Vector residual = Vector(rows);
  BlockMatrix matrix{system.pattern()};
};

}  // namespace nacre

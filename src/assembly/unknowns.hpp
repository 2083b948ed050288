#pragma once

#include <vector>

#include "assembly/shell_mesh.hpp"
#include "solve/system.hpp"

namespace nacre {

/// Which rows a step solves for, and which of them have no mass. A row that nothing acts on is fixed.
struct Unknowns {
  Unknowns(const ShellMesh& mesh, const Model& model, const Step& step);

  std::vector<FreeMask> free;
  std::vector<MasslessRow> massless;
  /// Of each smooth node, unless a rotary inertia resists its spin; zero at the others.
  std::vector<Vector3> null_directors;
};

/// `max_corners` at a time, the nodes that a shell or a spring couples.
[[nodiscard]] std::vector<Index> coupled_nodes(const ShellMesh& mesh, const Model& model);

[[nodiscard]] Mat3<double> inertia_tensor(const PointMass& body);

}  // namespace nacre

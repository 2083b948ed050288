#include "core/vector3.hpp"
#include "deck/builder.hpp"
#include "model/dof_masks.hpp"

namespace nacre::deck {
namespace {

using Velocities = std::array<double, 6>;

void set_velocity(const VelocityLine& line, const Point& position, Velocities& velocities) {
  if (!line.axis) {
    velocities[line.dof] = line.value;
    return;
  }
  const Vector3 spin = line.value * normalised(to_vector(*line.axis));
  write3(to_vector(line.translation) + cross(spin, to_vector(position) - to_vector(line.origin)),
         velocities.data());
  write3(spin, &velocities[3]);
}

}  // namespace

// A later line replaces an earlier one. A set may well reach nodes that cannot move, and those stay at rest.
void build_initial_velocities(Builder& builder) {
  const std::vector<VelocityLine>& lines = builder.draft.velocities;
  if (lines.empty()) return;
  Model& model = builder.model;
  const DofMasks movable = resisted_dofs(model, true), fixed = initially_fixed_dofs(model);
  std::vector<Velocities> velocities(model.nodes.size());
  for (const VelocityLine& line : lines) {
    bool acts = false;
    const std::span<const Index> nodes = builder.select_nodes(line.nodes, "*INITIAL CONDITIONS");
    for (const Index node : nodes) {
      set_velocity(line, model.nodes[node].position, velocities[node]);
      acts = acts || (movable[node] & ~fixed[node] & (line.axis ? ~0U : 1U << line.dof)) != 0;
    }
    if (acts || nodes.empty() || line.value == 0) continue;
    builder.sources.notify(
        Severity::warning, line.nodes.place,
        "an initial velocity has no effect, since its DOFs are fixed or belong to no element");
  }
  for (Index node = 0; node < std::ssize(velocities); ++node) {
    for (int dof = 0; dof < 6; ++dof) {
      if (velocities[node][dof] == 0 || !has_dof(movable, node, dof) || has_dof(fixed, node, dof)) continue;
      model.initial_velocities.push_back({node, dof, velocities[node][dof]});
    }
  }
}

}  // namespace nacre::deck

#include "assembly/load_laws.hpp"
#include "assembly/terms.hpp"

namespace nacre {

void add_nodal_loads(const ShellMesh& mesh, const Step& step, const Carryover* before, Terms& terms) {
  std::vector<Traction<1>> points;
  const auto add = [&](Index node, const NodeValues<double>& load, const Magnitude& magnitude,
                       bool follower) {
    const bool is_moment = length(load.phi) != 0;
    terms.has_moments = terms.has_moments || is_moment;
    terms.has_followers = terms.has_followers || follower;
    if (is_moment || follower) {
      points.push_back({{{node}, magnitude}, {}, {load}, follower});
    } else {
      terms.add_dead(node, load.u, magnitude);
    }
  };

  for (const PointLoad& load : step.loads) {
    const Vector3 along = axis<double>(load.dof % 3);
    add(mesh.order().node_of[load.node],
        load.dof < 3 ? NodeValues<double>{mesh.length_scale() * along, {}} : NodeValues<double>{{}, along},
        terms.timeline().add(load.magnitude, load.variation), load.follower && step.nonlinear_geometry);
  }

  for (Index node = 0; before != nullptr && step.releases_gradually && node < std::ssize(before->free);
       ++node) {
    const FreeMask free = mesh.layout().free()[node];
    int released = free & ~before->free[node];
    if (released == 0) continue;
    // The moment of a single fixed rotation has three spatial components.
    if ((released & all_rotations) != 0 && (free & all_rotations) == all_rotations) released |= all_rotations;
    const NodeValues<double> reaction = masked(values_at(before->reactions, node), released);
    const Magnitude fading = terms.timeline().add(0, {.ramp_from = 1});
    add(node, {reaction.u, {}}, fading, false);
    add(node, {{}, reaction.phi}, fading, false);
  }
  terms.add(std::move(points));
}

}  // namespace nacre

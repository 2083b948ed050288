#include "assembly/unknowns.hpp"

#include <algorithm>

#include "assembly/node_values.hpp"

namespace nacre {

Mat3<double> inertia_tensor(const PointMass& body) {
  const auto [xx, yy, zz, xy, xz, yz] = body.rotary_inertia;
  return {{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}}};
}

Unknowns::Unknowns(const ShellMesh& mesh, const Model& model, const Step& step)
    : null_directors(mesh.directors().begin(), mesh.directors().end()) {
  const MeshOrder& order = mesh.order();
  std::vector<FreeMask> with_mass(order.model_node.size());
  std::fill_n(with_mass.begin(), order.used_nodes, all_free);
  for (const PointMass& body : model.masses) {
    const Index node = order.node_of[body.node];
    if (body.mass > 0) with_mass[node] |= all_translations;
    for (int k = 0; k < 3; ++k) with_mass[node] |= body.rotary_inertia[k] > 0 ? 0b1000 << k : 0;
    if (length(times(inertia_tensor(body), null_directors[node])) > 0) null_directors[node] = {};
  }

  free = with_mass;
  std::vector<FreeMask> damped(free.size());
  for (const Spring& spring : model.springs) {
    if (spring.stiffness == 0 && spring.damping == 0) continue;
    for (int end = 0; end < (spring.kind == Spring::Kind::grounded ? 1 : 2); ++end) {
      const Index node = order.node_of[spring.nodes[end]];
      const int rows = spring.kind == Spring::Kind::axial ? all_translations : 1 << spring.dofs[end];
      free[node] |= rows;
      if (spring.damping != 0) damped[node] |= rows;
    }
  }
  for (const Support& support : step.supports) free[order.node_of[support.node]] &= ~(1 << support.dof);

  for (std::size_t node = order.used_nodes; node < free.size(); ++node) {
    for (int dof = 0; dof < node_dofs; ++dof) {
      if (((free[node] & ~with_mass[node]) >> dof & 1) != 0)
        massless.push_back({node * node_dofs + dof, (damped[node] >> dof & 1) != 0});
    }
  }
}

std::vector<Index> coupled_nodes(const ShellMesh& mesh, const Model& model) {
  std::vector<Index> nodes(mesh.corner_nodes().begin(), mesh.corner_nodes().end());
  for (const Spring& spring : model.springs) {
    if (spring.kind == Spring::Kind::grounded) continue;
    nodes.push_back(mesh.order().node_of[spring.nodes[0]]);
    nodes.insert(nodes.end(), max_corners - 1, mesh.order().node_of[spring.nodes[1]]);
  }
  return nodes;
}

}  // namespace nacre

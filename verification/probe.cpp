#include "verification/probe.hpp"

#include <algorithm>

#include "verification/transient.hpp"

namespace nacre::verification {

Probe::Probe(Model given, const Subject& subject)
    : Shell(std::move(given)),
      judged_(subject.wrap(system)),
      trial_(mesh.layout().rows()),
      residual_(mesh.layout().rows()),
      matrix_(system.pattern()),
      scales_(mesh.layout()) {
  for (Index node = 0; node < nodes(); ++node) {
    for (int dof = 0; dof < node_dofs; ++dof) rows_.push_back(mesh.row_of(node, dof));
  }
}

Column Probe::in_model_order(std::span<const double> x) const {
  Column result(rows());
  for (Eigen::Index row = 0; row < rows(); ++row) result[row] = x[rows_[row]];
  return result;
}

Vector Probe::in_mesh_order(const Column& x) const {
  Vector result(rows_.size());
  for (Eigen::Index row = 0; row < rows(); ++row) result[rows_[row]] = x[row];
  return result;
}

Status Probe::evaluate(const State& state) {
  trial_.position = in_mesh_order(state.q);
  trial_.velocity = in_mesh_order(state.v);
  trial_.acceleration = in_mesh_order(state.a);
  return judged_->evaluate({trial_.position, trial_.velocity, trial_.acceleration, trial_.position},
                           residual_);
}

void Probe::require(const State& state) {
  if (const Status failure = evaluate(state)) throw Error(describe(*failure));
}

Column Probe::residual(const State& state) {
  require(state);
  return in_model_order(residual_);
}

Column Probe::inertia(const State& state) {
  return residual(state) - residual(State::at_rest(state.q));
}

Dense Probe::tangent(const State& state, const TangentWeights& weights) {
  require(state);
  judged_->tangent(weights, matrix_);
  const BlockPattern& pattern = system.pattern();
  const auto first_row = [&](Index node) { return node_dofs * mesh.order().model_node[node]; };
  Dense result = Dense::Zero(rows(), rows());
  for (Index node = 0; node < nodes(); ++node) {
    for (Index block = pattern.row_start()[node]; block < pattern.row_start()[node + 1]; ++block) {
      result.block<node_dofs, node_dofs>(first_row(node), first_row(pattern.columns()[block])) =
          Eigen::Matrix<double, node_dofs, node_dofs>::Map(matrix_.block(block));
    }
  }
  return result;
}

void Probe::measure(const State& state) {
  require(state);
  judged_->refresh_round();
  judged_->measure(0, scales_);
}

Dense Probe::null_basis(const State& state) {
  measure(state);
  const Column directions = in_model_order(scales_.null_basis);
  Dense basis = Dense::Zero(rows(), std::ranges::count(scales_.nullity, Nullity::exact));
  for (Index node = 0, column = 0; node < nodes(); ++node) {
    if (scales_.nullity[mesh.order().node_of[node]] != Nullity::exact) continue;
    basis.col(column++).segment<node_dofs>(node_dofs * node) =
        directions.segment<node_dofs>(node_dofs * node);
  }
  return basis;
}

Energies Probe::energies(const State& state) {
  measure(state);
  std::vector<PsiDerivatives> derivatives(nodes());
  return judged_->audit(scales_, derivatives).energies;
}

}  // namespace nacre::verification

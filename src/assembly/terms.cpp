#include "assembly/terms.hpp"

#include <algorithm>

namespace nacre {

Terms::Terms(const ShellMesh& mesh, const Model& model, const Step& step, double step_start,
             const Carryover* before)
    : mesh_(mesh),
      layout_(mesh.layout()),
      timeline_(model, step, step_start),
      constant_forces_(layout_.nodes()) {
  add_nodal_loads(mesh, step, before, *this);
  add_distributed_loads(mesh, model, step, *this);
  add_springs_and_masses(mesh, model, step.nonlinear_geometry, *this);
  dead_forces_ = constant_forces_;
  if (!groups_.empty()) sums_.resize(layout_.nodes());
}

void Terms::add_dead(Index node, const Vector3& direction, const Magnitude& magnitude) {
  if (magnitude.factor == 0) {
    constant_forces_[node] += magnitude.constant * direction;
  } else {
    varying_forces_.push_back({node, direction, magnitude});
  }
}

void Terms::set_time(double time) {
  timeline_.set_time(time);
  for (const DeadForce& force : varying_forces_) dead_forces_[force.node] = constant_forces_[force.node];
  for (const DeadForce& force : varying_forces_)
    dead_forces_[force.node] += timeline_[force.magnitude].value * force.direction;
}

void Terms::evaluate(const NodeArrays& nodes, std::span<const Vector3> past_angles) {
  input_ = {nodes, past_angles, &timeline_};
  if (groups_.empty()) return;
  for (const auto& group : groups_) group->evaluate(input_, layout_);
  layout_.for_ranges([&](Index first, Index end) {
    std::fill(sums_.begin() + first, sums_.begin() + end, TermSums{});
    for (const auto& group : groups_) group->add_forces(first, end, sums_);
  });
}

void Terms::add_tangent(const TangentWeights& weights, BlockMatrix& matrix) const {
  if (groups_.empty()) return;
  layout_.for_ranges([&](Index first, Index end) {
    for (const auto& group : groups_) group->add_columns(input_, weights, first, end, matrix);
    // A spatial moment enters as Jᵀm.
    for (Index node = first; node < end; ++node) {
      const Vector3 moment = (input_.nodes.trial.nonlinear * weights.position) * sums_[node].total().phi;
      if (layout_.free()[node] == 0 || length(moment) == 0) continue;
      double* block = matrix.block(matrix.pattern().find(node, node));
      for (int k = 0; k < 3; ++k) {
        double* column = &block[node_dofs * (3 + k) + 3];
        write3(
            read3(column) - input_.nodes.charts[node].jacobian.transposed_rate_times(axis<double>(k), moment),
            column);
      }
    }
  });
}

NodeValues<double> Terms::total_load() const {
  const double ell = mesh_.length_scale();
  NodeValues<double> total{};
  for (Index node = 0; node < layout_.nodes(); ++node) {
    const auto [force, moment] = load(node);
    const Vector3 arm = (1 / ell) * mesh_.centroid() + mesh_.positions()[node] + input_.station(node).shift;
    total += {(1 / ell) * force, cross(arm, force) + moment};
  }
  return total;
}

NodeValues<double> nominal_load(const ShellMesh& mesh, const Model& model, const Step& step) {
  Step full{.loads = step.loads, .distributed_loads = step.distributed_loads};
  for (PointLoad& load : full.loads) load.variation = {};
  for (DistributedLoad& load : full.distributed_loads) load.variation = {};
  Terms terms(mesh, model, full, 0, nullptr);
  const Vector zeros(mesh.layout().rows());
  const AlignedVector<NodeMotion<double>> at_rest(mesh.layout().nodes());
  const std::vector<Vector3> no_angles(mesh.layout().nodes());
  terms.evaluate({{zeros.data(), zeros.data(), zeros.data(), 0}, at_rest.data()}, no_angles);
  return terms.total_load();
}

NodeValues<double> Terms::round(Index node) const {
  NodeValues<double> round{};
  for (const auto& group : groups_) group->add_round(input_, node, round);
  return round;
}

std::array<NodeValues<double>, 2> Terms::rates(Index node, bool with_dashpots) const {
  std::array<NodeValues<double>, 2> rates{};
  for (const auto& group : groups_) group->add_rates(input_, node, with_dashpots, rates);
  return rates;
}

void Terms::subtract_dead_rates(int order, std::span<double> rows) const {
  for (const DeadForce& force : varying_forces_) {
    const Course course = timeline_[force.magnitude];
    double* first = &rows[std::size_t{node_dofs} * force.node];
    write3(read3(first) - (order == 1 ? course.rate : course.second_rate) * force.direction, first);
  }
}

Vector3 Terms::spring_moment(Index node, const Vector3& change) const {
  return times(by_columns([&](int k) {
                 NodeValues<double> column{};
                 for (const auto& group : groups_) group->add_stiffness(input_, node, 3 + k, column);
                 return column.phi;
               }),
               change);
}

void Terms::add_energies(Energies& energies) const {
  for (const auto& group : groups_) group->add_energies(input_, energies);
}

}  // namespace nacre

#include "solve/initial_state.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solve/massless_rows.hpp"

namespace nacre {
namespace {

constexpr double start_limit = 1e-10;
constexpr int most_passes = 30;
constexpr TangentWeights mass_only{.acceleration = 1};

double distance(const Vector& a, const Vector& b) {
  double largest = 0;
  for (std::size_t row = 0; row < a.size(); ++row) largest = std::max(largest, std::abs(a[row] - b[row]));
  return largest;
}

class Start {
 public:
  Start(Workspace& work, Policy policy, MotionState& state, GateValues& gates)
      : work_(work),
        policy_(policy),
        state_(state),
        gates_(gates),
        rhs_(work.layout.rows()),
        change_(work.layout.rows()) {}

  InitialState run() {
    MasslessRows massless(work_, state_);
    Status failure = work_.evaluate(trial());
    if (!failure) failure = massless.settle_positions_and_velocities();
    if (failure) return {failure};
    work_.assemble(mass_only);
    failure = judge();
    bool drill_has_moved = false;
    if (!failure && policy_ == Policy::standard && drill_failure()) {
      const MotionState given = state_;
      failure = solve_drill();
      drill_has_moved = distance(given.position, state_.position) > start_limit ||
                        distance(given.velocity, state_.velocity) >
                            start_limit * distance(given.velocity, Vector(rhs_.size()));
    }
    if (!failure) failure = factorise_mass();
    if (!failure) failure = solve_acceleration();
    if (!failure && !work_.system.massless_rows().empty()) {
      failure = massless.settle_accelerations();
      if (!failure) failure = judge();
      if (!failure) failure = settle_drill_acceleration();
    }
    work_.solver.forget();
    state_.algorithmic_acceleration = state_.acceleration;
    return {failure, drill_has_moved};
  }

 private:
  [[nodiscard]] Trial trial() const {
    return {state_.position, state_.velocity, state_.acceleration, state_.position};
  }

  Status judge() {
    work_.measure(policy_ == Policy::standard ? 0.02 : 0, gates_);
    work_.audit(gates_);
    return work_.check_null_space(gates_);
  }

  Status evaluate_and_judge() {
    const Status failure = work_.evaluate(trial());
    return failure ? failure : judge();
  }

  [[nodiscard]] Status missed(Gate gate, Cause cause) const {
    if (!(gates_[gate] > start_limit)) return {};
    const bool of_rows = gate == Gate::residual_u || gate == Gate::residual_phi;
    return Failure{cause,
                   of_rows ? largest_entry(work_.residual, gate == Gate::residual_u ? 0 : 1)
                           : worst_null_node(gate, work_.scales, work_.derivatives),
                   gate, gates_[gate]};
  }

  [[nodiscard]] Status drill_failure() const {
    const Status failure = missed(Gate::psi, Cause::initial_psi);
    return failure ? failure : missed(Gate::first_hidden, Cause::initial_psi_rate);
  }

  [[nodiscard]] Status acceleration_failure() const {
    for (const Gate gate : {Gate::residual_u, Gate::residual_phi, Gate::second_hidden}) {
      if (Status failure = missed(gate, Cause::initial_acceleration)) return failure;
    }
    return {};
  }

  /// Calls `work(node, its null direction, the offset of its rows)` for each node that has one.
  template <class Work>
  void for_null_nodes(const Work& work) const {
    for (Index node = 0; node < work_.layout.nodes(); ++node) {
      const std::size_t first = std::size_t{node_dofs} * node;
      if (work_.scales.nullity[node] != Nullity::none) work(node, &work_.scales.null_basis[first], first);
    }
  }

  /// x -= Z A_alg⁻¹ defect
  template <class NodeDefect>
  void cancel(const NodeDefect& defect, Vector& x) const {
    for_null_nodes([&](Index node, const double* z, std::size_t first) {
      const double value = defect(node);
      if (value == 0) return;
      for (int i = 0; i < node_dofs; ++i) x[first + i] -= z[i] * value / work_.derivatives[node].stiffness;
    });
  }

  /// x -= Z Zᵀ x
  void project(Vector& x) const {
    for_null_nodes([&](Index /*node*/, const double* z, std::size_t first) {
      const double along = std::inner_product(z, z + node_dofs, &x[first], 0.0);
      for (int i = 0; i < node_dofs; ++i) x[first + i] -= along * z[i];
    });
  }

  /// Newton's method along the null directions: first on psi, then on its rate.
  Status solve_drill() {
    const auto of_exact = [&](Index node, double value) {
      return work_.scales.nullity[node] == Nullity::exact ? value : 0;
    };
    for (int pass = 0; pass < most_passes && drill_failure(); ++pass) {
      if (gates_[Gate::psi] > start_limit) {
        std::ranges::fill(change_, 0.0);
        cancel([&](Index node) { return of_exact(node, work_.scales.psi[node]); }, change_);
        work_.system.slide(change_, state_.position, state_.velocity);
      } else {
        cancel([&](Index node) { return of_exact(node, work_.derivatives[node].rate.value); },
               state_.velocity);
      }
      if (work_.evaluate(trial())) break;
      work_.assemble(mass_only);
      if (judge()) break;
    }
    return drill_failure();
  }

  /// M + sigma Z Zᵀ is positive definite exactly if M is so off its null space, and has the same
  /// solutions there. Each node's sigma is its largest mass in the channels that its direction touches.
  Status factorise_mass() {
    for_null_nodes([&](Index node, const double* z, std::size_t /*first*/) {
      double* block = work_.matrix.block(work_.matrix.pattern().find(node, node));
      double sigma = 0;
      for (int i = 0; i < node_dofs; ++i) {
        const double* channel = z + i / channel_dofs * channel_dofs;
        const bool touched = std::any_of(channel, channel + channel_dofs, [](double a) { return a != 0; });
        if (touched) sigma = std::max(sigma, block[(node_dofs + 1) * i]);
      }
      // The drill is the node's only free rotation, so that any positive value serves.
      if (!(sigma > 1e-30 * work_.matrix.norm())) sigma = work_.matrix.norm() > 0 ? work_.matrix.norm() : 1;
      for (int i = 0; i < block_size; ++i) block[i] += sigma * z[i % node_dofs] * z[i / node_dofs];
    });
    for (const MasslessRow& massless : work_.system.massless_rows()) {
      const auto node = static_cast<Index>(massless.row / node_dofs);
      work_.matrix.block(
          work_.matrix.pattern().find(node, node))[(node_dofs + 1) * (massless.row % node_dofs)] =
          work_.matrix.norm() > 0 ? work_.matrix.norm() : 1;
    }
    work_.matrix.finish();
    if (!std::isfinite(work_.matrix.norm())) return Failure{Cause::not_finite};
    if (work_.factorise() != Definiteness::positive) return Failure{Cause::assembled_mass};
    return {};
  }

  Status settle_drill_acceleration() {
    cancel([&](Index node) { return work_.derivatives[node].second_rate.value; }, state_.acceleration);
    return evaluate_and_judge();
  }

  /// a = a_P + Z eta. One pass suffices but for round-off and nearly null nodes.
  Status solve_acceleration() {
    for (int pass = 0; pass < most_passes && acceleration_failure(); ++pass) {
      std::ranges::transform(work_.residual, rhs_.begin(), std::negate{});
      project(rhs_);
      if (Status failure = work_.solve(rhs_, change_, gates_)) return failure;
      project(change_);
      std::ranges::transform(state_.acceleration, change_, state_.acceleration.begin(), std::plus{});
      if (Status failure = evaluate_and_judge()) return failure;

      if (Status failure = settle_drill_acceleration()) return failure;
      if (drill_failure()) break;
    }
    const Status failure = drill_failure();
    return failure ? failure : acceleration_failure();
  }

  Workspace& work_;
  Policy policy_;
  MotionState& state_;
  GateValues& gates_;
  Vector rhs_, change_;
};

}  // namespace

InitialState make_consistent(Workspace& work, Policy policy, MotionState& state, GateValues& gates) {
  return Start(work, policy, state, gates).run();
}

}  // namespace nacre

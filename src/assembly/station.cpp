#include "assembly/station.hpp"

namespace nacre {
namespace {

/// The rate of a rotation that spins at `omega`.
Quaternion<double> spun(const Vector3& omega, const Quaternion<double>& rotation) {
  return Quaternion<double>{0, 0.5 * omega}.after(rotation);
}

}  // namespace

Station<double> TermInput::slope(Index node, int dof, const TangentWeights& weights) const {
  const Vector3 along = axis<double>(dof % 3);
  const double turning = nodes.trial.nonlinear * weights.position;
  Station<double> slope{};
  if (dof < 3) {
    slope.u = weights.position * along;
    slope.shift = turning * along;
    slope.v = weights.velocity * along;
    slope.a = weights.acceleration * along;
    return slope;
  }
  slope.rotation = spun(turning * nodes.charts[node].jacobian.times(along), nodes.motions[node].rotation);
  slope.angles = weights.position * along;
  slope.omega = nodes.derivatives[node].omega[dof - 3];
  slope.alpha = nodes.derivatives[node].alpha[dof - 3];
  return slope;
}

Station<double> TermInput::reach(Index node, int dof) const {
  const std::ptrdiff_t row = std::ptrdiff_t{node_dofs} * node + dof;
  Station<double> change = slope(node, dof, {nodes.reach[row], nodes.trial.velocity[row], 0});
  if (dof >= 3) change.omega = nodes.trial.velocity[row] * axis<double>(dof - 3);
  return change;
}

std::array<Station<double>, 2> TermInput::rates(Index node) const {
  const Station<double> at = station(node);
  const double nonlinear = nodes.trial.nonlinear;
  const std::ptrdiff_t phi = std::ptrdiff_t{node_dofs} * node + 3;
  const Quaternion<double> turning = spun(nonlinear * at.omega, at.rotation);
  const Quaternion<double> speeding = spun(nonlinear * at.alpha, at.rotation);
  const Quaternion<double> veering = spun(nonlinear * at.omega, turning);
  return {{{at.v, nonlinear * at.v, at.a, {}, turning, read3(nodes.trial.velocity + phi), at.alpha, {}},
           {at.a,
            nonlinear * at.a,
            {},
            {},
            {speeding.scalar + veering.scalar, speeding.vector + veering.vector},
            read3(nodes.trial.acceleration + phi),
            {},
            {}}}};
}

}  // namespace nacre

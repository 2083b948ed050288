#pragma once

#include <array>
#include <span>

#include "assembly/node_values.hpp"
#include "assembly/timeline.hpp"
#include "core/jet_functions.hpp"
#include "element/shell_kernels.hpp"

namespace nacre {

/// A node as a law sees it. In the linearised problem `shift` is zero and `rotation` the identity.
template <class Real>
struct Station {
  Vec3<Real> u, shift, v, a;
  Quaternion<Real> rotation;
  Vec3<Real> angles;  ///< the sum of the node's phi over all its charts
  Vec3<Real> omega, alpha;

  [[nodiscard]] Vec3<Real> turned(const Vector3& reference) const {
    const Vec3<Real> lifted = lift<Real>(reference);
    return lifted + rotation.change_of(lifted);
  }
};

/// The trial at hand.
struct TermInput {
  NodeArrays nodes;
  std::span<const Vector3> past_angles;
  const Timeline* timeline;

  [[nodiscard]] NACRE_INLINE Station<double> station(Index node) const;
  /// How the station changes with one of the node's rows and its rates, by their weights.
  [[nodiscard]] Station<double> slope(Index node, int dof, const TangentWeights& weights) const;
  /// A change of the size of one row and of its rate.
  [[nodiscard]] Station<double> reach(Index node, int dof) const;
  /// The station's first and second derivatives by time, but for those of its accelerations.
  [[nodiscard]] std::array<Station<double>, 2> rates(Index node) const;
};

template <class Real>
Station<Jet<Real>> moving(const Station<Real>& at, const Station<Real>& by) {
  return {moving(at.u, by.u),
          moving(at.shift, by.shift),
          moving(at.v, by.v),
          moving(at.a, by.a),
          {{at.rotation.scalar, by.rotation.scalar}, moving(at.rotation.vector, by.rotation.vector)},
          moving(at.angles, by.angles),
          moving(at.omega, by.omega),
          moving(at.alpha, by.alpha)};
}

NACRE_INLINE Station<double> TermInput::station(Index node) const {
  const NodeMotion<double>& motion = nodes.motions[node];
  const bool is_nonlinear = nodes.trial.nonlinear != 0;
  const std::ptrdiff_t first = std::ptrdiff_t{node_dofs} * node;
  return {motion.displacement,
          nodes.trial.nonlinear * motion.displacement,
          read3(nodes.trial.velocity + first),
          motion.acceleration,
          is_nonlinear ? motion.rotation : Quaternion<double>{1, {}},
          past_angles[node] + read3(nodes.trial.position + first + 3),
          motion.spin.omega,
          motion.spin.alpha};
}

}  // namespace nacre

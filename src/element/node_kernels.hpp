#pragma once

#include <numbers>

#include "core/rotation.hpp"
#include "core/tangent_weights.hpp"
#include "nacre/core/types.hpp"

// What the elements need of each node, evaluated once per node.

namespace nacre {

/// A node's part of a vector.
template <class Real>
struct NodeValues {
  Vec3<Real> u, phi;
};

template <class Real>
struct NodeMotion {
  Vec3<Real> displacement, acceleration;
  Quaternion<Real> rotation;
  Spin<Real> spin;
};

template <class Real>
struct NodeChart {
  Jacobian<Real> jacobian;
  Real padding;
};

/// Column k is the change of omega or alpha when component k of phi and its two rates change by
/// their `TangentWeights`.
template <class Real>
struct SpinDerivatives {
  Mat3<Real> omega, alpha;
};

/// N5: pi - sqrt(DBL_EPSILON)
inline constexpr double chart_limit = std::numbers::pi - 0x1p-26;

/// R = exp([phi]×) R_ref
template <class Real>
struct NodeReference {
  Quaternion<Real> rotation;
  Real largest_angle;  ///< of phi
  Real padding;
};

/// A trial: six entries per node in each vector.
struct NodeTrial {
  const double* position = nullptr;
  const double* velocity = nullptr;
  const double* acceleration = nullptr;
  /// Multiplies every term beyond the linearised problem: 1 or 0.
  double nonlinear = 1;
  const NodeReference<double>* references = nullptr;  ///< if null, each R_ref is I
};

/// Each works on the nodes from `first` up to `end`.
struct NodeKernels {
  /// Returns the first node whose rotation is outside its chart or not proper (N5), or -1.
  Index (*orient)(const NodeTrial& trial, Index first, Index end, NodeMotion<double>* motions,
                  NodeChart<double>* charts);
  void (*differentiate)(const NodeTrial& trial, const TangentWeights& weights, Index first, Index end,
                        SpinDerivatives<double>* derivatives);
};

}  // namespace nacre

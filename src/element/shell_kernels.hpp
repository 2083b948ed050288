#pragma once

#include <array>
#include <cstddef>

#include "element/node_kernels.hpp"
#include "section/elastic_section.hpp"
#include "section/section_strains.hpp"

// The seam between shell elements and their assembly. A kernel works on one batch of like elements
// and writes a record for each corner, at [element * corners + corner]. Vectors are in global axes.

namespace nacre {

/// Elements per batch, on every instruction set.
inline constexpr int batch_size = 8;
inline constexpr int max_corners = 4;

template <class Real>
struct ShellDefinition {
  std::array<Vec3<Real>, max_corners> corners;    ///< relative to the first
  std::array<Vec3<Real>, max_corners> directors;  ///< unit, on the element's positive side
  Vec3<Real> axis;                                ///< the section's direction 1
  Real padding;
  ElasticSection<Real> section;
};

/// Integrals over the reference volume, with z measured from the nodes.
template <class Real>
struct ShellMoments {
  using PerCorner = std::array<Real, max_corners>;

  std::array<std::array<PerCorner, max_corners>, 3> mass;  ///< C_k,ij = ∫ rho N_i N_j z^k dV, at [k][i][j]
  std::array<PerCorner, 2> volume;                         ///< ∫ N_i z^k dV, at [k][i]
};

template <class Real>
struct ShellProperties {
  Real area, mass;
  Vec3<Real> mass_moment;  ///< about the first corner
  /// N4: rcond_inf of the mass off its null space; 0 if a Cholesky pivot is not positive.
  Real mass_rcond;
};

/// How the element's mass block is scaled for its condition number.
enum class MassScaling { longest_edge, own_diagonal };

/// N5, in the order in which they are tested.
enum class ShellFault { none, opposed_directors, jacobian, twist };

/// A spatial force and moment.
template <class Real>
using CornerLoad = NodeValues<Real>;

/// Block (i, j) of an element matrix, by columns, at [(element * corners + i) * corners + j].
template <class Real>
using CornerBlock = std::array<NodeValues<Real>, 6>;

/// The element's terms of N2's scale, conjugate to (u, phi).
template <class Real>
struct CornerScales {
  NodeValues<Real> plain;    ///< |M_e||a| + |c_e| + |f_phys,e| + |f_drill,e| + |f_damp,e|
  NodeValues<Real> round;    ///< |K_e| reach
  Vec3<Real> static_moment;  ///< f_phys,e + f_drill,e in the rotation rows
  Real padding;
};

/// A sum, and the sum of its terms' magnitudes.
template <class Real>
struct Tally {
  Real value, size;
};

/// The element's share of what is checked before a commit. p is the drill moment about the node's
/// director; psi is p over |J⁻¹d|.
template <class Real>
struct CornerAudit {
  CornerLoad<Real> inertia;
  CornerLoad<Real> damping;  ///< Rayleigh's, of both kinds
  Tally<Real> p_rate, p_second_rate;
  Real p_stiffness;  ///< the derivative of p by a spin about the director
  Real drill_scale;  ///< kd times the square of that derivative of chi
  Real kinetic_energy, strain_energy, drill_energy;
  Real padding;
};

template <class Real>
struct ElementStrains {
  SectionStrains<Real> centre;
  std::array<SectionStrains<Real>, max_corners> corners;  ///< a triangle has the first three
};

/// The current director of a node that has a null direction; zero at other nodes.
template <class Real>
struct NullAxis {
  Vec3<Real> director;
  Real inverse_norm;  ///< 1 / |J⁻¹d|
};

/// Arrays over all nodes. Each kernel says which it reads beyond `motions`.
struct NodeArrays {
  NodeTrial trial{};
  const NodeMotion<double>* motions = nullptr;
  const NodeChart<double>* charts = nullptr;
  const SpinDerivatives<double>* derivatives = nullptr;
  const NullAxis<double>* null_axes = nullptr;
  const double* reach = nullptr;  ///< max(|q|, |q_n|)
};

/// One batch. A short one is filled up with copies of a real element. The arrays of doubles have the
/// kernels' own layout.
struct ShellBatch {
  const Index* nodes = nullptr;  ///< at [element * corners + corner]
  double* constants = nullptr;
  double* stiffness_magnitudes = nullptr;
  double* recoveries = nullptr;
  double* couplings = nullptr;  ///< null unless a section `is_coupled`
  bool is_damped = false;
};

struct ShellKernels {
  int corners;
  std::size_t constants_size, magnitudes_size, recovery_size, coupling_size;  ///< doubles per element

  /// Fills the batch's constants, recoveries and couplings, but for the drill.
  void (*prepare)(const ShellBatch&, const ShellDefinition<double>*, MassScaling, ShellProperties<double>*);
  /// Takes each element's kd.
  void (*set_drill)(const ShellBatch&, const double*);
  void (*moments)(const ShellBatch&, ShellMoments<double>*);
  /// Inertia, damping, physical and drill forces; a fault for each element.
  void (*residual)(const ShellBatch&, const NodeArrays&, CornerLoad<double>*, ShellFault*);
  /// Reads charts and derivatives. Given no blocks, stores |K_e| in the batch instead.
  void (*tangent)(const ShellBatch&, const NodeArrays&, const TangentWeights&, CornerBlock<double>*);
  /// Reads charts, reach and the stored |K_e|.
  void (*scales)(const ShellBatch&, const NodeArrays&, CornerScales<double>*);
  /// Reads charts and null axes.
  void (*audit)(const ShellBatch&, const NodeArrays&, CornerAudit<double>*);
  /// Divides the curvatures by the length that it is given.
  void (*strains)(const ShellBatch&, const NodeArrays&, double, ElementStrains<double>*);
};

/// The MITC4+ quadrilateral with enhanced membrane strains, and the MITC3+ triangle (docs/theory.md).
struct QuadKernels : ShellKernels {};
struct TriangleKernels : ShellKernels {};

}  // namespace nacre

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/tangent_weights.hpp"
#include "linalg/linear_solver.hpp"
#include "solve/failure.hpp"

// The equations E(q, v, a) = M a + c + f_phys + f_drill - F = 0, as the solver sees them. All is in
// the scaled variables of N1. A vector has `node_dofs` entries per node: rows 0-2 are the channel u
// and rows 3-5 the channel phi.

namespace nacre {

struct MotionState {
  explicit MotionState(std::size_t rows)
      : position(rows), velocity(rows), acceleration(rows), algorithmic_acceleration(rows) {}

  Vector position, velocity, acceleration;
  Vector algorithmic_acceleration;  ///< A

  bool operator==(const MotionState&) const = default;
};

/// A fixed row that follows a given motion.
struct DrivenRow {
  std::size_t row = 0;
  double position = 0, velocity = 0, acceleration = 0;
};

inline void drive(std::span<const DrivenRow> driven, MotionState& state) {
  for (const auto& [row, position, velocity, acceleration] : driven) {
    state.position[row] = position;
    state.velocity[row] = velocity;
    state.acceleration[row] = state.algorithmic_acceleration[row] = acceleration;
  }
}

/// A free row that only springs and dashpots reach.
struct MasslessRow {
  std::size_t row = 0;
  bool is_damped = false;
};

struct Trial {
  std::span<const double> position, velocity, acceleration;
  std::span<const double> committed_position;  ///< q_n
};

enum class Nullity : std::uint8_t {
  none,
  exact,
  nearly,  ///< null but for small constrained components, which are left out of its direction
};

/// What the residual and psi are judged by. Fixed rows hold anything finite.
struct Scales {
  explicit Scales(const Layout& layout)
      : plain(layout.rows()),
        round(layout.rows()),
        null_basis(layout.rows()),
        nullity(layout.nodes()),
        psi(layout.nodes()) {}

  Vector plain;       ///< N2's s without its round term
  Vector round;       ///< Σ_e |K_e| max(|q|, |q_n|)
  Vector null_basis;  ///< each node's column of Z, or zeros
  std::vector<Nullity> nullity;
  Vector psi;  ///< per node: Zᵀ(f_phys + f_drill - F)
};

/// A sum, and the sum of its terms' magnitudes.
struct Defect {
  double value = 0;
  double size = 0;
};

/// The derivatives of one node's psi. A_alg is diagonal.
struct PsiDerivatives {
  Defect rate, second_rate;  ///< the two hidden defects of N3
  double stiffness = 0;      ///< A_alg = psi_x Z
  double drill_scale = 0;    ///< k of N4
};

/// N6: what is out of balance, the uncancelled sum of its terms, and the same sum of `Scales::round`.
struct Imbalance {
  double value = 0;
  double size = 0;
  double round = 0;
};

struct Audit {
  Energies energies{};
  std::optional<Imbalance> force{}, moment{};  ///< absent in a system that is no body in space
};

/// Every call after `evaluate` is about the trial last given to it, whose vectors must not have changed. None
/// allocates.
class System {
 public:
  virtual ~System() = default;

  [[nodiscard]] virtual const BlockPattern& pattern() const = 0;
  /// Whether the tangent depends on its weights alone.
  [[nodiscard]] virtual bool is_linear() const { return false; }
  /// Whether the static tangent is symmetric enough for its definiteness to tell of stability.
  [[nodiscard]] virtual bool is_conservative() const { return false; }
  [[nodiscard]] virtual std::span<const MasslessRow> massless_rows() const { return {}; }

  /// Sets the loads to a time of the step, and returns the driven rows then: always the same ones.
  virtual std::span<const DrivenRow> set_time(double /*time*/) { return {}; }

  /// Writes E, with zeros in the fixed rows. Fails if the state is not valid (N5).
  [[nodiscard]] virtual Status evaluate(const Trial& trial, std::span<double> residual) = 0;

  /// Fills and finishes the matrix.
  virtual void tangent(const TangentWeights& weights, BlockMatrix& matrix) = 0;
  /// From now on `Scales::round` uses this trial's K_e.
  virtual void refresh_round() {}

  /// A direction is nearly null if no constrained component exceeds `null_tolerance`.
  virtual void measure(double null_tolerance, Scales& scales) = 0;
  /// Follows `measure`. Fills the derivatives of each node that has a null direction.
  [[nodiscard]] virtual Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) = 0;
  /// Writes the first or second time derivative of E in the massless rows.
  virtual void massless_rates(int /*order*/, std::span<double> /*rates*/) {}
  /// Follows `audit`: the trial is accepted.
  virtual void commit() {}
  /// May follow `commit`: expresses the same motion in other coordinates, if those in use are running
  /// out. True if it did.
  virtual bool change_charts(MotionState& /*committed*/) { return false; }

  /// Moves each node by its entries of `shift`, which lie along its null direction, and changes the
  /// velocity so that what has mass moves as before.
  virtual void slide(std::span<const double> shift, std::span<double> position,
                     std::span<double> /*velocity*/) {
    for (std::size_t i = 0; i < shift.size(); ++i) position[i] += shift[i];
  }

  /// How the nodes have turned since `set_turn_origin`, for the preconditioner; or nothing.
  [[nodiscard]] virtual std::span<const NodeTurn> turns() { return {}; }
  virtual void set_turn_origin() {}
};

}  // namespace nacre

#pragma once

#include "verification/dense.hpp"
#include "verification/shell.hpp"
#include "verification/subject.hpp"

namespace nacre::verification {

/// In N1's scaled variables, with six rows for each node in the model's order.
struct State {
  Column q, v, a;

  [[nodiscard]] static State at_rest(const Column& q) { return {q, 0 * q, 0 * q}; }
  /// Moved by `weights` times the direction.
  [[nodiscard]] State moved(const TangentWeights& weights, const Column& direction) const {
    return {q + weights.position * direction, v + weights.velocity * direction,
            a + weights.acceleration * direction};
  }
};

/// Evaluates a shell's equations at any state, afresh each time. Fixed rows and columns are zero.
/// All but `evaluate` throw `Error` if the state is not valid.
class Probe : public Shell {
 public:
  explicit Probe(Model given, const Subject& subject = {});

  [[nodiscard]] Eigen::Index rows() const { return std::ssize(rows_); }
  [[nodiscard]] State rest() const { return State::at_rest(Column::Zero(rows())); }
  [[nodiscard]] Column in_model_order(std::span<const double> x) const;
  [[nodiscard]] Vector in_mesh_order(const Column& x) const;

  [[nodiscard]] Status evaluate(const State& state);
  [[nodiscard]] Column residual(const State& state);
  /// M a + c
  [[nodiscard]] Column inertia(const State& state);
  [[nodiscard]] Dense tangent(const State& state, const TangentWeights& weights);
  [[nodiscard]] Dense mass(const Column& q) { return tangent(State::at_rest(q), {.acceleration = 1}); }
  [[nodiscard]] Dense stiffness(const Column& q) { return tangent(State::at_rest(q), {.position = 1}); }
  /// Z: one column for each node that has a null direction.
  [[nodiscard]] Dense null_basis(const State& state);
  [[nodiscard]] Energies energies(const State& state);

 private:
  void require(const State& state);
  void measure(const State& state);

  std::unique_ptr<System> judged_;
  std::vector<std::size_t> rows_;  ///< the system's, of each in the model's order
  MotionState trial_;
  Vector residual_;
  BlockMatrix matrix_;
  Scales scales_;
};

}  // namespace nacre::verification

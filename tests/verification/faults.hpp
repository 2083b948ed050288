#pragma once

#include "assembly/shell_system.hpp"
#include "core/jet.hpp"
#include "verification/subject.hpp"
#include "verification/turning.hpp"

// Systems that are wrong in one way each. But for that fault they are consistent, as a real slip would be.

namespace nacre::verification {

template <class Faulty>
Subject wrapped_in() {
  return {.wrap = [](System& system) { return std::make_unique<Faulty>(system); }};
}

/// Calls `work(row node, column node, number)` for each block.
template <class Work>
void for_blocks(const BlockPattern& pattern, const Work& work) {
  for (Index i = 0; i < pattern.layout().nodes(); ++i) {
    for (Index k = pattern.row_start()[i]; k < pattern.row_start()[i + 1]; ++k)
      work(i, pattern.columns()[k], k);
  }
}

inline void add(double factor, const BlockMatrix& term, BlockMatrix& sum) {
  for_blocks(sum.pattern(), [&](Index, Index, Index k) {
    for (int entry = 0; entry < block_size; ++entry) sum.block(k)[entry] += factor * term.block(k)[entry];
  });
  sum.finish();
}

class Faulty : public SystemWrapper {
 public:
  explicit Faulty(System& inner) : SystemWrapper(inner) {
    evaluate_soundly({zeros_, zeros_, zeros_, zeros_});
    SystemWrapper::tangent({.acceleration = 1}, initial_mass_);
  }

  Status evaluate(const Trial& trial, std::span<double> residual) override {
    trial_ = trial;
    return SystemWrapper::evaluate(trial, residual);
  }

 protected:
  void evaluate_soundly(const Trial& trial) { (void)SystemWrapper::evaluate(trial, scratch_); }

  Vector zeros_ = Vector(pattern().layout().rows());
  Vector scratch_ = zeros_;
  BlockMatrix initial_mass_{pattern()};
  Trial trial_;
};

struct WithoutVelocityForce : Faulty {
  using Faulty::Faulty;

  Status evaluate(const Trial& trial, std::span<double> residual) override {
    return Faulty::evaluate({trial.position, zeros_, trial.acceleration, trial.committed_position}, residual);
  }
};

struct WithoutInertiaGradient : Faulty {
  using Faulty::Faulty;

  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override {
    BlockMatrix stiffness(pattern());
    evaluate_soundly({trial_.position, zeros_, zeros_, trial_.committed_position});
    Faulty::tangent({.position = weights.position}, stiffness);
    evaluate_soundly(trial_);
    Faulty::tangent({0, weights.velocity, weights.acceleration}, matrix);
    add(1, stiffness, matrix);
  }
};

/// Takes the terms C_1 D³d_j[v, v, ·] and G_iᵀ C_2 D³d_j[v, v, ·] out of D_q I, on an unsupported shell.
struct WithoutThirdDirectorDerivative : Faulty {
  explicit WithoutThirdDirectorDerivative(System& inner) : Faulty(inner) { Faulty::measure(0, at_rest); }

  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override {
    Faulty::tangent(weights, matrix);
    for_blocks(pattern(), [&](Index i, Index j, Index number) {
      if (length(director(i)) == 0 || length(director(j)) == 0) return;  // a fold has no single director
      // At rest the blocks of the mass are C_1 G_j and C_2 G_iᵀG_j, with G e = e × d.
      const auto tilt = [&](Index node) { return cross(axis<double>(0), director(node)); };
      const NodeValues<double> mass = values_at({initial_mass_.block(number), block_size}, 3);
      const double c1 = dot(mass.u, tilt(j)) / dot(tilt(j), tilt(j));
      const double c2 = mass.phi.x / dot(tilt(i), tilt(j));
      for (int k = 0; k < 3; ++k) {
        const Vector3 third = weights.position * third_derivative(j, k);
        double* column = matrix.block(number) + node_dofs * (3 + k);
        write3(read3(column) - c1 * third, column);
        for (int m = 0; m < 3; ++m) column[3 + m] -= c2 * dot(first_derivative(i, m), third);
      }
    });
    matrix.finish();
  }

  [[nodiscard]] Vector3 director(Index node) const { return values_at(at_rest.null_basis, node).phi; }
  [[nodiscard]] Vector3 first_derivative(Index node, int k) const {
    return slope_of(
        turned(moving(values_at(trial_.position, node).phi, axis<double>(k)), moving(director(node), {})));
  }
  [[nodiscard]] Vector3 third_derivative(Index node, int k) const {
    const Path phi = path(values_at(trial_.position, node).phi, values_at(trial_.velocity, node).phi);
    return part(slope_of(turned(moving(phi, path(axis<double>(k))), moving(path(director(node)), {}))),
                &Taylor::second);
  }

  Scales at_rest{pattern().layout()};
};

/// Leaves eta at zero, as a pseudo-inverse would, by hiding the defect that would set it.
struct WithoutNullAcceleration : SystemWrapper {
  using SystemWrapper::SystemWrapper;

  Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override {
    const Audit found = SystemWrapper::audit(scales, derivatives);
    for (PsiDerivatives& psi : derivatives) psi.second_rate.value *= has_started ? 1 : 0;
    return found;
  }
  void commit() override {
    has_started = true;
    SystemWrapper::commit();
  }

  bool has_started = false;
};

struct WithFrozenMass : Faulty {
  using Faulty::Faulty;

  Status evaluate(const Trial& trial, std::span<double> residual) override {
    const Status status =
        Faulty::evaluate({trial.position, trial.velocity, zeros_, trial.committed_position}, residual);
    initial_mass_.multiply(trial.acceleration, scratch_);
    for (std::size_t row = 0; row < residual.size(); ++row) residual[row] += scratch_[row];
    return status;
  }
  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override {
    Faulty::tangent({weights.position, weights.velocity, 0}, matrix);
    add(weights.acceleration, initial_mass_, matrix);
  }
  /// The sound system's balance knows nothing of this mass, and would give it away.
  Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override {
    return {Faulty::audit(scales, derivatives).energies};
  }
};

/// A linear element's row sum is 3/2 of its diagonal entry for each dimension.
template <int dimensions>
struct WithLumpedMass : WithFrozenMass {
  explicit WithLumpedMass(System& inner) : WithFrozenMass(inner) {
    for_blocks(pattern(), [&](Index i, Index j, Index number) {
      for (int entry = 0; entry < block_size; ++entry) {
        const bool is_diagonal = i == j && entry % (node_dofs + 1) == 0;
        initial_mass_.block(number)[entry] *= is_diagonal ? std::pow(1.5, dimensions) : 0;
      }
    });
    initial_mass_.finish();
  }
};

}  // namespace nacre::verification

#pragma once

#include <numbers>

#include "assembly/equations.hpp"
#include "within.hpp"

namespace nacre {

using verification::Meshing;

inline constexpr double pi = std::numbers::pi;

/// The equilibrium of a model's first step, by Newton's method with the load raised in equal parts.
struct Equilibrium : Equations {
  explicit Equilibrium(const Model& model, int parts = 1) : Equations(model) {
    const auto solver = make_krylov_solver(system.pattern());
    const Vector unbalanced = evaluate();
    Vector change(rows);
    const auto size = [](const Vector& x) {
      return std::abs(std::ranges::max(x, {}, [](double a) { return a * a; }));
    };
    for (int part = 1; part <= parts; ++part) {
      for (int pass = 0; pass == 0 || size(change) > 1e-7 * size(state.position); ++pass) {
        REQUIRE(pass < 40);
        evaluate();
        for (std::size_t row = 0; row < rows; ++row)
          residual[row] -= unbalanced[row] * (parts - part) / parts;
        system.tangent({.position = 1}, matrix);
        REQUIRE(solver->solve(matrix, residual, 1e-12, change) == LinearStatus::solved);
        for (std::size_t row = 0; row < rows; ++row) state.position[row] -= change[row];
      }
    }
    evaluate();
  }

  [[nodiscard]] Vector3 displacement(Index model_node) const { return result(model_node).position.u; }
};

inline Model linearised(Model model) {
  model.steps[0].nonlinear_geometry = false;
  return model;
}

inline Vector3 linear_displacement(const Grid& grid, Index probe) {
  return Equilibrium(linearised(grid.model)).displacement(probe);
}

}  // namespace nacre

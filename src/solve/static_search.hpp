#pragma once

#include "solve/hht.hpp"
#include "solve/workspace.hpp"

namespace nacre {

/// How a converged static increment compares with the tangent of the path at its start.
struct PathShape {
  double stretch = 0;       ///< the largest translation, over that along the tangent
  double driving_work = 0;  ///< of the forces that were out of balance at the start, over the increment
};

/// Finds starts for the Newton loop of a nonlinear static increment. None of its states is committed.
class StaticSearch {
 public:
  StaticSearch(Workspace& work, HhtTrial& trial);

  /// Starts the open trial on the tangent of the path.
  [[nodiscard]] Status predict(GateValues& gates);
  /// Follows `predict`. Lets the structure creep from q_n through a viscous medium, under the loads at the
  /// end of the increment, until it rests. So it comes to the next stable state, even past a limit point.
  [[nodiscard]] Status relax(bool was_stable);
  [[nodiscard]] PathShape shape() const;
  /// Whether the tangent at the last trial is positive definite. Its factor serves the next increment.
  [[nodiscard]] bool is_stable();

 private:
  /// Solves E(q) + viscosity (q - q_k) = 0 loosely. Returns the iterations, or nothing.
  [[nodiscard]] std::optional<int> creep(double viscosity, bool needs_stability);
  [[nodiscard]] double dot(std::span<const double> a, std::span<const double> b) const;

  Workspace& work_;
  HhtTrial& trial_;
  Vector push_;  ///< -E at q_n, with the driven supports' change linearised
  Vector reached_, moved_, rhs_, change_;
  double predicted_ = 0;
};

}  // namespace nacre

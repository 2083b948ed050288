#pragma once

#include "analysis/messages.hpp"
#include "analysis/output.hpp"
#include "core/stopwatch.hpp"
#include "nacre/analysis/simulation.hpp"

namespace nacre {

/// What the steps of one run share.
struct Run {
  Run(const Model& its_model, ShellMesh& its_mesh, const RunOptions& options, Observer& its_observer);

  /// Runs every step, up to the first that fails.
  [[nodiscard]] RunSummary through_steps();
  void count(const SolverWork& work);

  const Model& model;
  ShellMesh& mesh;
  Policy policy;
  Observer& observer;
  Output output;

  /// What the last static or dynamic step left.
  Carryover state;
  const Step* last_step = nullptr;
  double last_step_start = 0;
  Energies energies;
  double initial_energy = 0;

  RunSummary summary;
  Stopwatch set_up_time, mode_time;
  std::array<double, 4> solve_seconds{};  ///< as in `SolveTimes`
};

/// Each returns why the step failed, if it did. `index` counts from 0.
[[nodiscard]] std::optional<std::string> run_increments(Run& run, int index);
[[nodiscard]] std::optional<std::string> run_frequency_step(Run& run, int index);

}  // namespace nacre

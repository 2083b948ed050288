#pragma once

#include <memory>

#include "assembly/shell_system.hpp"
#include "nacre/analysis/simulation.hpp"

namespace nacre {

/// Turns a run's accepted states into frames, history samples and peaks. Frames go to the observer, and all
/// three to the result file, if there is one, beside the solve.
class Output {
 public:
  /// All but the options must outlive it.
  Output(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Takes each step's start and every accepted increment, which must be the system's last trial.
  /// Reads `Increment::step_time`.
  void accept(const ShellSystem& system, const Increment& increment, bool ends_step);
  /// Takes U and UR of a mode, scaled, in the model's units and the mesh's numbering.
  void accept_mode(const Increment& increment, std::span<const NodeValues<double>> shape);

  [[nodiscard]] std::int64_t frames() const;
  /// The wall-clock time for which it has held up the solve.
  [[nodiscard]] double seconds() const;
  /// Returns the file that holds the results. Only a complete one gets its final name.
  std::filesystem::path close(bool complete);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace nacre

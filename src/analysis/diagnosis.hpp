#pragma once

#include "analysis/messages.hpp"
#include "assembly/shell_system.hpp"
#include "nacre/analysis/simulation.hpp"
#include "solve/step_control.hpp"

namespace nacre {

/// The node with the largest displacement or rotation.
struct NodePeak {
  double square = 0;
  Index node = 0;
};

/// Watches the accepted increments of a step, and says each thing that its user should know once.
class Diagnosis {
 public:
  Diagnosis(const Step& step, const Messages& messages, Observer& observer, double earlier_energy)
      : step_(step), messages_(messages), observer_(observer), noise_(1e-10 * earlier_energy) {}

  /// Takes the driven rows at the start of a dynamic step, and the positions before it.
  void check_jumps(std::span<const DrivenRow> driven, std::span<const double> before) const;

  /// Takes the corners of the amplitudes of a step with fixed increments.
  void check_sampling(std::span<const double> corners) const;
  void watch(const Increment& increment, const Integrator& integrator, const NodePeak& rotation);
  /// `from` is the load factor at the increment's start.
  void report(const IncrementEvents& events, const Increment& increment, double from,
              const ShellSystem& system);
  void finish();

 private:
  void watch_leniencies(const Increment& increment, const Integrator& integrator);
  void watch_energies(const Increment& increment, const Integrator& integrator);
  void warn(std::string text) const { observer_.on_notice({Severity::warning, std::move(text)}); }

  const Step& step_;
  const Messages& messages_;
  Observer& observer_;
  double noise_;  ///< what is left of the energy of earlier steps, at rest
  Leniencies told_;
  bool told_rotation_ = false, told_growth_ = false, told_accuracy_ = false, told_instability_ = false;
  double peak_energy_ = 0, peak_strain_ = 0, peak_drill_ = 0, peak_work_ = 0;
  std::int64_t lively_increments_ = 0;  ///< those that had any energy
};

}  // namespace nacre

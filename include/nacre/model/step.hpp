#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nacre/model/loads.hpp"

namespace nacre {

enum class Procedure {
  dynamic,  ///< implicit
  statics,
  frequency,  ///< about the state and loads that the last step left; it changes neither, and takes no time
};

/// The solver chooses the increments, from `Step::increment` on.
struct AutomaticIncrements {
  double smallest = 0;                 ///< 0: 1e-5 of the period, or the first increment if that is less
  double largest = 0;                  ///< 0: the period
  std::optional<std::int64_t> most{};  ///< a step that needs more increments fails
  bool controls_error = true;          ///< in dynamics; if not, convergence alone decides
  /// In dynamics, a limit on the forces that are out of balance halfway through an increment. It replaces the
  /// solver's own estimate of the error.
  std::optional<double> half_increment_force{};
};

/// The lowest natural modes of a frequency step.
struct ModeRequest {
  enum class Scaling { largest_displacement, unit_mass };

  int count = 0;  ///< 0: all up to `highest_hz`
  std::optional<double> lowest_hz{}, highest_hz{};
  Scaling scaling = Scaling::largest_displacement;
};

/// Small outputs, at their own rate. Each sample also has the energies.
struct HistoryRequest {
  std::int64_t interval = 1;  ///< increments between samples; the first and last are always kept
  std::vector<Index> nodes{}, elements{};
  std::vector<std::string> variables{};  ///< as in `Step::frame_variables`
};

/// A step lists every support and load that acts in it, and starts from the state that the last one left.
struct Step {
  std::string name{};
  bool nonlinear_geometry = false;  ///< once on, it stays on in every later step
  double increment = 0;             ///< if fixed, the last one is shortened to end at `period`
  double period = 0;
  double alpha = -0.05;             ///< of Hilber, Hughes and Taylor: at or below 0
  std::int64_t frame_interval = 1;  ///< increments between frames; the first and last are always kept
  std::vector<Support> supports{};
  std::vector<PointLoad> loads{};
  std::vector<DistributedLoad> distributed_loads{};

  Procedure procedure = Procedure::dynamic;
  std::optional<AutomaticIncrements> automatic{};
  bool backward_euler = false;  ///< in place of HHT, to damp a quasi-static motion
  /// If not, the accelerations start as the last dynamic step left them, or at zero.
  bool solves_initial_acceleration = true;
  /// The reaction of a support that the last step had and this one has not fades linearly, not at once.
  bool releases_gradually = false;
  ModeRequest modes{};

  /// Replaces `frame_interval`. Automatic increments land on its multiples; of fixed ones, the first at or
  /// past each multiple is a frame.
  std::optional<double> frame_time_interval{};
  std::vector<std::string> frame_variables{};  ///< such as "U" and "S" (docs/results.md); empty: all
  std::vector<HistoryRequest> history{};

  /// How many fixed increments reach `period`. Rounding in the two given times never adds one.
  [[nodiscard]] std::int64_t increment_count() const;
  /// The step time after `n` fixed increments: exactly n h, unless the last one was shortened.
  [[nodiscard]] double time_after(std::int64_t n) const;
};

}  // namespace nacre

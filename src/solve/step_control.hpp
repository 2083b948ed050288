#pragma once

#include "solve/increment_sizes.hpp"
#include "solve/integrator.hpp"

namespace nacre {

[[nodiscard]] inline double stored_energy(const Energies& energies) {
  return energies.kinetic + energies.strain + energies.drill;
}

struct AutomaticControl {
  TimeLimits limits{};
  bool controls_error = false;
  std::optional<double> half_increment_force{};  ///< scaled; replaces the estimate of the error
  double earlier_displacement = 0;               ///< the largest before the step, scaled
};

/// What a committed increment has to tell.
struct IncrementEvents {
  bool snapped = false;          ///< a static path has jumped, and released energy
  bool became_unstable = false;  ///< the static tangent is no longer positive definite
  bool missed_accuracy = false;  ///< at the smallest increment
};

/// Takes increments through a started integrator, and decides what a failed or doubtful one leads to.
class StepControl {
 public:
  /// Without `automatic`, the caller gives each increment.
  StepControl(Integrator& integrator, const std::optional<AutomaticControl>& automatic);

  [[nodiscard]] Status take(double h, double time);
  /// Commits one automatic increment, unless even the smallest fails.
  [[nodiscard]] Status take_automatic();

  /// Of the last attempt.
  [[nodiscard]] const IncrementSizes::Next& last() const { return last_; }
  [[nodiscard]] const IncrementEvents& events() const { return events_; }
  [[nodiscard]] std::int64_t cutbacks() const { return cutbacks_; }

 private:
  [[nodiscard]] bool may_relax() const;
  /// Each returns by what factor the converged attempt should be cut, or nothing if it will do. They set the
  /// next size in that case.
  [[nodiscard]] std::optional<double> judge_path();
  [[nodiscard]] std::optional<double> judge_motion();
  /// The error over what is allowed, and the power of h that it goes with.
  [[nodiscard]] std::pair<double, double> relative_error(const Travel& peak);
  [[nodiscard]] double allowance_for_youth() const;
  [[nodiscard]] bool gathers_speed() const;
  void watch_energy();
  [[nodiscard]] IncrementEvents path_events() const;
  [[nodiscard]] bool was_easy() const;
  void commit();

  Integrator& integrator_;
  std::optional<AutomaticControl> automatic_;
  std::optional<IncrementSizes> sizes_;
  IncrementSizes::Next last_{};
  IncrementEvents events_;
  std::int64_t cutbacks_ = 0;
  int calm_ = 0;     ///< increments in a row that could have been longer
  int moving_ = 0;   ///< increments since the motion began
  double rest_ = 0;  ///< a smaller motion is what Newton and round-off leave
  Travel peak_;
  double peak_energy_ = 0;
  double lowest_remainder_;  ///< since energy last grew
  double refined_at_;        ///< the remainder when `refinement_` last changed
  double refinement_ = 1;    ///< by which dissipation has shortened the increments
  bool has_begun_ = false;
  double stable_size_;  ///< below that at which energy has grown
};

}  // namespace nacre

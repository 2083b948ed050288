#include "solve/step_control.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace nacre {
namespace {

constexpr double growth = 1.5;  // HHT is unstable if h keeps growing faster
constexpr double cutback = 0.25;
/// Of the peak displacement, in one increment. It gives a lone mode some 45 increments a period.
constexpr double error_tolerance = 3e-4;
constexpr double energy_tolerance = 2e-3;
constexpr int young_increments = 30;
/// The share of the period to which a limit point is located.
constexpr double limit_resolution = 1e-3;

}  // namespace

StepControl::StepControl(Integrator& integrator, const std::optional<AutomaticControl>& automatic)
    : integrator_(integrator),
      automatic_(automatic),
      peak_energy_(stored_energy(integrator.energies())),
      lowest_remainder_(integrator.energies().remainder()),
      refined_at_(lowest_remainder_),
      stable_size_(std::numeric_limits<double>::infinity()) {
  if (!automatic) return;
  rest_ = std::max(1e-5 * automatic->earlier_displacement, rule_of(Gate::position_u).limit);
  sizes_.emplace(automatic->limits,
                 integrator.is_static() ? std::numeric_limits<double>::infinity() : growth);
}

bool StepControl::may_relax() const {
  return integrator_.follows_path() && integrator_.policy() == Policy::standard;
}

Status StepControl::take(double h, double time) {
  last_ = {h, time};
  const Status failure = integrator_.attempt({h, time});
  if (failure && (!may_relax() || integrator_.attempt({.h = h, .time = time, .relaxes = true})))
    return failure;
  events_ = path_events();
  commit();
  return {};
}

Status StepControl::take_automatic() {
  // Past this many corrections, a smaller increment is the quicker way.
  const int patience = integrator_.is_static() ? 25 : QuickCorrections::most + 15;
  const bool is_strict = integrator_.policy() == Policy::strict;
  Status unrelaxed;
  for (;; ++cutbacks_, calm_ = 0) {
    last_ = sizes_->next();
    const auto [h, time] = last_;
    const bool can_cut = sizes_->can_cut(h) && !integrator_.is_linear() && !is_strict;
    Status failure = integrator_.attempt({h, time, can_cut ? patience : max_corrections});
    const bool is_located = !can_cut || h <= limit_resolution * sizes_->limits().period;
    if (failure && may_relax() && is_located && !unrelaxed) {
      unrelaxed = integrator_.attempt({.h = h, .time = time, .relaxes = true});
      if (!unrelaxed) failure.reset();
    }
    if (failure && !can_cut)
      return unrelaxed && unrelaxed->cause == Cause::no_stable_state ? unrelaxed : failure;

    events_ = {};
    const std::optional<double> cut = failure                   ? cutback
                                      : integrator_.is_static() ? judge_path()
                                                                : judge_motion();
    if (!cut) break;
    sizes_->want(*cut * h);
  }
  sizes_->accept(last_);
  commit();
  return {};
}

void StepControl::commit() {
  integrator_.commit();
  peak_energy_ = std::max(peak_energy_, stored_energy(integrator_.energies()));
}

bool StepControl::was_easy() const {
  const GateValues& gates = integrator_.candidate().gates;
  return gates[Gate::exact_corrections] <= 10 && gates[Gate::corrections] <= 20;
}

/// Along a stable path, the trapezoidal work differs from the stored energy by at most half the driving work.
IncrementEvents StepControl::path_events() const {
  if (!integrator_.follows_path()) return {};
  const Integrator::Candidate& next = integrator_.candidate();
  const double released = integrator_.energies().remainder() - next.energies.remainder();
  return {
      .snapped = next.path.stretch > 0 && released > std::abs(next.path.driving_work) + 1e-4 * peak_energy_,
      .became_unstable = integrator_.is_stable() && !next.is_stable};
}

std::optional<double> StepControl::judge_path() {
  events_ = path_events();
  // Up to a limit point, an increment is at most twice as long as its tangent.
  const Integrator::Candidate& next = integrator_.candidate();
  const bool is_long = next.path.stretch > 2.5;
  // A path that is far from straight can hide a snap between its ends.
  const double bend = std::abs(next.energies.remainder() - integrator_.energies().remainder());
  const bool is_bent =
      next.path.stretch > 0 && bend > 0.1 * std::max(peak_energy_, stored_energy(next.energies)) +
                                          1e-6 * std::abs(next.path.driving_work);
  const bool is_doubtful = events_.snapped || events_.became_unstable || is_long || is_bent;
  if (is_doubtful && sizes_->can_cut(last_.h) && last_.h > limit_resolution * sizes_->limits().period)
    return cutback;
  if (was_easy()) sizes_->want(std::max(sizes_->wanted(), growth * last_.h));
  return {};
}

std::pair<double, double> StepControl::relative_error(const Travel& peak) {
  if (automatic_->half_increment_force) {
    return {integrator_.half_increment_force() / *automatic_->half_increment_force, 2};
  }
  if (!automatic_->controls_error) return {0, 3};
  double error = integrator_.displacement_error(false) / std::max(rest_, peak.whole);
  // A vibration must not be lost in the motion of its base, or in the flight of its body.
  if (peak.whole > 4 * peak.relative) {
    error = std::max(
        error, integrator_.displacement_error(true) / std::max({rest_, 1e-6 * peak.whole, peak.relative}));
  }
  return {std::pow(refinement_, 3) * error / error_tolerance, 3};
}

/// A motion that starts from rest has the same relative error at any h. So it is judged against what it would
/// grow to, as the cube of time, over its young increments.
double StepControl::allowance_for_youth() const {
  return std::pow(young_increments / std::min(moving_ + 1.0, 1.0 * young_increments), 3);
}

bool StepControl::gathers_speed() const {
  const Energies& energies = integrator_.candidate().energies;
  return energies.kinetic >= 0.1 * (energies.strain - integrator_.opening_energies().strain);
}

/// Neither drift need show in U: modes that grow are stiff, and a vibration can be small beside a rigid
/// motion.
void StepControl::watch_energy() {
  const Energies& next = integrator_.candidate().energies;
  const double remainder = next.remainder();
  const double scale = std::max(peak_energy_, stored_energy(next));
  // Energy that a step starts with is not young.
  const double inherited = stored_energy(integrator_.opening_energies());
  const double limit =
      energy_tolerance * (scale + std::max(scale - 2 * inherited, 0.0) * (allowance_for_youth() - 1));
  // HHT is not unconditionally stable in finite rotation.
  if (!integrator_.is_linear() && remainder - lowest_remainder_ > limit) {
    lowest_remainder_ = remainder;
    stable_size_ = last_.h / 2;
  }
  lowest_remainder_ = std::min(lowest_remainder_, remainder);
  stable_size_ *= 1.0002;

  // No increment is small enough to keep the energy of an impact, so this is done twice at most.
  if (automatic_->controls_error && !automatic_->half_increment_force && refinement_ < 4 &&
      refined_at_ - remainder > limit) {
    refined_at_ = remainder;
    refinement_ *= 2;
    sizes_->want(last_.h / 2);
  }
}

std::optional<double> StepControl::judge_motion() {
  const double h = last_.h;
  const Travel travel = integrator_.travel();
  const Travel peak{std::max(peak_.whole, travel.whole), std::max(peak_.relative, travel.relative)};
  const auto [error, power] = relative_error(peak);
  const bool is_young = moving_ < young_increments && !automatic_->half_increment_force;
  const double excess = is_young && gathers_speed() ? error / allowance_for_youth() : error;
  // The young increments are to cover no more than two of those that were asked for.
  if (is_young && moving_ == 0 && error > 1 && sizes_->can_cut(h) && !std::exchange(has_begun_, true))
    return 2.0 / young_increments;
  if (excess > 1 && sizes_->can_cut(h)) return std::clamp(0.8 * std::pow(excess, -1 / power), 0.1, 0.7);
  events_.missed_accuracy = excess > 1;

  peak_ = peak;
  if (peak_.whole > rest_) watch_energy();
  moving_ += peak_.whole > rest_ && moving_ < young_increments ? 1 : 0;

  // Each new size costs a factorisation, and the error of a vibration passes through zero.
  const double room = error * std::pow(growth, power);
  calm_ = room < 0.7 && was_easy() ? calm_ + 1 : 0;
  double wanted = sizes_->wanted();
  if (calm_ >= (room < 0.02 ? 2 : 12)) {
    wanted = std::max(wanted, std::min(growth * h, stable_size_ > growth * h ? stable_size_ : h));
    calm_ = 0;
  }
  sizes_->want(std::min({wanted, stable_size_, sizes_->limits().largest / refinement_}));
  return {};
}

}  // namespace nacre

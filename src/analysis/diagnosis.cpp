#include "analysis/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nacre {
namespace {

bool first_time(bool happened, bool& told) {
  return happened && !std::exchange(told, true);
}

}  // namespace

void Diagnosis::check_jumps(std::span<const DrivenRow> driven, std::span<const double> before) const {
  for (const DrivenRow& support : driven) {
    if (std::abs(support.position - before[support.row]) <= rule_of(Gate::position_u).limit) continue;
    const Place place{static_cast<Index>(support.row / node_dofs), static_cast<int>(support.row % node_dofs)};
    warn(fmt::format(
        "the support of {} jumps at the start of the step, which strikes the structure with an energy that "
        "depends on the mesh. Let its amplitude start from where the node is",
        messages_.name_of_place(place)));
    return;
  }
}

void Diagnosis::check_sampling(std::span<const double> corners) const {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const double first = corners[i - 2];
    if (first < 0 || corners[i] > step_.period || corners[i] - first >= step_.increment) continue;
    warn(
        fmt::format("from step time {:.6g} an amplitude changes faster than the fixed increment can follow, "
                    "and a part of "
                    "it is lost. Take a smaller increment, or automatic ones",
                    first));
    return;
  }
}

void Diagnosis::watch(const Increment& increment, const Integrator& integrator, const NodePeak& rotation) {
  constexpr double large_rotation = 0.2;  // 1 - cos is 2 % there
  watch_leniencies(increment, integrator);
  watch_energies(increment, integrator);
  if (first_time(!step_.nonlinear_geometry && rotation.square > large_rotation * large_rotation,
                 told_rotation_)) {
    warn(
        fmt::format("at time {:.6g} node {} has turned by {:.2g} rad, which is large for a "
                    "geometrically linear step. Add NLGEOM to *STEP",
                    increment.time, messages_.node_label(rotation.node), std::sqrt(rotation.square)));
  }
}

void Diagnosis::watch_leniencies(const Increment& increment, const Integrator& integrator) {
  const Leniencies& now = integrator.leniencies();
  if (first_time(now.drill_was_solved, told_.drill_was_solved)) {
    observer_.on_notice({Severity::note,
                         "the initial rotations about the shell's normal, which have no inertia, "
                         "and their rates were solved for (N3)"});
  }
  if (first_time(now.null_rank_changed, told_.null_rank_changed)) {
    observer_.on_notice(
        {Severity::note,
         fmt::format("at time {:.6g} the supports of {} changed the null rank (N4); the run goes on "
                     "with the new rank",
                     increment.time, messages_.node_list(integrator.nodes_of_changed_rank()))});
  }
  if (first_time(now.balance_missed, told_.balance_missed)) {
    warn(
        fmt::format("at time {:.6g} the balance of forces or moments missed its limit (N6); "
                    "each frame records both ratios",
                    increment.time));
  }
}

void Diagnosis::watch_energies(const Increment& increment, const Integrator& integrator) {
  const Energies& now = integrator.energies();
  peak_energy_ = std::max(peak_energy_, stored_energy(now));
  peak_strain_ = std::max(peak_strain_, now.strain);
  peak_drill_ = std::max(peak_drill_, now.drill);
  peak_work_ = std::max(peak_work_, std::abs(now.external_work));
  lively_increments_ += peak_energy_ > 0 ? 1 : 0;

  // The work of a load that has only just begun is integrated roughly, and the energy lags it.
  const double gained = now.remainder() - integrator.opening_energies().remainder();
  const bool grows = step_.procedure == Procedure::dynamic && (peak_work_ == 0 || lively_increments_ > 20) &&
                     gained > 0.01 * peak_energy_ + 0.1 * peak_work_ + noise_;
  if (first_time(grows, told_growth_)) {
    warn(fmt::format(
        "by time {:.6g} the energy has grown by {:.3g}, or {:.2g} %, with no load to supply it. The time "
        "scheme is not stable at this increment: take a smaller one, or automatic increments, or a more "
        "negative ALPHA",
        increment.time, gained, 100 * gained / peak_energy_));
  }
}

void Diagnosis::report(const IncrementEvents& events, const Increment& increment, double from,
                       const ShellSystem& system) {
  const auto where = [&] {
    return fmt::format("between {:.4g} and {:.4g} of step {}, where the loads add up to a force of {:.4g}",
                       from, increment.load_factor, increment.step, length(system.total_load().u));
  };
  if (events.snapped) {
    warn(fmt::format(
        "the structure snapped {}. The step goes on from the next stable state; a dynamic step would "
        "show how the energy is released",
        where()));
  }
  if (first_time(events.became_unstable, told_instability_)) {
    warn(fmt::format(
        "the equilibrium {} unstable {}. Give the model an imperfection to follow its buckling; or, if it "
        "is tightly curled, refine the mesh",
        system.is_conservative() ? "became"
                                 : "may, as far as can be told under moments or followers, have become",
        where()));
  }
  if (first_time(events.missed_accuracy, told_accuracy_)) {
    warn(
        fmt::format("at time {:.6g} even the smallest increment misses the tolerance on the time error; the "
                    "run goes on. Allow a smaller one",
                    increment.time));
  }
}

void Diagnosis::finish() {
  // Round-off alone gives a body in rigid motion a little of both energies.
  if (peak_drill_ <= 0.01 * peak_strain_ ||
      peak_drill_ <= 1e-10 * std::max(peak_energy_, peak_work_) + noise_)
    return;
  warn(
      fmt::format("the drill term's peak energy is {:.3g}, against a strain energy of {:.3g}. "
                  "That term only stabilises: apply a moment about the shell's normal as a "
                  "pair of forces, check supports that fix single rotations, or refine the mesh",
                  peak_drill_, peak_strain_));
}

}  // namespace nacre

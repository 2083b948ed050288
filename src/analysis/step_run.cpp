#include <fmt/format.h>

#include <utility>

#include "analysis/diagnosis.hpp"
#include "analysis/mechanisms.hpp"
#include "analysis/run.hpp"
#include "assembly/timeline.hpp"

// A static or dynamic step, increment by increment.

namespace nacre {
namespace {

std::array<NodePeak, channels> find_peaks(const Layout& layout, std::span<const double> position) {
  using Largest = std::array<NodePeak, channels>;
  const auto join = [](Largest& total, const Largest& part) {
    for (int channel = 0; channel < channels; ++channel) {
      if (part[channel].square > total[channel].square) total[channel] = part[channel];
    }
  };
  return layout.reduce<Largest>(
      [&](Index first, Index end) {
        Largest peaks{};
        for (Index node = first; node < end; ++node) {
          const auto [u, phi] = values_at(position, node);
          join(peaks, {{{dot(u, u), node}, {dot(phi, phi), node}}});
        }
        return peaks;
      },
      join);
}

IntegratorOptions options_for(const Step& step, Policy policy) {
  const bool is_static = step.procedure == Procedure::statics;
  return {.scheme = is_static             ? HhtScheme::statics()
                    : step.backward_euler ? HhtScheme::backward_euler()
                                          : HhtScheme::of(step.alpha),
          .newton = {policy},
          .solves_initial_acceleration = step.solves_initial_acceleration,
          .measures_time_error = step.automatic && !is_static};
}

class StepRun {
 public:
  StepRun(Run& run, int index)
      : run_(run),
        index_(index),
        step_(run.model.steps[index]),
        start_time_(run.state.time),
        messages_(run.model, step_, run.mesh.order(), run.policy),
        diagnosis_(step_, messages_, run.observer, run.summary.peak_energy),
        system_(run.mesh, run.model, step_, std::move(run.state), run.policy),
        solver_(make_krylov_solver(system_.pattern())),
        integrator_(system_, *solver_, options_for(step_, run.policy)) {}

  std::optional<std::string> run() {
    std::optional<std::string> failure = start();
    if (!failure) failure = take_increments();
    diagnosis_.finish();
    run_.count(solver_->work());
    const auto& [residuals, tangents, linear_algebra, checks] = integrator_.times();
    const std::array watches{&residuals, &tangents, &linear_algebra, &checks};
    for (std::size_t i = 0; i < watches.size(); ++i) run_.solve_seconds[i] += watches[i]->seconds();
    if (failure || &step_ == &run_.model.steps.back()) return failure;

    run_.state = system_.hand_over(integrator_.state(), start_time_ + duration_of(step_));
    run_.last_step = &step_;
    run_.last_step_start = start_time_;
    return {};
  }

 private:
  [[nodiscard]] bool is_static() const { return step_.procedure == Procedure::statics; }

  [[nodiscard]] std::optional<std::string> mechanism(std::span<const double> position) const {
    std::vector<Point> points;
    for (Index node = 0; node < std::ssize(run_.model.nodes); ++node) {
      const double scale = step_.nonlinear_geometry ? run_.mesh.length_scale() : 0;
      points.push_back(to_point(to_vector(run_.model.nodes[node].position) +
                                scale * values_at(position, run_.mesh.order().node_of[node]).u));
    }
    return find_mechanism(run_.model, step_, points);
  }

  std::optional<std::string> start() {
    const MotionState opening = system_.take_opening_state();
    // A preload can hold what the supports do not, as it does a pendulum.
    if (is_static() && (!step_.nonlinear_geometry || run_.energies.strain == 0)) {
      if (const auto motion = mechanism(opening.position)) {
        return fmt::format(
            "the step could not start: {}\n  A static step needs supports or springs against every rigid "
            "motion.",
            *motion);
      }
    }
    if (is_static() && run_.last_step == nullptr && !run_.model.initial_velocities.empty()) {
      run_.observer.on_notice(
          {Severity::warning, "the first step is static, so the initial velocities have no effect"});
    }
    if (!is_static()) diagnosis_.check_jumps(system_.set_time(0), opening.position);
    if (!is_static() && step_.nonlinear_geometry && run_.energies.strain > 0 &&
        !run_.last_step->nonlinear_geometry) {
      run_.observer.on_notice({Severity::warning,
                               "NLGEOM begins in a dynamic step, and the deformed state of a linear step is "
                               "not in equilibrium under it. Give that step NLGEOM too"});
    }
    if (const Status failure = integrator_.start(opening.position, opening.velocity, opening.acceleration)) {
      return "the step could not start: " + messages_.explain(*failure);
    }

    earlier_ = run_.energies;
    if (run_.last_step != nullptr) {
      // A support that jumps, stops a node or sets it going does its work at once. A static step drops the
      // kinetic energy, and that is no work.
      earlier_.external_work += stored_energy(integrator_.energies()) - stored_energy(run_.energies) +
                                (is_static() ? run_.energies.kinetic : 0);
    }
    accept(0, 0, false);
    return {};
  }

  [[nodiscard]] std::optional<AutomaticControl> automatic_control() const {
    if (!step_.automatic) return {};
    const AutomaticIncrements& given = *step_.automatic;
    AutomaticControl control{
        {.period = step_.period,
         .first = step_.increment,
         .smallest = given.smallest > 0 ? given.smallest : std::min(step_.increment, 1e-5 * step_.period),
         .largest = given.largest > 0 ? given.largest : step_.period,
         .corners = system_.corners(),
         .mark_interval = step_.frame_time_interval.value_or(0)},
        given.controls_error && !step_.backward_euler};
    control.earlier_displacement = run_.summary.peak_displacement / run_.mesh.length_scale();
    if (given.half_increment_force)
      control.half_increment_force = *given.half_increment_force * run_.mesh.length_scale();
    return control;
  }

  std::optional<std::string> take_increments() {
    if (!step_.automatic) diagnosis_.check_sampling(system_.corners());
    StepControl control(integrator_, automatic_control());
    const double duration = duration_of(step_);
    std::optional<std::string> failure;
    double time = 0;
    for (std::int64_t n = 1; time < duration; ++n) {
      if (step_.automatic && n > step_.automatic->most.value_or(n)) {
        failure = fmt::format(
            "the step has taken the {} increments that it may, at step time {:.9g} of {:.9g}\n  Raise INC on "
            "*STEP.",
            n - 1, time, duration);
        break;
      }
      const Energies opening = integrator_.energies();
      if (const Status status = step_.automatic ? control.take_automatic() : take_fixed(control, n)) {
        failure = explain(*status, n, control.last());
        break;
      }
      // Along a continuous static path the work is what is stored, however coarse the increment.
      if (is_static() && !control.events().snapped)
        earlier_.external_work += integrator_.energies().remainder() - opening.remainder();
      const double before = std::exchange(time, control.last().time);
      diagnosis_.report(control.events(), accept(n, time, time == duration), before / duration, system_);
    }
    run_.summary.cutbacks += control.cutbacks();
    return failure;
  }

  Status take_fixed(StepControl& control, std::int64_t n) const {
    const double time = step_.time_after(n);
    const bool is_whole = time == static_cast<double>(n) * step_.increment;
    return control.take(is_whole ? step_.increment : time - step_.time_after(n - 1), time);
  }

  [[nodiscard]] std::string explain(const Failure& failure, std::int64_t n,
                                    const IncrementSizes::Next& attempt) const {
    const std::string size = step_.automatic ? fmt::format(", even at a size of {:.3g}", attempt.h) : "";
    std::string text = fmt::format("increment {}, to time {:.9g}, failed{}: {}", n,
                                   start_time_ + attempt.time, size, messages_.explain(failure));
    if (const auto motion = is_static() ? mechanism(integrator_.state().position) : std::nullopt) {
      text += fmt::format("\n  But for its preload, {}.", *motion);
    }
    return text;
  }

  Increment accept(std::int64_t number, double time, bool ends_step) {
    Increment increment{.step = index_ + 1,
                        .number = number,
                        .time = start_time_ + time,
                        .gates = integrator_.gates(),
                        .energies = integrator_.energies(),
                        .step_time = time,
                        .load_factor = is_static() ? time / duration_of(step_) : 1};
    increment.energies.external_work += earlier_.external_work;
    increment.energies.damping += earlier_.damping;
    const auto [displacement, rotation] = find_peaks(run_.mesh.layout(), integrator_.state().position);
    add_to_summary(increment, displacement);
    diagnosis_.watch(increment, integrator_, rotation);
    run_.observer.on_increment(increment);
    run_.output.accept(system_, increment, ends_step);
    return increment;
  }

  void add_to_summary(const Increment& increment, const NodePeak& displacement) {
    RunSummary& summary = run_.summary;
    const bool is_first = increment.number == 0 && run_.last_step == nullptr;
    summary.increments += increment.number > 0 ? 1 : 0;
    summary.corrections += static_cast<std::int64_t>(increment.gates[Gate::corrections]);
    summary.worst_gates.keep_worst(increment.gates);
    if (is_first) run_.initial_energy = increment.energies.remainder();
    summary.energy_remainder = increment.energies.remainder() - run_.initial_energy;
    summary.peak_energy = std::max(summary.peak_energy, stored_energy(increment.energies));
    run_.energies = increment.energies;
    const double peak = std::sqrt(displacement.square) * run_.mesh.length_scale();
    if (!is_first && peak <= summary.peak_displacement) return;
    summary.peak_displacement = peak;
    summary.peak_node = messages_.node_label(displacement.node);
    summary.peak_time = increment.time;
  }

  Run& run_;
  int index_;
  const Step& step_;
  double start_time_;
  Messages messages_;
  Diagnosis diagnosis_;
  ShellSystem system_;
  std::unique_ptr<LinearSolver> solver_;
  Integrator integrator_;
  Energies earlier_;  ///< its work and damping are those of the steps before
};

}  // namespace

std::optional<std::string> run_increments(Run& run, int index) {
  std::optional<StepRun> step;
  {
    const auto lap = run.set_up_time.start();
    step.emplace(run, index);
  }
  return step->run();
}

}  // namespace nacre

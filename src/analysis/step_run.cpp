#include "analysis/step_run.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/messages.hpp"
#include "analysis/output.hpp"
#include "solve/integrator.hpp"

namespace nacre {
namespace {

/// The node with the largest displacement or rotation.
struct Peak {
  double square = 0;
  Index node = 0;

  void keep_larger(const Peak& other) {
    if (other.square > square) *this = other;
  }
};

std::array<Peak, channels> find_peaks(const Layout& layout, std::span<const double> position) {
  using Peaks = std::array<Peak, channels>;
  const auto join = [](Peaks& total, const Peaks& part) {
    for (int channel = 0; channel < channels; ++channel) total[channel].keep_larger(part[channel]);
  };
  return layout.reduce<Peaks>(
      [&](Index first, Index end) {
        Peaks peaks{};
        for (Index node = first; node < end; ++node) {
          const auto [u, phi] = values_at(position, node);
          join(peaks, {{{dot(u, u), node}, {dot(phi, phi), node}}});
        }
        return peaks;
      },
      join);
}

class StepRun {
 public:
  StepRun(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer)
      : model_(model),
        step_(model.steps.front()),
        mesh_(mesh),
        observer_(observer),
        messages_(model, mesh.order(), options.policy),
        output_(model, mesh, options, observer),
        system_(mesh, step_),
        solver_(make_krylov_solver(system_.pattern())),
        integrator_(system_, *solver_, {HhtScheme::of(step_.alpha), {options.policy}}) {}

  RunSummary run() {
    Status failure = mesh_.check_element_masses();
    if (!failure)
      failure =
          integrator_.start({}, mesh_.scaled_vector(model_.initial_velocities, &InitialVelocity::value, -1));
    if (failure) return finish("the step could not start: " + messages_.explain(*failure));
    initial_energy_ = integrator_.energies().remainder();
    const std::int64_t count = step_.increment_count();
    accept(0, false);
    for (std::int64_t n = 1; n <= count; ++n) {
      const double time = step_.time_after(n);
      const bool is_whole = time == static_cast<double>(n) * step_.increment;
      failure = integrator_.advance(is_whole ? step_.increment : time - step_.time_after(n - 1));
      if (failure) {
        return finish(
            fmt::format("increment {}, to time {:.9g}, failed: {}", n, time, messages_.explain(*failure)));
      }
      accept(n, n == count);
    }
    return finish({});
  }

 private:
  void accept(std::int64_t number, bool ends_step) {
    const double time = step_.time_after(number);
    const Increment increment{1, number, time, integrator_.gates(), integrator_.energies(), time};
    const auto [displacement, rotation] = find_peaks(mesh_.layout(), integrator_.state().position);
    add_to_summary(increment, displacement);
    notify(increment, rotation);
    observer_.on_increment(increment);
    output_.accept(system_, increment, ends_step);
  }

  void add_to_summary(const Increment& increment, const Peak& displacement) {
    const Energies& energies = increment.energies;
    summary_.increments = increment.number;
    summary_.corrections += static_cast<std::int64_t>(increment.gates[Gate::corrections]);
    summary_.worst_gates.keep_worst(increment.gates);
    summary_.energy_remainder = energies.remainder() - initial_energy_;
    summary_.peak_energy =
        std::max(summary_.peak_energy, energies.kinetic + energies.strain + energies.drill);
    peak_strain_energy_ = std::max(peak_strain_energy_, energies.strain);
    peak_drill_energy_ = std::max(peak_drill_energy_, energies.drill);
    const double peak = std::sqrt(displacement.square) * mesh_.length_scale();
    if (increment.number > 0 && peak <= summary_.peak_displacement) return;
    summary_.peak_displacement = peak;
    summary_.peak_node = messages_.node_label(displacement.node);
    summary_.peak_time = increment.time;
  }

  /// Says each thing once, when it first happens.
  void notify(const Increment& increment, const Peak& rotation) {
    constexpr double large_rotation = 0.2;  // 1 - cos is 2 % there
    const auto first_time = [](bool happened, bool& told) { return happened && !std::exchange(told, true); };
    const Leniencies& now = integrator_.leniencies();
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
                       increment.time, messages_.node_list(integrator_.nodes_of_changed_rank()))});
    }
    if (first_time(now.balance_missed, told_.balance_missed)) {
      observer_.on_notice(
          {Severity::warning,
           fmt::format("at time {:.6g} the balance of forces or moments missed its limit (N6); "
                       "each frame records both ratios",
                       increment.time)});
    }
    if (first_time(system_.is_linear() && rotation.square > large_rotation * large_rotation,
                   told_large_rotation_)) {
      observer_.on_notice(
          {Severity::warning,
           fmt::format("at time {:.6g} node {} has turned by {:.2g} rad, which is large for a "
                       "geometrically linear step. Add NLGEOM to *STEP",
                       increment.time, messages_.node_label(rotation.node), std::sqrt(rotation.square))});
    }
  }

  RunSummary finish(std::optional<std::string> failure) {
    // Round-off alone gives a body in rigid motion a little of both energies.
    if (peak_drill_energy_ > 0.01 * peak_strain_energy_ &&
        peak_drill_energy_ > 1e-10 * summary_.peak_energy) {
      observer_.on_notice(
          {Severity::warning,
           fmt::format("the drill term's peak energy is {:.3g}, against a strain energy of {:.3g}. "
                       "That term only stabilises: apply a moment about the shell's normal as a "
                       "pair of forces, check supports that fix single rotations, or refine the mesh",
                       peak_drill_energy_, peak_strain_energy_)});
    }
    summary_.result_file = output_.close(!failure);
    summary_.frames = output_.frames();
    summary_.failure = std::move(failure);
    summary_.factorisations = solver_->work().factorisations;
    summary_.back_solves = solver_->work().back_solves;
    const SolveTimes& times = integrator_.times();
    summary_.timings = {{"residuals", times.residuals.seconds()},
                        {"tangents", times.tangents.seconds()},
                        {"linear algebra", times.linear_algebra.seconds()},
                        {"gates and checks", times.checks.seconds()},
                        {"output", output_.seconds()}};
    return summary_;
  }

  const Model& model_;
  const Step& step_;
  ShellMesh& mesh_;
  Observer& observer_;
  Messages messages_;
  Output output_;
  ShellSystem system_;
  std::unique_ptr<LinearSolver> solver_;
  Integrator integrator_;

  RunSummary summary_;
  double initial_energy_ = 0, peak_strain_energy_ = 0, peak_drill_energy_ = 0;
  Leniencies told_;
  bool told_large_rotation_ = false;
};

}  // namespace

RunSummary run_step(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer) {
  Stopwatch set_up;
  std::optional<StepRun> step;
  {
    const auto lap = set_up.start();
    step.emplace(model, mesh, options, observer);
  }
  RunSummary summary = step->run();
  summary.timings.insert(summary.timings.begin(), {"pattern and ordering", set_up.seconds()});
  return summary;
}

}  // namespace nacre

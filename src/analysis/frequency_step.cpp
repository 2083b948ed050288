#include <cmath>
#include <numbers>

#include "analysis/run.hpp"
#include "assembly/timeline.hpp"
#include "solve/modes.hpp"

namespace nacre {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;

std::optional<double> eigenvalue_of(std::optional<double> hertz) {
  if (!hertz) return {};
  return two_pi * two_pi * *hertz * std::abs(*hertz);
}

/// The step's supports, holding what they find, under the loads of a nonlinear step before it.
Step base_of(const Step& step, const Step* last) {
  Step base = last != nullptr && last->nonlinear_geometry ? *last : Step{.procedure = Procedure::frequency};
  base.releases_gradually = false;
  base.supports = step.supports;
  for (Support& support : base.supports) support = {support.node, support.dof, 0, Support::Kind::current};
  return base;
}

/// The largest translation, with its sign; or the largest rotation, in a mode that only turns.
double leading_component(std::span<const NodeValues<double>> shape, double ell) {
  std::array<double, 2> largest{};
  for (const auto& [u, phi] : shape) {
    for (std::size_t channel = 0; channel < 2; ++channel) {
      // Of components that are equal but for round-off, the first leads.
      for (const double value : to_point(channel == 0 ? u : phi)) {
        if (std::abs(value) > (1 + 1e-6) * std::abs(largest[channel])) largest[channel] = value;
      }
    }
  }
  return std::abs(largest[0]) > 1e-8 * ell * std::abs(largest[1]) ? largest[0] : largest[1];
}

}  // namespace

std::optional<std::string> run_frequency_step(Run& run, int index) {
  const auto lap = run.mode_time.start();
  const Step& step = run.model.steps[index];
  const Step base = base_of(step, run.last_step);
  Carryover before = run.state;
  before.time = run.last_step_start;
  ShellSystem system(run.mesh, run.model, base, std::move(before), run.policy);
  system.set_time(duration_of(base));

  const Layout& layout = run.mesh.layout();
  const Vector position = system.take_opening_state().position;
  const Vector at_rest(layout.rows());
  Vector residual(layout.rows());
  Modes modes{system.evaluate({position, at_rest, at_rest, position}, residual)};
  if (!modes.failure) {
    modes = find_modes(system, {step.modes.count, eigenvalue_of(step.modes.lowest_hz),
                                eigenvalue_of(step.modes.highest_hz)});
  }
  run.count(modes.work);
  for (const Notice& notice : modes.notices) run.observer.on_notice(notice);
  if (modes.failure)
    return "the modes were not found: " +
           Messages(run.model, step, run.mesh.order(), run.policy).explain(*modes.failure);

  std::vector<NodeValues<double>> shape(layout.nodes());
  for (std::size_t mode = 0; mode < modes.eigenvalues.size(); ++mode) {
    for (Index node = 0; node < layout.nodes(); ++node)
      shape[node] = system.spatial(node, values_at(modes.shapes[mode], node));
    const double leading = leading_component(shape, run.mesh.length_scale());
    const double factor =
        step.modes.scaling == ModeRequest::Scaling::unit_mass ? std::copysign(1.0, leading) : 1 / leading;
    for (auto& [u, phi] : shape) {
      u = factor * u;
      phi = factor * phi;
    }
    const double eigenvalue = modes.eigenvalues[mode];
    const Increment increment{
        .step = index + 1,
        .number = static_cast<std::int64_t>(mode) + 1,
        .time = run.state.time,
        .energies = run.energies,
        .frequency_hz = std::copysign(std::sqrt(std::abs(eigenvalue)), eigenvalue) / two_pi};
    run.observer.on_increment(increment);
    run.output.accept_mode(increment, shape);
  }
  return {};
}

}  // namespace nacre

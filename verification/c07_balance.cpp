// C07: the balance of forces, moments and energy in moving shells.

#include <fmt/core.h>

#include "verification/cases.hpp"
#include "verification/convergence.hpp"
#include "verification/models.hpp"
#include "verification/recording.hpp"
#include "verification/volume_integral.hpp"

namespace nacre::verification {
namespace {

/// One that was never recorded is NaN, and fails.
void judge_recorded_balance(const GateValues& worst, Evidence& evidence) {
  for (const Gate gate : {Gate::force_balance, Gate::moment_balance}) {
    evidence.at_most("N6", rule_of(gate).id, worst[gate], 1e-8);
  }
}

void judge_curved_patch(const Subject& subject, Evidence& evidence) {
  Study study{.duration = curved_patch_duration, .series = {{"T + U - W"}}};
  std::vector<double>& errors = study.series[0].errors;
  double last_remainder = 0;
  for (const int steps : {curved_patch_steps, 2 * curved_patch_steps, 4 * curved_patch_steps}) {
    const Transient run = integrate(subject, curved_patch().model, curved_patch_duration, steps);
    evidence.examine(fmt::format("{} steps", steps),
                     [&] { judge_recorded_balance(run.worst_gates, evidence); });
    Deviation energy;
    for (const Energies& at : run.energies) energy.add(at.kinetic + at.strain + at.drill, at.external_work);
    study.steps.push_back(steps);
    errors.push_back(energy.value());
    last_remainder = run.energies.back().remainder() / energy.size();
  }
  evidence.at_most("C07", "energy remainder", errors.back(), 1e-6);
  evidence.note(fmt::format("at the end it is {:+.3g} of the largest work", last_remainder));
  evidence.at_least("C07", "order of the remainder", order_of(errors), least_order);
  evidence.add(study);
}

/// Free, tumbling through 1 rad and flapping, with a force on one corner.
Model thrown_plate() {
  Grid plate(4, 3, rectangle(1, 0.6), elastic(1000, 0.3), 0.05);
  for (Index node = 0; node < std::ssize(plate.model.nodes); ++node) {
    const double x = plate.model.nodes[node].position[0] - 0.5;
    const double y = plate.model.nodes[node].position[1];
    // w' = 1 + 2 x + y + 2 x², and the directors follow its slope.
    const std::array velocity{0.5, -0.3, 1 + 2 * x + y + 2 * x * x, 1.0, -2 - 4 * x};
    for (int dof = 0; dof < 5; ++dof) plate.model.initial_velocities.push_back({node, dof, velocity[dof]});
  }
  plate.load(0, 1, 0.02);
  plate.load(0, 2, -0.01);
  return plate.model;
}

/// Besides the solver's own balance, holds the load to the rates of the momenta of the volume.
void judge_thrown_plate(const Subject& subject, Evidence& evidence) {
  const Probe plate(thrown_plate());
  const Transient run = integrate(subject, plate.model, 0.5, 100);
  judge_recorded_balance(run.worst_gates, evidence);
  const Vector3 force{0, 0.02, -0.01};
  Peak error;
  for (const MotionState& motion : run.states) {
    const State state{plate.in_model_order(motion.position), plate.in_model_order(motion.velocity),
                      plate.in_model_order(motion.acceleration)};
    const VolumeIntegrals volume = integrate_volume(plate, state);
    const Vector3 corner = plate.mesh.length_scale() * triple(state.q, 0);
    error.add(length(volume.momentum_rate - force) / length(force));
    error.add(length(volume.angular_momentum_rate - cross(corner, force)) /
              length(force));  // the plate is 1 long
  }
  evidence.at_most("N6", "momenta of the volume", error.value(), 1e-8);
}

}  // namespace

void verify_balance(const Subject& subject, Evidence& evidence) {
  evidence.examine("curved patch", [&] { judge_curved_patch(subject, evidence); });
  evidence.examine("thrown plate", [&] { judge_thrown_plate(subject, evidence); });
  evidence.examine("clamped plate", [&] {
    judge_recorded_balance(Recording(clamped_plate({})).summary.worst_gates, evidence);
  });
}

}  // namespace nacre::verification

// C06: where the default policy goes on, through the same gates, and the strict one stops.

#include "verification/cases.hpp"
#include "verification/convergence.hpp"
#include "verification/models.hpp"
#include "verification/recording.hpp"

namespace nacre::verification {
namespace {

/// What the strict policy says in stopping; empty if it does not stop.
std::string strict_refusal(const Model& model) {
  try {
    return Simulation(model, {Policy::strict, 1}).run().failure.value_or("");
  } catch (const ModelError& error) {
    return error.what();
  }
}

void judge_leniency(const std::string& what, const Grid& grid, Evidence& evidence) {
  evidence.examine(what, [&] {
    const std::string refusal = strict_refusal(grid.model);
    const Recording run(grid.model, {Policy::standard, 1});
    evidence.holds("C06", "default takes " + what, refusal.find("would go on") != std::string::npos);
    evidence.note(refusal);
    judge_gates(run.summary.worst_gates, contract_correction_limit, evidence);
  });
}

Grid pushed(Grid strip, double force) {
  strip.load_tip(2, force);
  strip.run_for(10, 1e-4);
  return strip;
}

/// A slope of 1e-6 makes the support hold that much of the null direction. The start has to stay as near to
/// that of the level strip, which has the direction exactly.
void judge_nearly_null(Evidence& evidence) {
  const auto first_acceleration = [](double slope) {
    Grid strip(
        4, 1,
        [=](double a, double b) {
          return Vector3{a, b / 4, slope * a};
        },
        steel(), 0.01);
    strip.fix_column(0);
    strip.fix_column(4, {3});
    strip.load(strip.node(4, 0), 1, 100);
    strip.load(strip.node(4, 0), 4, 1e-3);
    strip.run_for(1, 1e-6);
    std::vector<Point> frames = Recording(strip.model, {Policy::standard, 1})[Field::angular_acceleration];
    frames.resize(strip.model.nodes.size());
    return frames;
  };
  evidence.at_most("N4", "nearly null start", deviation(first_acceleration(1e-6), first_acceleration(0)),
                   1e-4);
}

/// A rigid strip would turn by 4 rad. This one's stretch slows it by less than 1e-5 of that.
void judge_rolling(Evidence& evidence) {
  Grid strip = rolling_strip();
  const double duration = strip.step().period;
  std::vector<double> errors;
  for (const int steps : {80, 160, 320}) {
    strip.run_for(steps, duration / steps);
    errors.push_back(mismatch(Recording(strip.model, {Policy::standard, 1})[Field::rotation].back()[0], 4));
  }
  evidence.at_most("N7", "rotation beyond pi", errors.back(), 1e-4);
  evidence.at_least("N7", "order beyond pi", order_of(errors), least_order);
}

}  // namespace

void verify_policies(const Subject& /*subject*/, Evidence& evidence) {
  const Grid strip = pushed(cantilever(0.01), 100);
  Grid hinged = strip;
  hinged.fix_column(8, {3});
  judge_leniency("a new null rank", hinged, evidence);
  Grid twisted = strip;
  twisted.load(strip.node(4, 1), 5, 10);
  judge_leniency("an initial psi", twisted, evidence);
  Grid spun = strip;
  spun.model.initial_velocities = {{strip.node(4, 1), 5, 1}};
  judge_leniency("an initial rate of psi", spun, evidence);
  Grid damped = strip;
  damped.step().alpha = -0.4;
  judge_leniency("alpha = -0.4", damped, evidence);
  judge_leniency("a very thin element", pushed(cantilever(1e-5), 1e-6), evidence);
  judge_leniency("a rotation of pi", rolling_strip(), evidence);
  evidence.examine("rolling strip", [&] { judge_rolling(evidence); });
  evidence.examine("sloping strip", [&] { judge_nearly_null(evidence); });
}

}  // namespace nacre::verification

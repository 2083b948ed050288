// C06: repeated runs, the two trivial models and N2's two hard ones.

#include <algorithm>
#include <bit>

#include "verification/cases.hpp"
#include "verification/models.hpp"
#include "verification/recording.hpp"
#include "verification/shell.hpp"

namespace nacre::verification {
namespace {

/// Curved, and large enough for two threads to share.
Grid panel() {
  const auto surface = [](double a, double b) {
    return Vector3{a, 2 * std::sin(b / 2), 2 * std::cos(b / 2)};
  };
  Grid grid(16, 16, surface, steel(), 0.004);
  grid.fix_column(0);
  grid.fix_column(16);
  grid.load(grid.node(7, 5), 2, -2000);
  grid.run_for(5, 4e-5);
  return grid;
}

bool have_same_diagnostics(const Increment& a, const Increment& b) {
  const auto bits = [](const GateValues& gates) {
    return std::bit_cast<std::array<std::byte, sizeof gates>>(gates);
  };
  return a.number == b.number && a.time == b.time && bits(a.gates) == bits(b.gates);
}

bool have_same_structure(const Shell& a, const Shell& b) {
  return a.mesh.order().model_element == b.mesh.order().model_element &&
         a.mesh.order().model_node == b.mesh.order().model_node &&
         std::ranges::equal(a.system.pattern().row_start(), b.system.pattern().row_start()) &&
         std::ranges::equal(a.system.pattern().columns(), b.system.pattern().columns());
}

void judge_repeats(Evidence& evidence) {
  const Model model = panel().model;
  const RunOptions options{Policy::strict, 2};
  const Recording first(model, options);
  for (const char* name : {"second run", "third run"}) {
    evidence.examine(name, [&] {
      const Recording again(model, options);
      Peak difference;
      for (std::size_t i = 0; i < first.fields.size(); ++i)
        difference.add(deviation(again.fields[i], first.fields[i]));
      evidence.at_most("N7", "repeated states", difference.value(), 1e-12);
      evidence.holds("N7", "repeated diagnostics",
                     std::ranges::equal(again.increments, first.increments, have_same_diagnostics));
      evidence.holds("N7", "repeated structure", have_same_structure(Shell(model), Shell(model)));
    });
  }
}

void judge_unloaded(Evidence& evidence) {
  Grid patch = curved_patch();
  patch.step().loads.clear();
  patch.run_for(4, 0.01);
  const Recording run(patch.model);
  const auto is_zero = [](const std::vector<Point>& field) {
    return std::ranges::count(field, Point{}) == 5 * 9;
  };
  evidence.holds("N1", "exact zeros without load", std::ranges::all_of(run.fields, is_zero));
  evidence.equal("N2", "corrections without load", static_cast<double>(run.summary.corrections), 0);
}

void judge_fully_fixed(Evidence& evidence) {
  Grid patch = curved_patch();
  patch.fix_column(1);
  patch.fix_column(2);
  patch.load(patch.node(1, 1), 4, 0.3);
  patch.run_for(2, 0.01);
  const Recording run(patch.model);
  const std::size_t nodes = patch.model.nodes.size();
  std::array<std::vector<Point>, 2> expected{std::vector<Point>(3 * nodes), std::vector<Point>(3 * nodes)};
  for (std::size_t frame = 0; frame < 3; ++frame) {
    for (const PointLoad& load : patch.step().loads)
      expected[load.dof / 3][frame * nodes + load.node][load.dof % 3] -= load.magnitude;
  }
  evidence.at_most("C06", "reaction forces", deviation(run[Field::reaction_force], expected[0]), 1e-12);
  evidence.at_most("C06", "reaction moments", deviation(run[Field::reaction_moment], expected[1]), 1e-12);
}

/// With nu = 0 nothing turns, even in the plane, so its moments are pure round-off.
Model tilted_plate() {
  const Vector3 along{std::cos(0.6), 0, std::sin(0.6)};
  Grid plate(
      4, 4,
      [=](double a, double b) {
        return a * along + Vector3{0, b, 0};
      },
      elastic(210e9, 0, 7850), 0.01);
  plate.fix_column(0);
  plate.load_tip(0, 1e6 * along.x);
  plate.load_tip(2, 1e6 * along.z);
  plate.run_for(20, 2e-5);
  return plate.model;
}

/// Its membrane forces are large terms that cancel. The period is 12 s, and the tip moves by 0.15.
Model thin_strip() {
  Grid strip = cantilever(1e-4);
  strip.load_tip(2, 1e-3);
  strip.run_for(60, 0.1);
  return strip.model;
}

void judge_hard_case(const Model& model, Policy policy, Evidence& evidence) {
  const Recording run(model, {policy, 1});
  judge_gates(run.summary.worst_gates, contract_correction_limit, evidence);
  Peak plain;
  for (const Gate gate : {Gate::residual_u_plain, Gate::residual_phi_plain})
    plain.add(run.summary.worst_gates[gate]);
  evidence.holds("N2", "needs the round term", plain.value() > 1e-10);
}

}  // namespace

void verify_runs(const Subject& /*subject*/, Evidence& evidence) {
  evidence.examine("curved panel", [&] { judge_repeats(evidence); });
  evidence.examine("no load", [&] { judge_unloaded(evidence); });
  evidence.examine("fully fixed", [&] { judge_fully_fixed(evidence); });
  evidence.examine("tilted plate", [&] { judge_hard_case(tilted_plate(), Policy::strict, evidence); });
  evidence.examine("thin strip", [&] { judge_hard_case(thin_strip(), Policy::standard, evidence); });
}

}  // namespace nacre::verification

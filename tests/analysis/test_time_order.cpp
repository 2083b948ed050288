#include "analysis/strips.hpp"
#include "assembly/shell_system.hpp"
#include "solve/integrator.hpp"

// Second order in time, from the differences between ever finer runs; and the energy ledger.

using namespace nacre;

namespace {

/// Stubby and soft, so that an increment resolves its vibration. One edge is shaken, or turned round and
/// round.
Model shaken_block(bool turned, bool damped) {
  Grid block(2, 2, rectangle(1, 0.6), verification::elastic(30, 0.3), 0.25, Meshing::mixed);
  Model& model = block.model;
  model.amplitudes = {
      {.shape = Amplitude::Shape::periodic, .points = {{-1, 0}}, .offset = 1, .circular_frequency = 3}};
  if (turned) {
    block.fix(block.node(1, 1), {0, 1, 2, 5});
    block.step().supports.push_back({block.node(1, 1), 3, 1.2, Support::Kind::velocity, {.amplitude = 0}});
    block.step().supports.push_back(
        {block.node(1, 1), 4, 0.1, Support::Kind::displacement, {.amplitude = 0}});
  } else {
    block.fix_column(0, {0, 1, 3, 4, 5});
    for (int j = 0; j <= 2; ++j)
      block.step().supports.push_back(
          {block.node(0, j), 2, 0.05, Support::Kind::displacement, {.amplitude = 0}});
  }
  block.step().distributed_loads = {
      {.elements = all_elements(model), .magnitude = 0.02, .variation{.amplitude = 0}}};
  if (damped) {
    model.materials[0].mass_damping = 0.4;
    model.materials[0].stiffness_damping = 0.01;
    model.springs = {
        {.label = 99, .nodes = {block.node(2, 2)}, .dofs = {2}, .stiffness = 0.05, .damping = 0.02}};
  }
  block.run_for(1, 2);
  return model;
}

/// The translations and their rates at ten times. The sizes of the increments repeat the pattern.
std::array<Vector, 3> history(const Model& model, int increments, std::span<const double> pattern) {
  Team team(1);
  ShellMesh mesh(model, model.steps[0].supports, Policy::standard, team);
  ShellSystem system(mesh, model);
  const auto solver = make_krylov_solver(system.pattern());
  Integrator integrator(system, *solver, {});
  REQUIRE_FALSE(integrator.start());
  std::array<Vector, 3> samples;
  for (int n = 1; n <= increments; ++n) {
    if (integrator.advance(2.0 / increments * pattern[n % pattern.size()])) FAIL("increment ", n);
    const MotionState& state = integrator.state();
    for (std::size_t row = 0; row < state.position.size() && n % (increments / 10) == 0; ++row) {
      if (row % node_dofs >= 3) continue;
      samples[0].push_back(state.position[row]);
      samples[1].push_back(state.velocity[row]);
      samples[2].push_back(state.acceleration[row]);
    }
  }
  return samples;
}

double distance(const Vector& a, const Vector& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

}  // namespace

TEST_CASE("the order stays two with driven supports, damping, changes of chart and changes of h") {
  for (const std::vector<double>& pattern : {std::vector{1.0}, {0.7, 1.0, 1.4, 0.9}}) {
    for (const bool turned : {false, true}) {
      for (const bool damped : {false, true}) {
        CAPTURE(pattern.size());
        CAPTURE(turned);
        CAPTURE(damped);
        const Model model = shaken_block(turned, damped);
        const std::array runs{history(model, 1000, pattern), history(model, 2000, pattern),
                              history(model, 4000, pattern)};
        for (std::size_t k = 0; k < 3; ++k)
          CHECK(std::log2(distance(runs[0][k], runs[1][k]) / distance(runs[1][k], runs[2][k])) >= 1.8);
      }
    }
  }
}

TEST_CASE("the energy ledger adds up, to second order") {
  for (const bool turned : {false, true}) {
    Model model = shaken_block(turned, true);
    model.steps[0].increment = 2.0 / 1000;
    model.steps[0].frame_interval = 1000;
    const Energies coarse = completed(model).increments.back().energies;
    model.steps[0].increment /= 2;
    const Energies fine = completed(model).increments.back().energies;
    CHECK(fine.damping > 0.1 * fine.external_work);
    CHECK(std::abs(fine.remainder()) < 1e-4 * fine.external_work);
    CHECK(std::log2(coarse.remainder() / fine.remainder()) >= 1.8);
  }
}

TEST_CASE("stiffness damping books no work in a rigid rotation") {
  Grid plate(3, 2, rectangle(1, 0.5), steel(), 0.01);
  plate.model.materials[0].stiffness_damping = 1e-3;
  const Vector3 omega{3, 8, 5};
  for (Index node = 0; node < 12; ++node)
    add_initial_motion(plate.model, node,
                       cross(omega, to_vector(plate.model.nodes[node].position) - Vector3{0.5, 0.25, 0}),
                       omega);
  plate.run_for(100, 0.005);
  const Recording run = completed(plate.model);
  for (const Increment& increment : run.increments)
    CHECK(std::abs(increment.energies.damping) < 1e-3 * run.increments[0].energies.kinetic);
}

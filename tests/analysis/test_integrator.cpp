#include "analysis/recording.hpp"
#include "assembly/shell_system.hpp"
#include "solve/integrator.hpp"

using namespace nacre;

namespace {

struct Shell {
  Shell(const Model& model, Policy policy)
      : h(model.steps[0].increment),
        mesh(model, model.steps[0].supports, policy, team),
        system(mesh, model),
        integrator(system, *solver, {.newton{policy}}) {
    REQUIRE_FALSE(integrator.start());
  }

  double h;
  Team team{1};
  ShellMesh mesh;
  ShellSystem system;
  std::unique_ptr<LinearSolver> solver = make_krylov_solver(system.pattern());
  Integrator integrator;
};

}  // namespace

// The first correction from rest is proportional to the load. If each is the square of the last, the third
// goes with the load's fourth power; a tangent that lacks a term gives the third power at best.
TEST_CASE("exact corrections converge quadratically") {
  const auto corrections = [](double factor) {
    Grid panel = pushed_panel(8, 1);
    for (PointLoad& load : panel.step().loads) load.magnitude *= factor;
    Shell shell(panel.model, Policy::strict);
    REQUIRE_FALSE(shell.integrator.advance(2 * shell.h));
    const auto history = shell.integrator.history();
    REQUIRE(history.size() >= 3);
    return std::vector(history.begin(), history.end());
  };
  const auto whole = corrections(1);
  const auto half = corrections(0.5);
  for (int k = 0; k < 3; ++k) {
    CAPTURE(k);
    const double power =
        std::log2(std::ranges::max(whole[k].correction) / std::ranges::max(half[k].correction));
    CHECK(std::abs(power - (1 << k)) < 0.2);
  }
}

TEST_CASE("a failed increment commits nothing, and the run can go on") {
  for (const Policy policy : {Policy::standard, Policy::strict}) {
    Grid strip(8, 2, rectangle(1, 0.25), steel(), 0.01);
    strip.fix_column(0);
    strip.load_tip(4, 2e4);  // at rest under this moment, the tip has turned by 4.6 rad
    Shell shell(strip.model, policy);
    Shell undisturbed(strip.model, policy);
    for (Shell* each : {&shell, &undisturbed}) REQUIRE_FALSE(each->integrator.advance(1e-5));
    const MotionState before = shell.integrator.state();
    const double work = shell.integrator.energies().external_work;
    REQUIRE(shell.integrator.advance(10));
    CHECK((shell.integrator.state() == before));
    CHECK(shell.integrator.energies().external_work == work);
    for (Shell* each : {&shell, &undisturbed}) REQUIRE_FALSE(each->integrator.advance(1e-5));
    CHECK(shell.integrator.energies().external_work ==
          doctest::Approx(undisturbed.integrator.energies().external_work).epsilon(1e-8));
  }
}

#include "analysis/recording.hpp"
#include "assembly/shell_system.hpp"
#include "solve/integrator.hpp"

using namespace nacre;

namespace {

struct Shell {
  Shell(const Model& model, Policy policy)
      : h(model.steps[0].increment),
        mesh(model, model.steps[0].supports, policy, team),
        system(mesh, model.steps[0]),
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

TEST_CASE("exact corrections converge quadratically") {
  Shell shell(pushed_panel(8, 1).model, Policy::strict);
  int judged = 0;
  for (int n = 0; n < 20; ++n) {
    REQUIRE_FALSE(shell.integrator.advance(8 * shell.h));
    const auto history = shell.integrator.history();
    const auto size = [&](std::size_t k) { return std::ranges::max(history[k].correction); };
    for (std::size_t k = 1; k < history.size(); ++k) {
      if (size(k - 1) > 1e-4 || size(k - 1) < 1e-8) continue;
      // Strains are quadratic in corrections of size 1, so the constant is moderate; a linear rate of
      // even 1e-2 would fail.
      CHECK(size(k) < 100 * size(k - 1) * size(k - 1) + 1e-14);
      ++judged;
    }
  }
  CHECK(judged >= 10);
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

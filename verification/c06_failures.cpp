// C06: the cap on corrections, and failures that have to change nothing.

#include <fmt/core.h>

#include <utility>

#include "analysis/output.hpp"
#include "nacre/results/result_file.hpp"
#include "verification/cases.hpp"
#include "verification/models.hpp"
#include "verification/shell.hpp"
#include "verification/small_system.hpp"

namespace nacre::verification {
namespace {

/// What is done to a sound system and solver. The defaults do nothing.
struct Damage {
  double residual_factor = 1;
  double tangent_factor = 1;
  double solution_factor = 1;  ///< the solver reports success all the same
  double imbalance_factor = 1;
  double drill_stiffness_factor = 1;
};

class DamagedSystem final : public SystemWrapper {
 public:
  DamagedSystem(System& inner, const Damage& damage) : SystemWrapper(inner), damage_(damage) {}

  Status evaluate(const Trial& trial, std::span<double> residual) override {
    const Status status = SystemWrapper::evaluate(trial, residual);
    for (double& row : residual) row *= damage_.residual_factor;
    return status;
  }
  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override {
    const double k = damage_.tangent_factor;
    SystemWrapper::tangent({k * weights.position, k * weights.velocity, k * weights.acceleration}, matrix);
  }
  Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override {
    Audit found = SystemWrapper::audit(scales, derivatives);
    if (found.force) found.force->value *= damage_.imbalance_factor;
    derivatives.back().stiffness *= damage_.drill_stiffness_factor;
    return found;
  }

 private:
  const Damage& damage_;
};

class DamagedSolver final : public LinearSolver {
 public:
  DamagedSolver(const BlockPattern& pattern, const Damage& damage)
      : inner_(make_krylov_solver(pattern)), damage_(damage) {}

  LinearStatus solve(const BlockMatrix& matrix, std::span<const double> rhs, double tolerance,
                     std::span<double> x) override {
    ++solves;
    const LinearStatus status = inner_->solve(matrix, rhs, tolerance, x);
    for (double& row : x) row *= damage_.solution_factor;
    return status;
  }
  Definiteness factorise(const BlockMatrix& matrix) override { return inner_->factorise(matrix); }
  void forget() override { inner_->forget(); }
  [[nodiscard]] bool has_factor() const override { return inner_->has_factor(); }
  void turn(std::span<const NodeTurn> turns) override { inner_->turn(turns); }
  void precondition(std::span<const double> rhs, std::span<double> x) override {
    inner_->precondition(rhs, x);
  }
  [[nodiscard]] SolverWork work() const override { return inner_->work(); }

  int solves = 0;

 private:
  std::unique_ptr<LinearSolver> inner_;
  const Damage& damage_;
};

/// The integrator, on a system and a solver that can be damaged at any time.
struct Rig {
  Rig(const Subject& subject, System& sound, Policy policy = Policy::strict)
      : judged(subject.wrap(sound)),
        system(*judged, damage),
        solver(system.pattern(), damage),
        integrator(system, solver, {subject.scheme(-0.05), {policy}}) {}

  Damage damage;
  std::unique_ptr<System> judged;
  DamagedSystem system;
  DamagedSolver solver;
  Integrator integrator;
};

/// q'' + q = F with h = 1 starts F/2 out of balance. With its tangent K taken four times too stiff,
/// correction k is (3/4)^(k - 1) F / (8 K). F puts N2-a's limit between corrections `needed` - 1 and
/// `needed`.
void judge_cap(const Subject& subject, int needed, Evidence& evidence) {
  const double mass_weight = subject.scheme(-0.05).weights(1).acceleration;
  const double load = 1e-10 / mass_weight * 8 * (1 + mass_weight) / std::pow(0.75, needed - 1.5);
  SmallSystem spring(oscillator(1, load));
  Rig rig(subject, spring);
  if (const Status failure = rig.integrator.start()) throw Error(describe(*failure));
  const MotionState before = rig.integrator.state();
  rig.damage.tangent_factor = 4;
  rig.solver.solves = 0;
  const Status failure = rig.integrator.advance(1);
  evidence.equal("N2", "solves", rig.solver.solves, 100);
  if (needed <= 100) {
    evidence.holds("N2", "100 corrections pass",
                   !failure && rig.integrator.gates()[Gate::corrections] == 100);
  } else {
    evidence.holds("N2", "101 corrections fail", failure && failure->cause == Cause::not_converged);
    evidence.holds("N7", "state is kept", rig.integrator.state() == before);
  }
}

struct Mishap {
  std::string name;
  Model model;
  Cause cause;
  std::size_t frames;              ///< that are committed before it
  std::optional<Damage> damage{};  ///< done after those frames; without it, the model is at fault
  std::optional<Gate> gate{};
};

std::vector<Mishap> mishaps() {
  Grid strip = cantilever(0.01);
  strip.load_tip(2, 100);
  strip.run_for(40, 1e-4);
  Grid hinged = strip;
  hinged.fix_column(8, {3});
  Grid twisted = strip;
  twisted.load(strip.node(4, 1), 5, 10);
  return {{"a residual that is not finite",
           strip.model,
           Cause::not_finite,
           3,
           {{.residual_factor = std::nan("")}}},
          {"a singular matrix", strip.model, Cause::singular_matrix, 3, {{.tangent_factor = 0}}},
          {"a solver that lies",
           strip.model,
           Cause::linear_solve,
           3,
           {{.solution_factor = 1.001}},
           Gate::linear_solve},
          {"a mass that is not positive", strip.model, Cause::assembled_mass, 0, {{.tangent_factor = -1}}},
          {"a drill that gives way",
           strip.model,
           Cause::commit_gate,
           3,
           {{.drill_stiffness_factor = 1e-10}},
           Gate::algebraic_rcond},
          {"forces out of balance",
           strip.model,
           Cause::commit_gate,
           3,
           {{.imbalance_factor = 1e20}},
           Gate::force_balance},
          {"a start outside the chart", rolling_strip().model, Cause::chart, 32},
          {"a change of the null rank", hinged.model, Cause::null_rank, 1},
          {"an initial psi", twisted.model, Cause::initial_psi, 0, {}, Gate::psi}};
}

/// A result file from an earlier run, which a failed one must leave alone.
class EarlierResult {
 public:
  EarlierResult() {
    Grid patch = curved_patch();
    patch.run_for(1, 1e-3);
    Simulation(patch.model, options).run();
    bytes_ = read_file(options.result_file);
  }

  void judge(const std::filesystem::path& partial_file, std::size_t frames, Evidence& evidence) const {
    evidence.holds("N7", "final file is kept", !bytes_.empty() && read_file(options.result_file) == bytes_);
    evidence.equal("N7", "frames are kept",
                   static_cast<double>(ResultFile(partial_file).contents().frames.size()),
                   static_cast<double>(frames));
  }

  ScratchFolder folder;
  RunOptions options{Policy::strict, 1, folder / "result.vtkhdf"};

 private:
  std::string bytes_;
};

/// Steps the integrator and the frame output by hand, to see the state and to do the damage.
void judge_stepping(const Subject& subject, const Mishap& mishap, Evidence& evidence) {
  const EarlierResult earlier;
  Shell shell(mishap.model);
  Rig rig(subject, shell.system);
  Integrator& integrator = rig.integrator;
  const Step& step = shell.model.steps[0];
  Observer nobody;
  std::optional<Output> output(std::in_place, shell.model, shell.mesh, earlier.options, nobody);
  MotionState before = integrator.state();
  Status failure;
  for (std::int64_t n = 0; n <= step.increment_count() && !failure; ++n) {
    if (mishap.damage && std::cmp_equal(n, mishap.frames)) rig.damage = *mishap.damage;
    before = integrator.state();
    failure = n == 0 ? integrator.start({}, shell.initial_velocity()) : integrator.advance(step.increment);
    if (!failure)
      output->accept(shell.system, {1, n, step.time_after(n), integrator.gates(), integrator.energies()},
                     false);
  }
  evidence.holds("C06", "fails by name",
                 failure && failure->cause == mishap.cause && failure->gate == mishap.gate);
  evidence.note(failure ? describe(*failure) : "it did not fail");
  evidence.holds("N7", "state is kept", integrator.state() == before);
  const std::filesystem::path partial_file = output->close(!failure);
  output.reset();
  earlier.judge(partial_file, mishap.frames, evidence);
}

void judge_whole_run(const Mishap& mishap, Evidence& evidence) {
  const EarlierResult earlier;
  const RunSummary summary = Simulation(mishap.model, earlier.options).run();
  evidence.holds("C06", "fails by name",
                 summary.failure.value_or("").find(name_of(mishap.cause)) != std::string::npos);
  evidence.note(summary.failure.value_or("it did not fail"));
  earlier.judge(summary.result_file, mishap.frames, evidence);
}

void judge_missed_balance(const Subject& subject, Evidence& evidence) {
  Shell shell(curved_patch().model);
  Rig rig(subject, shell.system, Policy::standard);
  const bool starts = !rig.integrator.start() && !rig.integrator.leniencies().balance_missed;
  rig.damage.imbalance_factor = 1e20;
  evidence.holds("N6", "default flags an imbalance",
                 starts && !rig.integrator.advance(1e-3) && rig.integrator.leniencies().balance_missed);
}

}  // namespace

void verify_correction_cap(const Subject& subject, Evidence& evidence) {
  for (const int needed : {100, 101}) {
    evidence.examine(fmt::format("a system that needs {} corrections", needed),
                     [&] { judge_cap(subject, needed, evidence); });
  }
}

void verify_failures(const Subject& subject, Evidence& evidence) {
  for (const Mishap& mishap : mishaps()) {
    evidence.examine(mishap.name, [&] { judge_stepping(subject, mishap, evidence); });
    if (!mishap.damage)
      evidence.examine(mishap.name + ", whole run", [&] { judge_whole_run(mishap, evidence); });
  }
  judge_missed_balance(subject, evidence);
}

}  // namespace nacre::verification

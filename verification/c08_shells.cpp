// C08: whole shells against an exact motion, an independent integration and independent values.

#include <fmt/core.h>

#include <algorithm>

#include "nacre/results/result_file.hpp"
#include "verification/cases.hpp"
#include "verification/fixtures.hpp"
#include "verification/models.hpp"
#include "verification/recording.hpp"
#include "verification/reduced_solution.hpp"
#include "verification/taylor.hpp"
#include "verification/volume_integral.hpp"

namespace nacre::verification {
namespace {

/// The pulled edge has the stiffness 0.1 and the consistent mass 0.1/3.
void judge_pulled_square(const Subject& subject, Evidence& evidence) {
  Grid square(1, 1, rectangle(1, 1), elastic(1, 0), 0.1);
  square.step().nonlinear_geometry = false;
  square.fix_column(0);
  square.load_tip(0, 0.01);
  const Shell shell(square.model);
  const auto reference = [&](double time) {
    const Taylor u = 0.1 * (1 - cos(std::sqrt(3.0) * Taylor(time, 1)));
    Motion motion;
    motion.fill(std::vector<double>(shell.mesh.layout().rows()));
    for (const int j : {0, 1}) {
      const std::size_t row = shell.mesh.row_of(square.node(1, j), 0);
      motion[0][row] = u.value;
      motion[1][row] = u.first;
      motion[2][row] = u.second;
    }
    return motion;
  };
  const auto run = [&](int steps) { return integrate(subject, square.model, 2, steps); };
  judge_convergence({.run = run, .reference = reference, .steps = 64, .channels = {{0, "u"}}}, evidence);
}

/// Each node carries its share of the mass, from the volume integral, times g.
void judge_falling_plate(const Subject& subject, int steps, Evidence& evidence) {
  const auto surface = [](double a, double b) {
    return Vector3{2 * a + 0.4 * b * b - 0.5 * a * b, 1.5 * b + 0.4 * a * a * b, 0};
  };
  Grid plate(3, 2, surface, elastic(1, 0.3), 0.1);
  const Probe shell(plate.model);
  const Point g{0.3, -0.2, 0.5};
  const Dense masses = integrate_volume(shell, shell.rest()).moments[0];
  for (Index node = 0; node < shell.nodes(); ++node) {
    for (int k = 0; k < 3; ++k) plate.load(node, k, masses.row(node).sum() * g[k]);
  }
  const Vector uniform =
      shell.in_mesh_order(rigid_motion(shell, {}, (1 / shell.mesh.length_scale()) * to_vector(g)));
  const Transient run = integrate(subject, plate.model, 2, steps);
  std::array<Deviation, 3> errors;
  for (int n = 0; n <= steps; ++n) {
    const double t = n * run.h;
    for (std::size_t row = 0; row < uniform.size(); ++row) {
      errors[0].add(run.states[n].position[row], uniform[row] * t * t / 2);
      errors[1].add(run.states[n].velocity[row], uniform[row] * t);
      errors[2].add(run.states[n].acceleration[row], uniform[row]);
    }
  }
  Peak error;
  for (const Deviation& one : errors) error.add(one.value());
  evidence.at_most("C08", "uniform acceleration", error.value(), 1e-12);
}

/// The reference's own error is below its difference from one with twice the step.
void judge_reference(const std::vector<Motion>& fine, const std::vector<Motion>& coarse, const Study& study,
                     Evidence& evidence) {
  std::array<Deviation, 3 * channels> errors;
  for (std::size_t n = 0; n < coarse.size(); ++n) {
    for (std::size_t rate = 0; rate < 3; ++rate) {
      for (std::size_t row = 0; row < coarse[n][rate].size(); ++row) {
        errors[3 * (row % node_dofs / channel_dofs) + rate].add(coarse[n][rate][row], fine[2 * n][rate][row]);
      }
    }
  }
  for (std::size_t i = 0; i < errors.size(); ++i) {
    const ErrorSeries& series = study.series[i];
    evidence.at_most("C08", "reference error in " + series.quantity, errors[i].value(),
                     series.errors.back() / 100);
  }
}

void judge_frames(const ResultContents& file, Evidence& evidence) {
  evidence.holds("C08", "file is complete and strict", file.complete && file.policy == Policy::strict);
  evidence.equal("C08", "frames", static_cast<double>(file.frames.size()), 101);
  const auto in_every_frame = [&](const auto& fact) { return std::ranges::all_of(file.frames, fact); };
  evidence.holds("N7", "times are exactly n h", in_every_frame([&](const Increment& frame) {
                   return frame.time == static_cast<double>(&frame - file.frames.data()) * 0.0002;
                 }));
  evidence.holds("N4", "null dimension is kept", in_every_frame([](const Increment& frame) {
                   return frame.gates[Gate::null_dimension] == 625;
                 }));
  evidence.holds("N2", "every correction is exact", in_every_frame([](const Increment& frame) {
                   return frame.gates[Gate::exact_corrections] == frame.gates[Gate::corrections];
                 }));
  evidence.holds("C08", "every gate is recorded", in_every_frame([](const Increment& frame) {
                   const auto is_missing = [&](const GateRule& rule) {
                     return std::isnan(frame.gates[rule.gate]);
                   };
                   return frame.number == 0 || std::ranges::none_of(gate_rules(), is_missing);
                 }));
  GateValues worst;
  for (const Increment& frame : file.frames) worst.keep_worst(frame.gates);
  judge_gates(worst, contract_correction_limit, evidence);
}

void judge_deflections(const ResultFile& file, Index centre, Evidence& evidence) {
  struct Value {
    std::size_t frame;
    double millimetres;
  };
  constexpr double peak = 14.147;
  for (const auto& [frame, expected] :
       {Value{20, 10.853}, {26, peak}, {40, 7.178}, {60, -1.444}, {80, 11.291}, {100, 4.088}}) {
    Point u{};
    file.read(Field::displacement, frame, {&u, 1}, centre);
    evidence.at_most("C08", "centre deflection", std::abs(1e3 * u[2] - expected) / peak, 0.005);
    evidence.note(fmt::format("{:.3f} mm against {} mm, in frame {}", 1e3 * u[2], expected, frame));
  }
}

void judge_policies(const Recording& standard, const Recording& strict, Evidence& evidence) {
  for (const Field field : {Field::displacement, Field::rotation}) {
    evidence.at_most("C08", "policies agree on q", deviation(standard[field], strict[field]), 1e-8);
  }
  for (const Field field : {Field::velocity, Field::angular_velocity}) {
    evidence.at_most("C08", "policies agree on v", deviation(standard[field], strict[field]), 1e-6);
  }
  judge_gates(standard.summary.worst_gates, contract_correction_limit, evidence);
}

}  // namespace

void verify_exact_shells(const Subject& subject, Evidence& evidence) {
  evidence.examine("pulled square", [&] { judge_pulled_square(subject, evidence); });
  for (const int steps : {1, 8, 64, 256}) {
    evidence.examine(fmt::format("falling plate, {} steps", steps),
                     [&] { judge_falling_plate(subject, steps, evidence); });
  }
}

void verify_curved_patch(const Subject& subject, Evidence& evidence) {
  evidence.examine("curved patch", [&] {
    constexpr int finest = 4 * curved_patch_steps;
    const Grid patch = curved_patch();
    const std::vector<Motion> reference = solve_reduced(patch.model, curved_patch_duration, finest);
    const Study study = judge_convergence(
        {.run = [&](int steps) { return integrate(subject, patch.model, curved_patch_duration, steps); },
         .reference =
             [&](double time) { return reference[std::lround(time / curved_patch_duration * finest)]; },
         .steps = curved_patch_steps,
         .channels = {{0, "u", {5e-5, 1e-3, 5e-3}}, {1, "phi", {3e-4, 6e-3, 2e-2}}},
         .has_null_space = true},
        evidence);
    judge_reference(reference, solve_reduced(patch.model, curved_patch_duration, finest / 2), study,
                    evidence);

    // The reference shares the element, so only a value from outside shows a slip in both.
    const Shell shell(patch.model);
    const double corner =
        shell.mesh.length_scale() * reference.back()[0][shell.mesh.row_of(patch.node(2, 0), 2)];
    evidence.at_most("C08", "final corner deflection", mismatch(corner, 0.299), 0.005);
    evidence.note(fmt::format("{:.5f} against 0.299", corner));
  });
}

void verify_reference_run(const Subject& /*subject*/, Evidence& evidence) {
  evidence.examine("clamped plate", [&] {
    const ScratchFolder folder;
    const Model model = clamped_plate(folder);
    const Recording run(model, {Policy::strict, 0, folder / "plate.vtkhdf"});
    evidence.equal("N4", "null dimension", static_cast<double>(run.survey.null_dimension), 625);
    evidence.equal("N4", "positive dimension",
                   static_cast<double>(run.survey.free_dofs - run.survey.null_dimension), 3125);
    const ResultFile file(run.summary.result_file);
    judge_frames(file.contents(), evidence);
    judge_deflections(file, model.node_sets.at(0).members.at(0), evidence);
    evidence.examine("default policy", [&] { judge_policies(Recording(model, {}), run, evidence); });
  });
}

}  // namespace nacre::verification

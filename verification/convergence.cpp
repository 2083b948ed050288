#include "verification/convergence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace nacre::verification {
namespace {

constexpr int grids = 3;
constexpr int further_looks = 2;
constexpr double least_clearance = 100;

/// The errors of q, v and a in one channel.
std::array<Deviation, 3> errors_of(const Transient& run, const TimeStudy& study, int channel) {
  std::array<Deviation, 3> errors;
  for (std::size_t n = 0; n < run.states.size(); ++n) {
    const Motion exact = study.reference(static_cast<double>(n) * run.h);
    const MotionState& state = run.states[n];
    for (std::size_t row = 0; row < state.position.size(); ++row) {
      if (static_cast<int>(row % node_dofs) / channel_dofs != channel) continue;
      errors[0].add(state.position[row], exact[0][row]);
      errors[1].add(state.velocity[row], exact[1][row]);
      errors[2].add(state.acceleration[row], exact[2][row]);
    }
  }
  return errors;
}

/// The leftover in x, carried to w, b and B and normalised as the errors are: the largest of the four.
double noise_of(const Transient& run, int channel, const std::array<Deviation, 3>& errors) {
  const auto [alpha, beta, gamma, kind] = run.scheme;
  const double eta = run.leftover[channel];
  Peak noise;
  noise.add(relative(eta, errors[0].size()));
  noise.add(relative(eta * gamma / (beta * run.h), errors[1].size()));
  noise.add(relative(eta / ((1 + alpha) * beta * run.h * run.h), errors[2].size()));
  noise.add(relative(eta / (beta * run.h * run.h), errors[2].size()));
  return noise.value();
}

/// Runs a grid that is coarser than those recorded so far.
void add_grid(const TimeStudy& study, int steps, Study& record, Evidence& evidence) {
  const Transient run = study.run(steps);
  evidence.examine(fmt::format("{} steps", steps), [&] { judge_increments(run, evidence); });
  const auto prepend = [](auto& values, auto value) { values.insert(values.begin(), value); };
  prepend(record.steps, steps);
  record.duration = run.h * steps;
  auto series = record.series.begin();
  for (const JudgedChannel& judged : study.channels) {
    const auto errors = errors_of(run, study, judged.channel);
    for (const Deviation& error : errors) {
      prepend(series->errors, error.value());
      prepend(series++->noise, noise_of(run, judged.channel, errors));
    }
  }
  if (!study.has_null_space) return;
  prepend(series[0].errors, run.worst_gates[Gate::first_hidden_raw]);
  prepend(series[1].errors, run.worst_gates[Gate::second_hidden_raw]);
}

bool is_exact(const ErrorSeries& series) {
  return std::ranges::all_of(series.errors, [](double error) { return error == 0; });
}

/// The least ratio of error to noise on the three coarsest grids.
double clearance_of(const ErrorSeries& series) {
  double least = std::numeric_limits<double>::max();
  for (int i = 0; i < grids; ++i) least = std::min(least, series.errors[i] / series.noise[i]);
  return least;
}

void judge_order(const ErrorSeries& series, const std::vector<int>& steps, Evidence& evidence) {
  const double clearance = clearance_of(series);
  evidence.at_least("N7", "clearance of " + series.quantity, clearance, least_clearance);
  if (clearance < least_clearance) {
    evidence.set_inconclusive();
    evidence.note("the time error is too near what Newton and round-off leave, so no order is given");
    return;
  }
  evidence.at_least("N7", "order of " + series.quantity, order_of(series.errors), least_order);
  evidence.note(fmt::format("over {}, {} and {} steps", steps[0], steps[1], steps[2]));
}

}  // namespace

double order_of(const std::vector<double>& errors, std::size_t first) {
  const double coarse = std::log2(errors[first] / errors[first + 1]);
  const double fine = std::log2(errors[first + 1] / errors[first + 2]);
  return std::isnan(fine) ? fine : std::min(coarse, fine);
}

Study judge_convergence(const TimeStudy& study, Evidence& evidence) {
  Study record;
  for (const JudgedChannel& judged : study.channels) {
    for (const char* primes : {"", "'", "''"}) record.series.push_back({std::string(judged.symbol) + primes});
  }
  const std::size_t judged_series = record.series.size();
  if (study.has_null_space) record.series.insert(record.series.end(), {{"psi'"}, {"psi''"}});

  for (int grid = grids - 1; grid >= 0; --grid) add_grid(study, study.steps << grid, record, evidence);
  const auto is_clear = [](const ErrorSeries& series) {
    return series.noise.empty() || is_exact(series) || clearance_of(series) >= least_clearance;
  };
  for (int look = 1; look <= further_looks && !std::ranges::all_of(record.series, is_clear); ++look) {
    add_grid(study, study.steps >> look, record, evidence);
  }

  for (std::size_t i = 0; i < record.series.size(); ++i) {
    const ErrorSeries& series = record.series[i];
    if (i >= judged_series) {
      // Every consistent scheme gives first order, and a defect that stays gives none.
      evidence.at_least("N3", "order of " + series.quantity, order_of(series.errors), 0.9);
      continue;
    }
    evidence.at_most("N7", "error of " + series.quantity, series.errors.back(),
                     study.channels[i / 3].bounds[i % 3]);
    if (is_exact(series)) {
      evidence.note("every error is exactly zero, so there is no order");
    } else {
      judge_order(series, record.steps, evidence);
    }
  }
  evidence.add(record);
  return record;
}

}  // namespace nacre::verification

#include "solve/quick_corrections.hpp"

namespace nacre {
namespace {

// Deeper histories save hardly a correction, and each of their vectors is read in every one.
constexpr int forecast_depth = 8;
constexpr int anderson_depth = 5;

double size_of(std::span<const CorrectionRecord> corrections, std::size_t age) {
  return std::ranges::max(corrections[corrections.size() - 1 - age].correction);
}

}  // namespace

QuickCorrections::QuickCorrections(Workspace& work)
    : work_(work),
      forecast_(work.layout, forecast_depth),
      anderson_(work.layout, anderson_depth),
      guess_(work.layout.rows()) {}

bool QuickCorrections::begin(HhtTrial& trial) {
  if (trial.weights() != weights_) {
    weights_ = trial.weights();
    forecast_.restart();
    factor_is_useless_ = true;
  }
  attempting_ = pause_ == 0;
  if (!attempting_) {
    --pause_;
    return false;
  }
  if (forecast_.predict(guess_)) {
    trial.start(guess_);
  } else {
    trial.start(Guess::constant_velocity);
  }
  renewals_ = since_renewal_ = 0;
  anderson_.restart();
  return true;
}

bool QuickCorrections::correct(const HhtTrial& trial, std::span<const CorrectionRecord> earlier,
                               std::span<const double> rhs, std::span<double> correction) {
  constexpr int most_renewals = 4;
  if (needs_new_factor(earlier)) {
    if (renewals_++ == most_renewals || !renew_factor(trial)) return false;
  } else if (earlier.empty()) {
    work_.turn_factor();
  }
  const auto lap = work_.times.linear_algebra.start();
  work_.solver.precondition(rhs, correction);
  anderson_.accelerate(correction);
  ++since_renewal_;
  return true;
}

bool QuickCorrections::needs_new_factor(std::span<const CorrectionRecord> earlier) const {
  if (factor_is_useless_ || !work_.solver.has_factor()) return true;
  // A forecast has membrane stresses that the shell has not, and one correction removes them.
  if (work_.system.is_linear() || earlier.empty()) return false;

  // In back-solves, a tangent costs about 10 and a whole correction about 2.5. A new factor saves more than
  // its age shows, since it also shortens the increment at hand.
  constexpr double share = 0.6;
  if (age_.excess_iterations() > share * (work_.solver.work().factorisation_cost + 10) / 2.5) return true;

  constexpr int window = 3;
  constexpr double least_contraction = 0.05;
  return since_renewal_ > window && size_of(earlier, 0) > least_contraction * size_of(earlier, window);
}

bool QuickCorrections::renew_factor(const HhtTrial& trial) {
  work_.assemble(trial.weights());
  anderson_.restart();
  age_.restart();
  factor_is_useless_ = false;
  since_renewal_ = 0;
  return work_.factorise() != Definiteness::singular;
}

// The gates on a correction are absolute. Exact corrections end far below them, but these converge linearly,
// and would leave a small motion with fewer digits.
bool QuickCorrections::has_settled(const HhtTrial& trial,
                                   std::span<const CorrectionRecord> corrections) const {
  const double last = size_of(corrections, 0);
  const auto norm = [&](std::span<const double> x) {
    return std::ranges::max(channel_norms(work_.layout, x));
  };
  const bool has_stalled = corrections.size() > 2 && last > 0.5 * size_of(corrections, 2);
  return has_stalled || last <= 2e-9 * norm(trial.increment()) ||
         last <= 1e-13 * norm(trial.trial().position);
}

void QuickCorrections::give_up() {
  constexpr int longest_pause = 32;
  attempting_ = false;
  factor_is_useless_ = !work_.system.is_linear();
  pause_ = next_pause_;
  next_pause_ = std::clamp(2 * next_pause_, 1, longest_pause);
}

void QuickCorrections::accept(const HhtTrial& trial, int corrections) {
  forecast_.record(trial.increment());
  if (!attempting_) return;
  next_pause_ /= 2;
  if (corrections == since_renewal_) age_.record(corrections);
}

}  // namespace nacre

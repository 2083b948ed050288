#include "solve/quick_corrections.hpp"

#include <cstdio>
#include <cstdlib>

namespace nacre {
static double knob(const char* n, double d) {
  const char* v = getenv(n);
  return v ? atof(v) : d;
}

QuickCorrections::QuickCorrections(Workspace& work)
    : work_(work),
      forecast_(work.layout, knob("FD", 6)),
      anderson_(work.layout, knob("AD", 5)),
      guess_(work.layout.rows()) {}

bool QuickCorrections::begin(HhtTrial& trial) {
  if (trial.weights() != weights_) {
    weights_ = trial.weights();
    forecast_.restart();
    factor_is_stale_ = true;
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
  count_ = renewals_ = since_renewal_ = 0;
  anderson_.next_problem(knob("KEEP", 0));
  return true;
}

bool QuickCorrections::correct(const HhtTrial& trial, std::span<const double> rhs,
                               std::span<double> correction) {
  constexpr int window = 4;
  constexpr int most_renewals = 2;
  const bool is_slow = since_renewal_ > window && sizes_[count_ - 1] > 0.1 * sizes_[count_ - 1 - window];
  if (factor_is_stale_ || !work_.solver.has_factor() || (is_slow && !work_.system.is_linear())) {
    if (renewals_++ == most_renewals || !renew_factor(trial)) return false;
  } else if (count_ == 0) {
    work_.turn_factor();
  }
  const auto lap = work_.times.linear_algebra.start();
  work_.solver.precondition(rhs, correction);
  anderson_.accelerate(correction);
  const auto [size] = largest_over_rows<1>(
      work_.layout, [&](const RowRange& rows) { return std::array{rows.largest(correction.data())}; });
  if (knob("TRACE", 0))
    fprintf(stderr, "%s%s%.1e", count_ ? " " : "\n", since_renewal_ == 0 && renewals_ ? "F" : "", size);
  sizes_[count_++] = size;
  ++since_renewal_;
  return true;
}

bool QuickCorrections::renew_factor(const HhtTrial& trial) {
  work_.assemble(trial.weights());
  anderson_.restart();
  factor_is_stale_ = false;
  since_renewal_ = 0;
  steps_with_factor_ = corrections_with_factor_ = recent_ = 0;
  return work_.factorise() != Definiteness::singular;
}

void QuickCorrections::give_up() {
  constexpr int longest_pause = 32;
  attempting_ = false;
  factor_is_stale_ = !work_.system.is_linear();
  anderson_.restart();
  pause_ = next_pause_;
  next_pause_ = std::clamp(2 * next_pause_, 1, longest_pause);
}

double QuickCorrections::renewal_in_corrections() const {
  return knob("COST", 1) * (work_.solver.work().factorisation_cost + 10) / 2.5;
}

void QuickCorrections::accept(const HhtTrial& trial, int corrections) {
  forecast_.record(trial.increment());
  if (!attempting_) return;
  next_pause_ /= 2;
  if (work_.system.is_linear() || corrections != since_renewal_) return;
  steps_with_factor_ += 1;
  corrections_with_factor_ += corrections;
  recent_ += (corrections - recent_) / std::min(steps_with_factor_, knob("MEM", 2));
  factor_is_stale_ = recent_ * steps_with_factor_ - corrections_with_factor_ > renewal_in_corrections();
}

}  // namespace nacre

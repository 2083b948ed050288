#include "solve/newton.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/vectors.hpp"

namespace nacre {

Newton::Newton(Workspace& work, HhtTrial& trial, NewtonOptions options)
    : work_(work),
      trial_(trial),
      options_(options),
      rhs_(work.layout.rows()),
      correction_(work.layout.rows()) {
  if (options.policy == Policy::standard && trial.scheme().kind != HhtScheme::Kind::statics)
    quick_.emplace(work);
}

Status Newton::converge_from_start(int most_corrections, GateValues& gates) {
  count_ = 0;
  most_ = most_corrections;
  return iterate(Method::exact, most_, gates);
}

Status Newton::converge(int most_corrections, GateValues& gates) {
  if (!quick_) {
    trial_.start(Guess::constant_acceleration);
    return converge_from_start(most_corrections, gates);
  }
  count_ = 0;
  most_ = most_corrections;
  if (quick_->begin(trial_)) {
    if (!iterate(Method::quick, QuickCorrections::most, gates)) return {};
    quick_->give_up();
  }
  trial_.start(Guess::unmoved);
  const Status first = iterate(Method::exact, most_, gates);
  // Unmoved is far off when h is small, so the other starts get what is left of the corrections.
  for (const Guess guess : {Guess::constant_velocity, Guess::constant_acceleration}) {
    if (!first || count_ == most_) break;
    trial_.start(guess);
    if (!iterate(Method::exact, most_, gates)) return {};
  }
  return first;
}

void Newton::accept() {
  has_accepted_ = true;
  if (quick_) quick_->accept(trial_, count_);
}

void Newton::forget_motion() {
  if (quick_) quick_->forget_motion();
}

Status Newton::iterate(Method method, int last_correction, GateValues& gates) {
  const int first = count_;
  has_settled_ = false;
  PerChannel norms{};
  gates = {};
  for (;;) {
    if (Status failure = work_.evaluate(trial_.trial())) return failure;
    Status missed = judge_correction(norms, gates);
    const auto may_pass = [&] {
      if (count_ == first) return start_may_pass();
      return method == Method::exact || count_ == last_correction || quick_->has_settled(trial_, history());
    };
    if (!missed) missed = may_pass() ? judge_residual(gates) : Failure{Cause::not_converged};
    if (!missed) break;
    if (count_ == last_correction) {
      if (missed->gate && missed->place.node < 0 && *missed->gate >= Gate::position_u &&
          *missed->gate < Gate::linear_solve) {
        const int channel = (static_cast<int>(*missed->gate) - static_cast<int>(Gate::position_u)) % channels;
        missed->place = largest_entry(correction_, channel);
      }
      return missed;
    }

    for_rows(work_.layout, [&](const RowRange& rows) { rows.scale(-1, work_.residual.data(), rhs_.data()); });
    const bool settles_drill = quick_ && missed->gate == Gate::psi;
    if (settles_drill) {
      correct_drill();
    } else if (method == Method::quick) {
      if (!quick_->correct(trial_, history(), rhs_, correction_)) return Failure{Cause::not_converged};
    } else {
      if (Status failure = correct_exactly(gates)) return failure;
    }
    norms = channel_norms(work_.layout, correction_);
    history_[count_++] = {work_.residual_norms, norms, method == Method::exact && !settles_drill};
    if (Status failure = check_finite(correction_, norms)) return failure;
    trial_.correct(correction_);
    if (options_.policy == Policy::standard && trial_.scheme().kind == HhtScheme::Kind::statics)
      settle_at_rest();
  }
  gates[Gate::corrections] = count_;
  gates[Gate::exact_corrections] =
      static_cast<double>(std::ranges::count(history(), true, &CorrectionRecord::exact));
  return {};
}

bool Newton::start_may_pass() const {
  const double residual = std::ranges::max(work_.residual_norms);
  // Far from the origin the round term hides a wrong motion, which only the size of a correction shows.
  if (quick_ || trial_.scheme().kind == HhtScheme::Kind::statics) return residual == 0;
  // The scales cost a tangent, and do not grow a millionfold from one increment to the next.
  const double last_scale = has_accepted_ ? std::ranges::max(work_.residual_scales) : 0;
  return last_scale == 0 || residual <= 1e6 * rule_of(Gate::residual_u).limit * last_scale;
}

Status Newton::judge_correction(const PerChannel& norms, GateValues& gates) const {
  trial_.record_correction(norms, gates);
  for (int i = static_cast<int>(Gate::position_u); i <= static_cast<int>(Gate::algorithmic_acceleration_phi);
       ++i) {
    const auto gate = static_cast<Gate>(i);
    if (!passes(gate, gates[gate]) || gates[gate] > options_.correction_limit) {
      return Failure{Cause::not_converged, {}, gate, gates[gate]};
    }
  }
  return {};
}

Status Newton::judge_residual(GateValues& gates) {
  if (!quick_) work_.expire_round();
  work_.measure(0, gates);
  for (const Gate gate : {Gate::residual_u, Gate::residual_phi, Gate::psi}) {
    if (passes(gate, gates[gate]) || (gate == Gate::psi && trial_.scheme().kind == HhtScheme::Kind::statics))
      continue;
    if (count_ < most_) return Failure{Cause::not_converged, {}, gate, gates[gate]};
    const Place place = gate == Gate::psi ? worst_null_node(gate, work_.scales, {})
                                          : largest_entry(work_.residual, gate == Gate::residual_u ? 0 : 1);
    return Failure{Cause::not_converged, place, gate, gates[gate]};
  }
  return {};
}

/// Where the rotations hold only round-off, each whole correction draws them anew, and psi, which is
/// quadratic in them, never settles. This one moves nothing that has mass.
void Newton::correct_drill() {
  GateValues unused;
  work_.audit(unused);
  for (std::size_t row = 0; row < correction_.size(); ++row) {
    const std::size_t node = row / node_dofs;
    const double along = work_.scales.null_basis[row] * work_.scales.psi[node];
    correction_[row] = along == 0 ? 0 : -along / work_.derivatives[node].stiffness;
  }
}

/// A structure that is unloaded comes to exact zeros. Else each further increment would take its round-off to
/// the round-off of that, and on to underflow.
void Newton::settle_at_rest() {
  const Trial trial = trial_.trial();
  const auto norm = [&](std::span<const double> x) {
    return std::ranges::max(channel_norms(work_.layout, x));
  };
  const double left = norm(trial.position);
  if (left == 0 || left > 1e-13 * norm(trial.committed_position) || std::exchange(has_settled_, true)) return;
  for_rows(work_.layout,
           [&](const RowRange& rows) { rows.scale(-1, trial.committed_position.data(), rhs_.data()); });
  trial_.start(rhs_);
}

Status Newton::correct_exactly(GateValues& gates) {
  work_.assemble(trial_.weights());
  work_.turn_factor();
  return work_.solve(rhs_, correction_, gates);
}

Status Newton::estimate_leftover(std::span<PerChannel> leftover) {
  const auto add_norms = [&](double factor, std::span<const double> x) {
    for (std::size_t node = 0; node < leftover.size(); ++node) {
      for (int channel = 0; channel < channels; ++channel) {
        const double* part = &x[node * node_dofs + static_cast<std::size_t>(channel) * channel_dofs];
        leftover[node][channel] += factor * std::hypot(part[0], part[1], part[2]);
      }
    }
  };
  const auto add_solution = [&](const Vector& defect) {
    GateValues unused;
    std::ranges::copy(defect, rhs_.begin());
    const Status failure = work_.solve(rhs_, correction_, unused);
    add_norms(1, correction_);
    return failure;
  };
  std::ranges::fill(leftover, PerChannel{});
  if (count_ > 0) {
    add_norms(1, correction_);
    if (Status failure = add_solution(work_.defect)) return failure;
  }
  work_.assemble(trial_.weights());
  if (Status failure = add_solution(work_.residual)) return failure;

  const Trial trial = trial_.trial();
  add_norms(gamma32, trial.position);
  std::ranges::transform(trial.committed_position, trial_.predictor(), rhs_.begin(), std::plus{});
  add_norms(gamma32, rhs_);
  return {};
}

}  // namespace nacre

#include "solve/hht.hpp"

#include <cmath>

#include "solve/node_maxima.hpp"

namespace nacre {
namespace {

template <class Work>
void for_each_row(const Layout& layout, const Work& work) {
  layout.for_ranges([&](Index first, Index end) {
    const Work own = work;  // a copy, whose captures cannot alias the vectors
#pragma omp simd
    for (std::size_t row = std::size_t{node_dofs} * first; row < std::size_t{node_dofs} * end; ++row)
      own(row);
  });
}

}  // namespace

HhtTrial::HhtTrial(const Layout& layout, HhtScheme scheme)
    : layout_(&layout),
      scheme_(scheme),
      driven_rows_(layout.nodes()),
      predictor_(layout.rows()),
      predicted_velocity_(layout.rows()),
      increment_(layout.rows()),
      state_(layout.rows()) {}

double HhtTrial::opening_acceleration(std::size_t row) const {
  const double algorithmic = committed_->algorithmic_acceleration[row];
  return algorithmic + lag_change_ * (algorithmic - committed_->acceleration[row]);
}

void HhtTrial::open(const MotionState& committed, double h, double previous_h,
                    std::span<const DrivenRow> driven) {
  committed_ = &committed;
  driven_ = driven;
  for (const DrivenRow& row : driven) driven_rows_[row.row / node_dofs] |= 1 << row.row % node_dofs;
  h_ = h;
  lag_change_ = h / previous_h - 1;
  for_each_row(*layout_, [=, this, scheme = scheme_](std::size_t row) {
    const double opening = opening_acceleration(row);
    predictor_[row] = h * committed_->velocity[row] + h * h * scheme.opening_weight() * opening;
    predicted_velocity_[row] = committed_->velocity[row] + h * (1 - scheme.gamma) * opening;
  });
}

/// `update(row, increment, A)` sets the two unknowns of a row; the rest follows from them.
template <class Update>
void HhtTrial::update_rows(const Update& update) {
  if (scheme_.kind == HhtScheme::Kind::statics) {
    for_each_row(*layout_, [=, this](std::size_t row) {
      double unused = 0;
      update(row, increment_[row], unused);
      state_.position[row] = committed_->position[row] + increment_[row];
    });
    for (const DrivenRow& driven : driven_) state_.position[driven.row] = driven.position;
  } else {
    update_motion(update);
    drive(driven_, state_);
  }
  for (const DrivenRow& driven : driven_)
    increment_[driven.row] = driven.position - committed_->position[driven.row];
}

template <class Update>
void HhtTrial::update_motion(const Update& update) {
  const double alpha = scheme_.alpha;
  const double position_factor = scheme_.beta * h_ * h_;
  const double velocity_factor = scheme_.gamma * h_;
  const double acceleration_factor = 1 / (1 + alpha);
  for_each_row(*layout_, [=, this](std::size_t row) {
    double increment = increment_[row];
    double algorithmic = state_.algorithmic_acceleration[row];
    update(row, increment, algorithmic);
    // Corrections far larger than the result leave different round-off in the two.
    const double from_acceleration = position_factor * algorithmic;
    const double derived = predictor_[row] + from_acceleration;
    const double round_off = 1e-13 * (std::abs(predictor_[row]) + std::abs(from_acceleration));
    increment = std::abs(increment - derived) > round_off ? derived : increment;

    increment_[row] = increment;
    state_.algorithmic_acceleration[row] = algorithmic;
    state_.position[row] = committed_->position[row] + increment;
    state_.velocity[row] = predicted_velocity_[row] + velocity_factor * algorithmic;
    state_.acceleration[row] = acceleration_factor * (algorithmic + alpha * committed_->acceleration[row]);
  });
}

void HhtTrial::start(Guess guess) {
  const double position_factor = scheme_.beta * h_ * h_;
  if (guess == Guess::constant_acceleration) {
    update_rows([=, this](std::size_t row, double& increment, double& algorithmic) {
      algorithmic = opening_acceleration(row);
      increment = predictor_[row] + position_factor * algorithmic;
    });
    return;
  }
  const double time = guess == Guess::constant_velocity ? h_ : 0;
  for_each_row(*layout_, [=, this](std::size_t row) { increment_[row] = time * committed_->velocity[row]; });
  start(increment_);
}

void HhtTrial::start(std::span<const double> guess) {
  const double factor = 1 / (scheme_.beta * h_ * h_);
  update_rows([=, this](std::size_t row, double& increment, double& algorithmic) {
    increment = guess[row];
    algorithmic = factor * (increment - predictor_[row]);
  });
}

void HhtTrial::correct(std::span<const double> correction) {
  const double factor = 1 / (scheme_.beta * h_ * h_);
  update_rows([=](std::size_t row, double& increment, double& algorithmic) {
    increment += correction[row];
    algorithmic += factor * correction[row];
  });
}

void HhtTrial::record_correction(const PerChannel& norms, GateValues& gates) const {
  const auto [alpha, beta, gamma, kind] = scheme_;
  for (int channel = 0; channel < channels; ++channel) {
    if (!has_channel(*layout_, channel)) continue;
    gates[of_channel(Gate::position_u, channel)] = norms[channel];
    if (kind == HhtScheme::Kind::statics) continue;
    gates[of_channel(Gate::velocity_u, channel)] = norms[channel] * gamma / beta;
    gates[of_channel(Gate::acceleration_u, channel)] = norms[channel] / ((1 + alpha) * beta);
    gates[of_channel(Gate::algorithmic_acceleration_u, channel)] = norms[channel] / beta;
  }
}

double HhtTrial::update_defect() const {
  const double alpha = scheme_.alpha;
  const double beta = scheme_.beta;
  const double gamma = scheme_.gamma;
  const double h = h_;
  const double opening_weight = scheme_.opening_weight();
  const bool is_static = scheme_.kind == HhtScheme::Kind::statics;
  const MotionState& old = *committed_;
  // For each channel: the defect and the size of q, q - q_n, v and A. Last, the largest fixed entry.
  constexpr std::size_t per_channel = 8;
  constexpr std::size_t fixed = channels * per_channel;
  const auto most = largest_over_nodes<fixed + 1>(*layout_, [&](Index node, auto& maxima) {
#pragma GCC unroll 6
    for (int dof = 0; dof < node_dofs; ++dof) {
      const std::size_t row = std::size_t{node_dofs} * node + dof;
      const double opening = opening_acceleration(row);
      const double closing = state_.algorithmic_acceleration[row];
      if (!layout_->is_free(node, dof)) {
        if ((driven_rows_[node] >> dof & 1) != 0) continue;
        maxima[fixed].add(std::abs(state_.position[row] - old.position[row]) +
                          std::abs(state_.velocity[row]) + std::abs(state_.acceleration[row]) +
                          std::abs(closing));
      }
      const auto check = [&](std::size_t formula, double left, auto... terms) {
        const std::size_t first = per_channel * (dof / channel_dofs) + 2 * formula;
        maxima[first].add(left - (... + terms));
        maxima[first + 1].add((... + std::abs(terms)));
      };
      if (is_static) {
        check(0, state_.position[row], old.position[row], increment_[row]);
        continue;
      }
      const double drift = h * old.velocity[row];
      const double from_opening = h * h * opening_weight * opening;
      const double from_closing = h * h * beta * closing;
      check(0, state_.position[row], old.position[row], drift, from_opening, from_closing);
      check(1, increment_[row], drift, from_opening, from_closing);
      check(2, state_.velocity[row], old.velocity[row], h * (1 - gamma) * opening, h * gamma * closing);
      check(3, closing, (1 + alpha) * state_.acceleration[row], -alpha * old.acceleration[row]);
    }
  });
  double worst = ratio(most[fixed], 0);
  for (const DrivenRow& driven : driven_)
    worst = std::max(worst, ratio(std::abs(state_.position[driven.row] - driven.position), 0));
  for (std::size_t i = 0; i < fixed; i += 2) worst = std::max(worst, ratio(most[i], most[i + 1]));
  return worst;
}

}  // namespace nacre

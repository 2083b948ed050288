#include "solve/static_search.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/vectors.hpp"

namespace nacre {

StaticSearch::StaticSearch(Workspace& work, HhtTrial& trial)
    : work_(work),
      trial_(trial),
      push_(work.layout.rows()),
      reached_(push_.size()),
      moved_(push_.size()),
      rhs_(push_.size()),
      change_(push_.size()) {}

double StaticSearch::dot(std::span<const double> a, std::span<const double> b) const {
  return sum_over_rows(work_.layout, [&](const RowRange& rows) { return rows.dot(a.data(), b.data()); });
}

Status StaticSearch::predict(GateValues& gates) {
  trial_.start(Guess::unmoved);
  Trial opening = trial_.trial();
  // The matrix has no columns for the supports, so their part of the tangent comes from a difference.
  const double driven = std::ranges::max(channel_norms(work_.layout, trial_.increment()));
  const double share = driven > 0 ? std::min(1.0, 1e-7 / driven) : 1;
  if (driven > 0) {
    for_rows(work_.layout, [&](const RowRange& rows) {
      rows.combine(1, opening.committed_position.data(), share, trial_.increment().data(), moved_.data());
    });
    opening.position = moved_;
    if (Status failure = work_.evaluate(opening)) return failure;
    std::ranges::copy(work_.residual, push_.begin());
  }
  opening.position = opening.committed_position;
  if (Status failure = work_.evaluate(opening)) return failure;
  for (std::size_t row = 0; row < push_.size(); ++row) {
    const double residual = work_.residual[row];
    push_[row] = -residual - (driven > 0 ? (push_[row] - residual) / share : 0);
  }

  work_.assemble(trial_.weights());
  work_.turn_factor();
  if (Status failure = work_.solve(push_, change_, gates)) return failure;
  trial_.correct(change_);
  predicted_ = channel_norms(work_.layout, trial_.increment())[0];
  return {};
}

PathShape StaticSearch::shape() const {
  const double reached = channel_norms(work_.layout, trial_.increment())[0];
  // What is below N2-Q has no direction.
  return {reached > rule_of(Gate::position_u).limit ? reached / predicted_ : 0,
          dot(push_, trial_.increment())};
}

bool StaticSearch::is_stable() {
  work_.assemble(trial_.weights());
  return work_.factorise() == Definiteness::positive;
}

Status StaticSearch::relax(bool was_stable) {
  constexpr int most_stages = 400;
  constexpr double first_move = 1e-3;
  double viscosity = std::ranges::max(channel_norms(work_.layout, push_)) / first_move;
  trial_.start(Guess::unmoved);
  double last_move = 0;
  int slowing = 0;  // stages in a row that moved less than the last, in a thinner medium
  for (int stage = 0; stage < most_stages; ++stage) {
    std::ranges::copy(trial_.increment(), reached_.begin());
    const std::optional<int> iterations = creep(viscosity, was_stable);
    if (!iterations) {
      trial_.start(reached_);
      viscosity *= 3;
      slowing = 0;
      continue;
    }
    const double move = std::ranges::max(channel_norms(work_.layout, moved_));
    slowing = move <= last_move ? slowing + 1 : 0;
    if (slowing >= 2 && move <= 1e-4 * std::ranges::max(channel_norms(work_.layout, trial_.increment())))
      return {};
    last_move = move;
    viscosity /= *iterations <= 4 ? 4 : 1.5;
  }
  return Failure{Cause::no_stable_state, largest_entry(trial_.increment(), 0)};
}

std::optional<int> StaticSearch::creep(double viscosity, bool needs_stability) {
  constexpr int most_iterations = 10;
  const BlockPattern& pattern = work_.matrix.pattern();
  std::ranges::fill(moved_, 0.0);
  for (int iteration = 1; iteration <= most_iterations; ++iteration) {
    if (work_.evaluate(trial_.trial())) return {};
    work_.assemble(trial_.weights());
    for (Index node = 0; node < work_.layout.nodes(); ++node) {
      if (work_.layout.free()[node] == 0) continue;
      double* block = work_.matrix.block(pattern.find(node, node));
      for (std::size_t dof = 0; dof < node_dofs; ++dof) block[(node_dofs + 1) * dof] += viscosity;
    }
    work_.matrix.finish();
    for_rows(work_.layout, [&](const RowRange& rows) {
      rows.combine(-1, work_.residual.data(), -viscosity, moved_.data(), rhs_.data());
    });
    GateValues unused;
    work_.turn_factor();
    if (work_.solve(rhs_, change_, unused)) return {};
    trial_.correct(change_);
    std::ranges::transform(moved_, change_, moved_.begin(), std::plus{});
    if (dot(change_, change_) > 1e-6 * dot(moved_, moved_) + 1e-24) continue;
    // In too thin a medium, an implicit stage can climb to an unstable state.
    if (needs_stability && work_.factorise() != Definiteness::positive) return {};
    return iteration;
  }
  return {};
}

}  // namespace nacre

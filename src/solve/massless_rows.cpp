#include "solve/massless_rows.hpp"

#include <algorithm>

namespace nacre {

Status MasslessRows::settle_positions_and_velocities() {
  if (Status failure = settle(0, false)) return failure;
  if (Status failure = settle(0, true)) return failure;
  return settle(1, false);
}

Status MasslessRows::settle_accelerations() {
  if (Status failure = settle(1, true)) return failure;
  return settle(2, false);
}

void MasslessRows::isolate(std::span<const FreeMask> rows) {
  const BlockPattern& pattern = work_.matrix.pattern();
  for (Index node = 0; node < work_.layout.nodes(); ++node) {
    for (Index k = pattern.row_start()[node]; k < pattern.row_start()[node + 1]; ++k) {
      const Index other = pattern.columns()[k];
      for (int entry = 0; entry < block_size; ++entry) {
        const int i = entry % node_dofs;
        const int j = entry / node_dofs;
        if ((rows[node] >> i & rows[other] >> j & 1) == 0)
          work_.matrix.block(k)[entry] = node == other && i == j ? 1 : 0;
      }
    }
  }
  work_.matrix.finish();
}

Status MasslessRows::settle(int order, bool damped) {
  std::vector<FreeMask> masks(work_.layout.nodes());
  std::vector<std::size_t> rows;
  for (const MasslessRow& row : work_.system.massless_rows()) {
    if (row.is_damped != damped) continue;
    masks[row.row / node_dofs] |= 1 << row.row % node_dofs;
    rows.push_back(row.row);
  }
  if (rows.empty()) return {};

  Vector& unknown =
      *std::array{&state_.position, &state_.velocity, &state_.acceleration}[order + (damped ? 1 : 0)];
  Vector defect(unknown.size());
  Vector rhs(unknown.size());
  Vector change(unknown.size());
  constexpr int most_passes = 30;
  for (int pass = 0; pass < most_passes; ++pass) {
    if (order > 0) work_.system.massless_rates(order, defect);
    for (const std::size_t row : rows) rhs[row] = -(order > 0 ? defect : work_.residual)[row];
    if (channel_norms(work_.layout, rhs) == PerChannel{}) return {};

    work_.assemble(damped ? TangentWeights{.velocity = 1} : TangentWeights{.position = 1});
    isolate(masks);
    work_.forget_matrix();
    GateValues unused;
    if (work_.solve(rhs, change, unused)) break;
    for (const std::size_t row : rows) unknown[row] += change[row];
    if (Status failure =
            work_.evaluate({state_.position, state_.velocity, state_.acceleration, state_.position}))
      return failure;
    const auto norm = [&](const Vector& x) { return std::ranges::max(channel_norms(work_.layout, x)); };
    if (norm(change) <= 1e-10 * norm(unknown)) return {};
  }
  const auto place_of = [](std::size_t row) {
    return Place{static_cast<Index>(row / node_dofs), static_cast<int>(row % node_dofs)};
  };
  const std::size_t weakest = std::ranges::min(rows, {}, [&](std::size_t row) {
    const Place place = place_of(row);
    return work_.matrix.block(
        work_.matrix.pattern().find(place.node, place.node))[(node_dofs + 1) * (row % node_dofs)];
  });
  return Failure{Cause::massless_node, place_of(weakest)};
}

}  // namespace nacre

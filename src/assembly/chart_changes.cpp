#include "assembly/chart_changes.hpp"

#include <bit>
#include <numbers>

#include "assembly/node_values.hpp"
#include "solve/node_maxima.hpp"

namespace nacre {
namespace {

constexpr double pi = std::numbers::pi;

/// Close to a whole turn, a slight wobble swings the axis of a rotation anywhere.
bool has_firm_axis(const Quaternion<double>& rotation, const Vector3& total) {
  return dot(rotation.vector, rotation.vector) > 0.1 || dot(total, total) < pi * pi;
}

}  // namespace

ChartChanges::ChartChanges(const Layout& layout) : layout_(layout), totals_(layout.nodes()) {
  references_.reserve(layout.nodes());
  // J is regular up to 2 pi, and the series hold to round-off up to 1.5 pi.
  for (Index node = 0; node < layout.nodes(); ++node) {
    references_.push_back({{1, {}}, wraps(node) ? 1.5 * pi : chart_limit, 0});
  }
}

/// Of all the vectors of the rotation, the nearest to the last one.
Vector3 ChartChanges::total_rotation(Index node, const Quaternion<double>& rotation) const {
  const Vector3& before = totals_[node];
  const double sine = length(rotation.vector);
  if (sine < 1e-9) {
    const double turns = std::round(length(before) / (2 * pi));
    const Vector3 rest = (2 / rotation.scalar) * rotation.vector;
    return turns == 0 ? rest : (2 * pi * turns) * normalised(before) + rest;
  }
  const Vector3 axis = normalised(rotation.vector);
  const double angle = 2 * std::atan(sine / rotation.scalar);
  return (angle + 2 * pi * std::round((dot(before, axis) - angle) / (2 * pi))) * axis;
}

bool ChartChanges::wraps(Index node) const {
  return std::popcount(static_cast<unsigned>(layout_.free()[node]) >> 3U) == 2;
}

bool ChartChanges::follow(MotionState& state, std::span<const NodeMotion<double>> motions,
                          std::span<const NodeChart<double>> charts) {
  const auto [rebased_square, wrapped_square] = largest_over_nodes<2>(layout_, [&](Index node, auto& most) {
    const Vector3 phi = values_at(state.position, node).phi;
    most[wraps(node) ? 1 : 0].add(dot(phi, phi));
    const Quaternion<double>& rotation = motions[node].rotation;
    if (has_firm_axis(rotation, totals_[node]))
      totals_[node] = in_use_ ? total_rotation(node, rotation) : phi;
  });
  const bool rebases = rebased_square > 1;
  in_use_ = in_use_ || rebases || wrapped_square > 1;
  if (!rebases && wrapped_square <= pi * pi) return false;

  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      if (wraps(node) ? length(charts[node].jacobian.phi) > pi : rebases) {
        change_chart(node, motions[node], charts[node].jacobian, state);
      }
    }
  });
  return true;
}

/// The spatial rates stay as they are. So does the lag of A behind a, which keeps the second order.
void ChartChanges::change_chart(Index node, const NodeMotion<double>& motion, const Jacobian<double>& chart,
                                MotionState& state) {
  Vector3 phi{};
  if (wraps(node)) {
    phi = (1 - 2 * pi / length(chart.phi)) * chart.phi;
  } else {
    const auto& [scalar, vector] = motion.rotation;
    const double norm = std::sqrt(scalar * scalar + dot(vector, vector));
    references_[node].rotation = {scalar / norm, (1 / norm) * vector};
  }
  const Jacobian<double> next = jacobian_of(phi);
  const Vector3 lag =
      values_at(state.algorithmic_acceleration, node).phi - values_at(state.acceleration, node).phi;
  const Vector3 rate = next.solve(motion.spin.omega);
  const Vector3 second_rate = next.solve(motion.spin.alpha - next.rate_times(rate, rate));
  const auto set = [&](const Vector3& rotation, Vector& rows) {
    set_values(masked({values_at(rows, node).u, rotation}, layout_.free()[node]), rows, node);
  };
  set(phi, state.position);
  set(rate, state.velocity);
  set(second_rate, state.acceleration);
  set(second_rate + next.solve(chart.times(lag)), state.algorithmic_acceleration);
}

}  // namespace nacre

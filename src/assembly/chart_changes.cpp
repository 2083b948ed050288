#include "assembly/chart_changes.hpp"

#include <bit>
#include <numbers>
#include <utility>

#include "assembly/node_values.hpp"
#include "solve/node_maxima.hpp"

namespace nacre {
namespace {

using std::numbers::pi;

/// Close to a whole turn, a slight wobble swings the axis of a rotation anywhere.
bool has_firm_axis(const Quaternion<double>& rotation, const Vector3& total) {
  return dot(rotation.vector, rotation.vector) > 0.1 || dot(total, total) < pi * pi;
}

}  // namespace

ChartChanges::ChartChanges(const Layout& layout, Charts charts, std::span<const FreeMask> driven,
                           Policy policy)
    : layout_(layout), charts_(std::move(charts)), driven_(driven) {
  // J is regular up to 2 pi, and the series hold to round-off up to 1.5 pi.
  for (Index node = 0; node < layout.nodes(); ++node) {
    charts_.references[node].largest_angle =
        wraps(node) && policy == Policy::standard ? 1.5 * pi : chart_limit;
  }
}

/// Of all the vectors of the rotation, the nearest to the last one.
Vector3 ChartChanges::total_rotation(Index node, const Quaternion<double>& rotation) const {
  const Vector3& before = charts_.totals[node];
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

bool ChartChanges::has_one_rotation_held(Index node) const {
  return std::popcount(static_cast<unsigned>(layout_.free()[node] & all_rotations)) == 2;
}

bool ChartChanges::wraps(Index node) const {
  return has_one_rotation_held(node) && (driven_[node] & all_rotations) == 0;
}

void ChartChanges::open(MotionState& state) {
  for (Index node = 0; node < layout_.nodes() && !charts_.in_use; ++node)
    charts_.totals[node] = values_at(state.position, node).phi;
  for (Index node = 0; node < layout_.nodes(); ++node) {
    const NodeValues<double> position = values_at(state.position, node);
    const bool is_off_zero = length(masked(position, all_rotations & ~layout_.free()[node]).phi) != 0;
    const bool is_driven = (driven_[node] & all_rotations) != 0 && length(position.phi) != 0;
    if (!is_off_zero && !is_driven) continue;
    change_chart(node, false, all_free, state);
    charts_.in_use = true;
  }
}

bool ChartChanges::follow(MotionState& state, std::span<const NodeMotion<double>> motions) {
  const auto [rebased_square, wrapped_square] = largest_over_nodes<2>(layout_, [&](Index node, auto& most) {
    const Vector3 phi = values_at(state.position, node).phi;
    most[wraps(node) ? 1 : 0].add(dot(phi, phi));
    const Quaternion<double>& rotation = motions[node].rotation;
    Vector3& total = charts_.totals[node];
    const Vector3 angles = charts_.past_angles[node] + phi;
    const Vector3 change = angles - std::exchange(charts_.last_angles[node], angles);
    if (has_firm_axis(rotation, total)) {
      total += change;
      total = charts_.in_use ? total_rotation(node, rotation) : phi;
    } else {
      total += (dot(change, total) / dot(total, total)) * total;
    }
  });
  const bool rebases = rebased_square > 1;
  charts_.in_use = charts_.in_use || rebases || wrapped_square > 1;
  if (!rebases && wrapped_square <= pi * pi) return false;

  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      // A single driven rotation changes its meaning with its chart, so that is put off.
      const double angle = length(values_at(state.position, node).phi);
      if (has_one_rotation_held(node) ? angle > (wraps(node) ? pi : 1) : rebases) {
        change_chart(node, wraps(node), layout_.free()[node] | driven_[node], state);
      }
    }
  });
  return true;
}

/// The spatial rates stay as they are. So does the lag of A behind a, which keeps the second order.
void ChartChanges::change_chart(Index node, bool wrap, int moving, MotionState& state) {
  const Jacobian<double> chart = jacobian_of(values_at(state.position, node).phi);
  const Vector3 acceleration = values_at(state.acceleration, node).phi;
  const Spin<double> spin = spin_of(chart, values_at(state.velocity, node).phi, acceleration);
  Vector3 phi{};
  if (wrap) {
    phi = (1 - 2 * pi / length(chart.phi)) * chart.phi;
  } else {
    Quaternion<double>& reference = charts_.references[node].rotation;
    const auto [scalar, vector] = quaternion_of(chart.phi).after(reference);
    const double norm = std::sqrt(scalar * scalar + dot(vector, vector));
    reference = {scalar / norm, (1 / norm) * vector};
  }
  charts_.past_angles[node] += chart.phi - phi;
  const Jacobian<double> next = jacobian_of(phi);
  const Vector3 lag = values_at(state.algorithmic_acceleration, node).phi - acceleration;
  const Vector3 rate = next.solve(spin.omega);
  const Vector3 second_rate = next.solve(spin.alpha - next.rate_times(rate, rate));
  const auto set = [&](const Vector3& rotation, Vector& rows) {
    set_values(masked({values_at(rows, node).u, rotation}, moving | all_translations), rows, node);
  };
  set(phi, state.position);
  set(rate, state.velocity);
  set(second_rate, state.acceleration);
  set(second_rate + next.solve(chart.times(lag)), state.algorithmic_acceleration);
}

}  // namespace nacre

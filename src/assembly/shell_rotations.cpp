#include "assembly/drives.hpp"
#include "assembly/shell_system.hpp"

// What follows from the nodes' rotations alone.

namespace nacre {
namespace {

Vector3 turned(const Quaternion<double>& rotation, const Vector3& a) {
  return a + rotation.change_of(a);
}

Mat3<double> matrix_of(const Quaternion<double>& rotation) {
  return by_columns([&](int k) { return turned(rotation, axis<double>(k)); });
}

}  // namespace

Vector3 ShellSystem::director(Index node) const {
  const Vector3& reference = unknowns_.null_directors[node];
  return nonlinear_ == 0 ? reference : turned(motions_[node].rotation, reference);
}

bool ShellSystem::change_charts(MotionState& committed) {
  if (nonlinear_ == 0 || !chart_changes_.follow(committed, motions_)) return false;
  drives_->follow_charts(committed);
  return true;
}

void ShellSystem::slide(std::span<const double> shift, std::span<double> position,
                        std::span<double> velocity) {
  System::slide(shift, position, velocity);
  for (Index node = 0; node < layout_.nodes() && nonlinear_ != 0; ++node) {
    if (length(values_at(shift, node).phi) == 0) continue;
    const Vector3 rate = jacobian_of(values_at(position, node).phi).solve(motions_[node].spin.omega);
    const int turning = layout_.free()[node] & all_rotations;
    set_values(masked({{}, rate}, turning) + masked(values_at(velocity, node), all_free & ~turning), velocity,
               node);
  }
}

void ShellSystem::set_turn_origin() {
  if (nonlinear_ == 0) return;
  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const Quaternion<double>& rotation = motions_[node].rotation;
      const Mat3<double> back = transposed(matrix_of(rotation));
      const Mat3<double> jacobian = charts_[node].jacobian.matrix();
      turn_origins_[node] = {back, by_columns([&](int k) { return times(back, jacobian[k]); })};
    }
  });
}

/// A translation turns by R R₀ᵀ, and a change of phi by J⁻¹ R R₀ᵀ J₀.
std::span<const NodeTurn> ShellSystem::turns() {
  if (nonlinear_ == 0) return {};
  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const TurnOrigin& origin = turn_origins_[node];
      const Mat3<double> rotation = matrix_of(motions_[node].rotation);
      const Mat3<double> to_chart =
          by_columns([&](int k) { return charts_[node].jacobian.solve(rotation[k]); });
      for (std::size_t k = 0; k < 3; ++k) {
        write3(times(rotation, origin.translation[k]), &turns_[node].translation[3 * k]);
        write3(times(to_chart, origin.rotation[k]), &turns_[node].rotation[3 * k]);
      }
    }
  });
  return turns_;
}

}  // namespace nacre

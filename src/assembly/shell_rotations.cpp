#include "assembly/shell_system.hpp"

// What follows from the nodes' rotations alone.

namespace nacre {
namespace {

Vector3 turned(const Quaternion<double>& rotation, const Vector3& a) {
  return a + rotation.change_of(a);
}

}  // namespace

Vector3 ShellSystem::director(Index node) const {
  const Vector3& reference = mesh_.directors()[node];
  return is_linear() ? reference : turned(motions_[node].rotation, reference);
}

void ShellSystem::slide(std::span<const double> shift, std::span<double> position,
                        std::span<double> velocity) {
  System::slide(shift, position, velocity);
  for (Index node = 0; node < layout_.nodes() && !is_linear(); ++node) {
    if (length(values_at(shift, node).phi) == 0) continue;
    const Vector3 rate = jacobian_of(values_at(position, node).phi).solve(motions_[node].spin.omega);
    set_values(masked({values_at(velocity, node).u, rate}, layout_.free()[node]), velocity, node);
  }
}

void ShellSystem::set_turn_origin() {
  if (is_linear()) return;
  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const Quaternion<double>& rotation = motions_[node].rotation;
      turn_origins_[node] = {transposed(by_columns([&](int k) { return turned(rotation, axis<double>(k)); })),
                             transposed(charts_[node].jacobian.matrix())};
    }
  });
}

/// A translation turns by R R₀ᵀ, and a change of phi by J⁻¹ R R₀ᵀ J₀ = J⁻ᵀ J₀ᵀ.
std::span<const NodeTurn> ShellSystem::turns() {
  if (is_linear()) return {};
  layout_.for_ranges([&](Index first, Index end) {
    for (Index node = first; node < end; ++node) {
      const TurnOrigin& origin = turn_origins_[node];
      const Jacobian<double> chart = charts_[node].jacobian.transposed();
      for (std::size_t k = 0; k < 3; ++k) {
        write3(turned(motions_[node].rotation, origin.rotation[k]), &turns_[node].translation[3 * k]);
        write3(chart.solve(origin.jacobian[k]), &turns_[node].rotation[3 * k]);
      }
    }
  });
  return turns_;
}

}  // namespace nacre

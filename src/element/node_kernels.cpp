#include "element/node_kernels.hpp"

#include "core/instruction_set.hpp"
#include "core/jet.hpp"
#include "core/simd.hpp"

namespace nacre::NACRE_ISA {
namespace {

/// The nodes in the lanes of one pack. Lanes past the end repeat the last node.
struct NodeLanes {
  Index first, end;

  [[nodiscard]] std::ptrdiff_t node(int lane) const { return lesser(first + lane, end - 1); }

  [[nodiscard]] NACRE_INLINE NodeValues<Pack> read(const double* vector) const {
    return gather<NodeValues<Pack>>([&](int lane) { return vector + 6 * node(lane); });
  }

  template <template <class> class Record>
  NACRE_INLINE void write(const Record<Pack>& record, Record<double>* records) const {
    scatter(record, [&](int lane) { return records + node(lane); });
  }
};

[[gnu::flatten]] Index orient(const NodeTrial& trial, Index first, Index end, NodeMotion<double>* motions,
                              NodeChart<double>* charts) {
  Index invalid = -1;
  for (NodeLanes nodes{first, end}; nodes.first < end; nodes.first += lanes) {
    const NodeValues<Pack> position = nodes.read(trial.position);
    const NodeValues<Pack> acceleration = nodes.read(trial.acceleration);
    const Vec3<Pack> phi = trial.nonlinear * position.phi;
    const Jacobian<Pack> jacobian = jacobian_of(phi);
    Quaternion<Pack> rotation = quaternion_of(phi);
    Pack largest_angle = broadcast(chart_limit);
    if (trial.references != nullptr) {
      const auto reference =
          gather<NodeReference<Pack>>([&](int lane) { return trial.references + nodes.node(lane); });
      rotation = rotation.after(reference.rotation);
      largest_angle = reference.largest_angle;
    }

    // |RᵀR - I| and the change of a director's square are at most 4 |q·q - 1|.
    const Pack drift = rotation.scalar * rotation.scalar + dot(rotation.vector, rotation.vector) - 1.0;
    const auto valid = (dot(phi, phi) < largest_angle * largest_angle) & (4.0 * magnitude(drift) <= 1e-12);
    for (int lane = 0; lane < lanes && invalid < 0; ++lane) {
      if (valid[lane] == 0) invalid = static_cast<Index>(nodes.node(lane));
    }

    rotation.vector += 0.5 * (position.phi - phi);  // the linearised rotation is (1, phi/2)
    const Spin<Pack> spin = spin_of(jacobian, nodes.read(trial.velocity).phi, acceleration.phi);
    nodes.write(NodeMotion<Pack>{position.u, acceleration.u, rotation, spin}, motions);
    nodes.write(NodeChart<Pack>{jacobian, {}}, charts);
  }
  return invalid;
}

[[gnu::flatten]] void differentiate(const NodeTrial& trial, const TangentWeights& weights, Index first,
                                    Index end, SpinDerivatives<double>* derivatives) {
  for (NodeLanes nodes{first, end}; nodes.first < end; nodes.first += lanes) {
    const Vec3<Pack> phi = nodes.read(trial.position).phi;
    const Vec3<Pack> rate = nodes.read(trial.velocity).phi;
    const Vec3<Pack> second_rate = nodes.read(trial.acceleration).phi;
    SpinDerivatives<Pack> result;
    for (int k = 0; k < 3; ++k) {
      const Vec3<Pack> along = axis<Pack>(k);
      const auto spin =
          spin_of(jacobian_of(trial.nonlinear * moving(phi, weights.position * along)),
                  moving(rate, weights.velocity * along), moving(second_rate, weights.acceleration * along));
      result.omega[k] = slope_of(spin.omega);
      result.alpha[k] = slope_of(spin.alpha);
    }
    nodes.write(result, derivatives);
  }
}

}  // namespace
}  // namespace nacre::NACRE_ISA

template <>
const nacre::NodeKernels& nacre::compiled_kernels<nacre::NodeKernels, nacre::InstructionSet::NACRE_ISA>() {
  static constexpr NodeKernels kernels{NACRE_ISA::orient, NACRE_ISA::differentiate};
  return kernels;
}

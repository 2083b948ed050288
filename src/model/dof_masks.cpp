#include "model/dof_masks.hpp"

namespace nacre {
namespace {

bool stands_still(const Support& support) {
  const bool is_zero = support.value == 0 && support.variation.ramp_from.value_or(0) == 0;
  return support.kind == Support::Kind::current || (is_zero && support.kind != Support::Kind::acceleration);
}

}  // namespace

DofMasks resisted_dofs(const Model& model, bool inertia) {
  constexpr unsigned translations = 0b000111U, rotations = 0b111000U;
  DofMasks masks(model.nodes.size());
  for (const Element& element : model.elements) {
    for (const Index node : element.corners()) masks[node] = translations | rotations;
  }
  for (const Spring& spring : model.springs) {
    for (int end = 0; end < (spring.kind == Spring::Kind::grounded ? 1 : 2); ++end) {
      masks[spring.nodes[end]] |= spring.kind == Spring::Kind::axial ? translations : 1U << spring.dofs[end];
    }
  }
  if (!inertia) return masks;
  for (const PointMass& mass : model.masses) {
    if (mass.mass > 0) masks[mass.node] |= translations;
    if (mass.rotary_inertia != std::array<double, 6>{}) masks[mass.node] |= rotations;
  }
  return masks;
}

DofMasks initially_fixed_dofs(const Model& model) {
  DofMasks fixed(model.nodes.size());
  for (const Step& step : model.steps) {
    if (step.procedure == Procedure::frequency) continue;
    for (const Support& support : step.supports) {
      if (stands_still(support)) fixed[support.node] |= 1U << support.dof;
    }
    break;
  }
  return fixed;
}

}  // namespace nacre

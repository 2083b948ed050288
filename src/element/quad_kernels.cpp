#include "core/instruction_set.hpp"
#include "element/quad_checks.hpp"
#include "element/quad_setup.hpp"

namespace nacre::NACRE_ISA::quad {
namespace {

void prepare_batch(const ShellBatch& batch, const ShellDefinition<double>* definitions, MassScaling scaling,
                   ShellProperties<double>* properties) {
  for (int number = 0; number < Part::count; ++number) {
    const Part part(batch, number);
    const auto shell =
        gather<ShellDefinition<Pack>>([&](int lane) { return definitions + part.element(lane); });
    scatter(prepare(shell, scaling, part.constants()),
            [&](int lane) { return properties + part.element(lane); });
  }
}

[[gnu::flatten]] void residual(const ShellBatch& batch, const NodeArrays& nodes, CornerLoad<double>* loads,
                               ShellFault* faults) {
  for (int number = 0; number < Part::count; ++number) {
    const Part part(batch, number);
    const State state(part, nodes);
    find_faults(part, state, faults);
    const CornerPairs physical = state.physical_forces();
    const CornerPairs inertia = state.inertia_forces();
    const PerCorner<CornerLoad<Pack>> drill = state.drill_loads();
    for (int i = 0; i < corners; ++i) {
      const Vec on_director = inertia.director[i] + physical.director[i];
      part.write(CornerLoad<Pack>{inertia.position[i] + physical.position[i] + drill[i].u,
                                  cross(state.directors[i], on_director) + drill[i].phi},
                 loads, i);
    }
  }
}

[[gnu::flatten]] void tangent(const ShellBatch& batch, const NodeArrays& nodes, const TangentWeights& weights,
                              CornerBlock<double>* blocks) {
  for (int number = 0; number < Part::count; ++number) {
    const Part part(batch, number);
    const State state(part, nodes);
    Tangent element(part, nodes, state);
    if (blocks != nullptr) element.differentiate_inertia(part, nodes, weights);
    const auto write = [&](int i, int j, const Block& k) {
      scatter(element.weighted(i, j, k),
              [&](int lane) { return blocks + (part.element(lane) * corners + i) * corners + j; });
    };
    auto& magnitudes = part.stored<Magnitudes>(&ShellBatch::stiffness_magnitudes);
    for (int i = 0; i < corners; ++i) {
      for (int j = 0; j <= i; ++j) {
        const Block k = element.internal(i, j);
        if (blocks == nullptr) {
          magnitudes[Symmetric<corners>::at(i, j)] = {magnitude(k.uu), magnitude(k.up), magnitude(k.pu),
                                                      magnitude(k.pp)};
          continue;
        }
        write(i, j, k);
        if (j != i) write(j, i, transposed(k));
      }
    }
  }
}

[[gnu::flatten]] void scales(const ShellBatch& batch, const NodeArrays& nodes, CornerScales<double>* output) {
  for (int number = 0; number < Part::count; ++number) write_scales({batch, number}, nodes, output);
}

[[gnu::flatten]] void audit(const ShellBatch& batch, const NodeArrays& nodes, CornerAudit<double>* output) {
  for (int number = 0; number < Part::count; ++number) write_audit({batch, number}, nodes, output);
}

constexpr QuadKernels kernels{{corners, sizeof(Constants) / sizeof(Pack), sizeof(Magnitudes) / sizeof(Pack),
                               prepare_batch, residual, tangent, scales, audit}};

}  // namespace
}  // namespace nacre::NACRE_ISA::quad

template <>
const nacre::QuadKernels& nacre::compiled_kernels<nacre::QuadKernels, nacre::InstructionSet::NACRE_ISA>() {
  return NACRE_ISA::quad::kernels;
}

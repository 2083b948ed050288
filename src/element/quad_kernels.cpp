#include "core/instruction_set.hpp"
#include "element/quad.hpp"
#include "element/shell_batches.hpp"

namespace nacre::NACRE_ISA::shell {
namespace {

struct PlainQuad : Quad {
  static constexpr bool is_plain = true;
};

template <auto plain, auto general, class... Arguments>
void plain_or_general(const ShellBatch& batch, Arguments... arguments) {
  (batch.is_damped || batch.couplings != nullptr ? general : plain)(batch, arguments...);
}

/// The kernels of every increment gain a tenth from a copy without the branches for damping and coupling.
constexpr QuadKernels quad_kernels = [] {
  using Plain = Batches<PlainQuad>;
  using General = Batches<Quad>;
  QuadKernels kernels{General::kernels()};
  kernels.residual = plain_or_general<Plain::residual, General::residual>;
  kernels.scales = plain_or_general<Plain::scales, General::scales>;
  kernels.audit = plain_or_general<Plain::audit, General::audit>;
  kernels.strains = plain_or_general<Plain::strains, General::strains>;
  return kernels;
}();

}  // namespace
}  // namespace nacre::NACRE_ISA::shell

template <>
const nacre::QuadKernels& nacre::compiled_kernels<nacre::QuadKernels, nacre::InstructionSet::NACRE_ISA>() {
  return NACRE_ISA::shell::quad_kernels;
}

#include "core/instruction_set.hpp"
#include "element/quad.hpp"
#include "element/shell_batches.hpp"

template <>
const nacre::QuadKernels& nacre::compiled_kernels<nacre::QuadKernels, nacre::InstructionSet::NACRE_ISA>() {
  static constexpr QuadKernels kernels{NACRE_ISA::shell::Batches<NACRE_ISA::shell::Quad>::kernels()};
  return kernels;
}

#include "core/instruction_set.hpp"
#include "element/shell_batches.hpp"
#include "element/triangle.hpp"

template <>
const nacre::TriangleKernels&
nacre::compiled_kernels<nacre::TriangleKernels, nacre::InstructionSet::NACRE_ISA>() {
  static constexpr TriangleKernels kernels{NACRE_ISA::shell::Batches<NACRE_ISA::shell::Triangle>::kernels()};
  return kernels;
}

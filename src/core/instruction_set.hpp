#pragma once

#include <string_view>
#include <vector>

namespace nacre {

/// Each `*_kernels.cpp` is compiled once for each of these, with NACRE_ISA set to its name.
enum class InstructionSet { baseline, avx2, avx512 };

[[nodiscard]] std::string_view name_of(InstructionSet set);

/// Those that this processor runs, the fastest last.
[[nodiscard]] std::vector<InstructionSet> supported_instruction_sets();

/// The fastest, or the one that the environment variable NACRE_ISA names.
/// Throws `InputError` if that one is unknown or unsupported.
[[nodiscard]] InstructionSet chosen_instruction_set();

/// A module's table of kernels for one instruction set. Its `*_kernels.cpp` defines the
/// specialisation for `InstructionSet::NACRE_ISA`.
template <class Table, InstructionSet set>
const Table& compiled_kernels();

template <class Table>
[[nodiscard]] const Table& kernels_for([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  if (set == InstructionSet::avx512) return compiled_kernels<Table, InstructionSet::avx512>();
  if (set == InstructionSet::avx2) return compiled_kernels<Table, InstructionSet::avx2>();
#endif
  return compiled_kernels<Table, InstructionSet::baseline>();
}

}  // namespace nacre

#include "core/instruction_set.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "nacre/core/error.hpp"

namespace nacre {

std::string_view name_of(InstructionSet set) {
  constexpr std::array names{"baseline", "avx2", "avx512"};
  return names[static_cast<std::size_t>(set)];
}

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector sets{InstructionSet::baseline};
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return sets;
  sets.push_back(InstructionSet::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
    sets.push_back(InstructionSet::avx512);
  }
#endif
  return sets;
}

InstructionSet chosen_instruction_set() {
  const std::vector<InstructionSet> sets = supported_instruction_sets();
  const char* wanted = std::getenv("NACRE_ISA");
  if (wanted == nullptr || *wanted == '\0') return sets.back();
  std::vector<std::string_view> names;
  for (const InstructionSet set : sets) {
    if (name_of(set) == wanted) return set;
    names.push_back(name_of(set));
  }
  throw InputError(
      fmt::format("NACRE_ISA is \"{}\", but this processor runs only: {}", wanted, fmt::join(names, ", ")));
}

}  // namespace nacre

#pragma once

#include <string>
#include <utility>
#include <vector>

namespace nacre::verification {

/// What a verdict holds for.
struct Environment {
  std::string version, compiler, build;
  std::string instruction_set;
  std::vector<std::string> supported_instruction_sets;
  std::vector<std::pair<std::string, std::string>> libraries;  ///< name and version
};

/// Throws `InputError` if NACRE_ISA names a set that this processor does not run.
[[nodiscard]] Environment this_environment();

}  // namespace nacre::verification

#include "verification/environment.hpp"

#include <cholmod.h>
#include <fmt/core.h>
#include <hdf5.h>

#include <Eigen/Core>
#include <array>

#include "core/instruction_set.hpp"
#include "nacre/core/version.hpp"

extern "C" char* openblas_get_config();

namespace nacre::verification {
namespace {

template <class Number>
std::string dotted(const std::array<Number, 3>& parts) {
  return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
}

}  // namespace

Environment this_environment() {
  // The shared libraries are asked, since they may be newer than the headers were.
  std::array<int, 3> cholmod{};
  cholmod_version(cholmod.data());
  std::array<unsigned, 3> hdf5{};
  H5get_libversion(&hdf5[0], &hdf5[1], &hdf5[2]);

  Environment environment{
      .version = std::string(version()),
      .compiler = NACRE_COMPILER,
      .build = NACRE_BUILD,
      .instruction_set = std::string(name_of(chosen_instruction_set())),
      .supported_instruction_sets = {},
      .libraries = {{"Eigen", dotted<int>({EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION})},
                    {"CHOLMOD", dotted(cholmod)},
                    {"OpenBLAS", openblas_get_config()},
                    {"HDF5", dotted(hdf5)},
                    {"fmt", dotted<int>({FMT_VERSION / 10000, FMT_VERSION / 100 % 100, FMT_VERSION % 100})}}};
  for (const InstructionSet set : supported_instruction_sets()) {
    environment.supported_instruction_sets.emplace_back(name_of(set));
  }
  return environment;
}

}  // namespace nacre::verification

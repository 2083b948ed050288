#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nacre/core/types.hpp"

// A command is its arguments and one function, in a file of its own. arguments.cpp gives it a name
// and options. It may throw `InputError` and `WriteError`.

namespace nacre::cli {

enum class ExitStatus { success = 0, analysis_failed = 1, bad_input = 2, write_failed = 3 };

struct RunArguments {
  std::string deck{};
  std::optional<std::string> output{};
  bool strict = false;
  int threads = 0;
  bool restart = false;
  bool quiet = false;
};
ExitStatus execute(const RunArguments& arguments);

struct CheckArguments {
  std::string deck{};
};
ExitStatus execute(const CheckArguments& arguments);

struct InspectArguments {
  std::string file{};
  std::optional<std::int64_t> frame{};
  bool json = false;
};
ExitStatus execute(const InspectArguments& arguments);

struct HistoryArguments {
  std::string file{};
  std::optional<std::string> node_set{};
  std::optional<Label> node{};
  std::optional<std::string> element_set{};
  std::optional<Label> element{};
  bool energy = false;
  std::optional<std::string> field{};
  bool sum = false;
  bool frames = false;
};
ExitStatus execute(const HistoryArguments& arguments);

struct VerifyArguments {
  std::vector<std::string> cases{};  ///< empty: all
  std::optional<std::string> report{};
};
ExitStatus execute(const VerifyArguments& arguments);

/// Parses the command line and executes the command that it names.
ExitStatus dispatch(int argc, const char* const* argv);

}  // namespace nacre::cli

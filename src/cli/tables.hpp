#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"
#include "nacre/results/result_file.hpp"

// Parts of the reports that several commands print.

namespace nacre::cli {

/// "1 node", "2 nodes".
[[nodiscard]] std::string count_of(std::int64_t count, std::string_view noun);

[[nodiscard]] constexpr const char* item_name(Location location) {
  return location == Location::nodes ? "node" : "element";
}

/// "ROOT (5), TIP (5)", or "none".
[[nodiscard]] std::string list_of(const std::vector<Set>& sets);

/// One line for a step.
[[nodiscard]] std::string describe(const Step& step);
[[nodiscard]] std::string describe(const ResultStep& step);

void print_frequencies(int step, const std::vector<double>& hertz);

enum class GateRows { with_limits, all };

/// Leaves out the gates that do not apply.
void print_gates(std::string_view heading, const GateValues& gates, GateRows rows);

}  // namespace nacre::cli

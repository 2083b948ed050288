#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"
#include "nacre/core/gates.hpp"
#include "nacre/model/model.hpp"

// Parts of the reports that several commands print.

namespace nacre::cli {

/// "1 node", "2 nodes".
[[nodiscard]] std::string count_of(std::int64_t count, std::string_view noun);

/// "ROOT (5), TIP (5)", or "none".
[[nodiscard]] std::string list_of(const std::vector<Set>& sets);

/// One line for a `Step` or a `ResultStep`.
template <class AnyStep>
[[nodiscard]] std::string describe(const AnyStep& step) {
  return fmt::format("{}{}{} dynamic, period {:.9g}, increment {:.9g}, alpha {:.9g}", one_line(step.name),
                     step.name.empty() ? "" : ": ", step.nonlinear_geometry ? "nonlinear" : "linear",
                     step.period, step.increment, step.alpha);
}

enum class GateRows { with_limits, all };

/// Leaves out the gates that do not apply.
void print_gates(std::string_view heading, const GateValues& gates, GateRows rows);

}  // namespace nacre::cli

#include "cli/tables.hpp"

#include <cmath>

#include "cli/console.hpp"

namespace nacre::cli {

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string list_of(const std::vector<Set>& sets) {
  std::string list;
  for (const Set& set : sets) {
    list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", one_line(set.name), set.members.size());
  }
  return list.empty() ? "none" : list;
}

void print_gates(std::string_view heading, const GateValues& gates, GateRows rows) {
  print("\n{:<20}{:<12}limit\n", heading, "value");
  for (const GateRule& rule : gate_rules()) {
    const double value = gates[rule.gate];
    if (std::isnan(value)) continue;
    if (rule.bound != Bound::recorded_only) {
      const bool upper = rule.bound == Bound::at_most;
      const bool met = upper ? value <= rule.limit : value >= rule.limit;
      print("  {:<18}{:<12.3g}{} {:.3g}{}\n", rule.id, value, upper ? "<=" : ">=", rule.limit,
            met ? "" : "  missed");
    } else if (rows == GateRows::all) {
      print("  {:<18}{:.6g}\n", rule.id, value);
    }
  }
}

}  // namespace nacre::cli

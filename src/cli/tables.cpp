#include "cli/tables.hpp"

#include <cmath>

#include "cli/console.hpp"
#include "results/format.hpp"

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

std::string describe(const Step& step) {
  std::string text = describe(ResultStep{.name = step.name,
                                         .procedure = std::string(result_format::name_of(step.procedure)),
                                         .nonlinear_geometry = step.nonlinear_geometry,
                                         .increment = step.increment,
                                         .period = step.period,
                                         .alpha = step.alpha,
                                         .automatic = step.automatic.has_value(),
                                         .backward_euler = step.backward_euler});
  if (step.procedure != Procedure::frequency) return text;
  text += step.modes.count > 0 ? ", " + count_of(step.modes.count, "mode") : ", every mode";
  if (step.modes.lowest_hz) text += fmt::format(" from {:.9g} Hz", *step.modes.lowest_hz);
  if (step.modes.highest_hz) text += fmt::format(" up to {:.9g} Hz", *step.modes.highest_hz);
  return text;
}

std::string describe(const ResultStep& step) {
  std::string text = step.name.empty() ? "" : one_line(step.name) + ": ";
  if (step.procedure == result_format::name_of(Procedure::frequency)) return text + step.procedure;
  text += fmt::format("{} {}, period {:.9g}, {} {:.9g}", step.nonlinear_geometry ? "nonlinear" : "linear",
                      one_line(step.procedure), step.period,
                      step.automatic ? "automatic increments from" : "increment", step.increment);
  if (step.procedure != result_format::name_of(Procedure::dynamic)) return text;
  return text + (step.backward_euler ? ", backward Euler" : fmt::format(", alpha {:.9g}", step.alpha));
}

void print_frequencies(int step, const std::vector<double>& hertz) {
  for (std::size_t mode = 0; mode < hertz.size(); ++mode)
    print_item(fmt::format("Step {}, mode {}", step, mode + 1), "{:.7g} Hz", hertz[mode]);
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

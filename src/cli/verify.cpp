#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/tables.hpp"
#include "nacre/core/error.hpp"
#include "verification/environment.hpp"
#include "verification/report.hpp"

namespace nacre::cli {
namespace {

using namespace verification;

constexpr std::string_view row_format = "{:<5}{:<22}{:<13}{:>6}  {:<28}{:>10} {:<11}{:>8}\n";

std::string limit_of(const Check& check) {
  return fmt::format("{} {:.4g}", symbol_of(check.relation), check.limit);
}

void print_row(const Outcome& outcome) {
  const Evidence& evidence = outcome.evidence;
  const Check* worst = evidence.worst();
  if (worst == nullptr) {
    print("{:<5}{:<22}{}\n", outcome.of->id, outcome.of->title, name_of(evidence.verdict()));
    return;
  }
  print(row_format, outcome.of->id, outcome.of->title, name_of(evidence.verdict()), evidence.checks().size(),
        worst->name, fmt::format("{:.4g}", worst->value), limit_of(*worst),
        fmt::format("{:.2f}", outcome.seconds));
}

void print_misses(const Outcome& outcome) {
  constexpr int most_shown = 10;
  int misses = 0;
  for (const Check& check : outcome.evidence.checks()) {
    if (check.verdict == Verdict::pass || ++misses > most_shown) continue;
    print("{} {}: {} {}{}{} is {:.4g}, and must be {}\n", outcome.of->id, name_of(check.verdict), check.rule,
          check.name, check.fixture.empty() ? "" : ", on ", check.fixture, check.value, limit_of(check));
    if (!check.note.empty()) print("    {}\n", one_line(check.note));
  }
  if (misses > most_shown)
    print("{}: {} more; --report lists them all\n", outcome.of->id, misses - most_shown);
}

}  // namespace

ExitStatus execute(const VerifyArguments& arguments) {
  const std::vector<ListedCase> listed = list_cases(arguments.cases);
  const Environment environment = this_environment();
  if (arguments.report == "") throw InputError("--report needs the name of a folder");
  if (arguments.report) make_report_folder(*arguments.report);

  print("nacre {}: {}, {}, {} kernels\n\n", environment.version, environment.compiler, environment.build,
        environment.instruction_set);
  print(row_format, "Case", "", "Verdict", "Checks", "Worst check", "Measured", "Limit", "Seconds");
  std::vector<Outcome> outcomes;
  int asked = 0;
  int passed = 0;
  for (const auto& [which, is_asked] : listed) {
    outcomes.push_back(is_asked ? run_case(*which) : Outcome{which});
    asked += is_asked ? 1 : 0;
    passed += outcomes.back().evidence.verdict() == Verdict::pass ? 1 : 0;
    print_row(outcomes.back());
    flush_output();
  }
  print("\n");
  for (const Outcome& outcome : outcomes) print_misses(outcome);
  print("{} of {} passed\n", passed, count_of(asked, "case"));

  if (arguments.report) write_report(outcomes, *arguments.report);
  return passed == asked ? ExitStatus::success : ExitStatus::analysis_failed;
}

}  // namespace nacre::cli

// The only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>
#include <charconv>
#include <functional>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "nacre/core/error.hpp"
#include "nacre/core/version.hpp"

namespace nacre::cli {
namespace {

/// Left to itself, CLI11 reads "010" as octal and clamps a number that is too large.
CLI::Validator decimal() {
  const auto normalise = [](std::string& text) -> std::string {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size())
      return "\"" + text + "\" is not a whole number";
    text = std::to_string(value);
    return {};
  };
  return {normalise, ""};
}

void define(CLI::App& command, RunArguments& arguments) {
  command.add_option("DECK", arguments.deck, "The input deck")->required()->type_name("");
  command
      .add_option("-o,--output", arguments.output,
                  "The result file (default: the deck's name with .vtkhdf, here)")
      ->type_name("FILE");
  command.add_flag("--strict", arguments.strict, "Follow the numerical contract to the letter");
  command.add_option("--threads", arguments.threads, "The number of threads (default: every core)")
      ->transform(decimal())
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command.add_flag("--restart", arguments.restart, "Go on from a stopped run (not in this version)");
  command.add_flag("-q,--quiet", arguments.quiet, "Print only warnings and errors");
}

void define(CLI::App& command, CheckArguments& arguments) {
  command.add_option("DECK", arguments.deck, "The input deck")->required()->type_name("");
}

void define(CLI::App& command, InspectArguments& arguments) {
  command.add_option("FILE", arguments.file, "The result file")->required()->type_name("");
  command
      .add_option("--frame", arguments.frame,
                  "One frame's gates, energies and extremes; 0 is the first, -1 the last")
      ->transform(decimal())
      ->type_name("K");
  command.add_flag("--json", arguments.json, "Print JSON");
}

void define(CLI::App& command, HistoryArguments& arguments) {
  command.add_option("FILE", arguments.file, "The result file")->required()->type_name("");
  const std::array subjects{
      command.add_option("--nset", arguments.node_set, "A node set")->type_name("NAME"),
      command.add_option("--node", arguments.node, "One node")->transform(decimal())->type_name("LABEL"),
      command.add_option("--elset", arguments.element_set, "An element set")->type_name("NAME"),
      command.add_option("--element", arguments.element, "One element")
          ->transform(decimal())
          ->type_name("LABEL"),
      command.add_flag("--energy", arguments.energy, "The energy ledger")};
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) subjects[i]->excludes(subjects[j]);
  }
  command
      .add_option("--field", arguments.field,
                  "U, UR, V, VR, A, AR, RF, RM, SF, SM, SE, SK, S, MISES or SPLY (default: U at nodes, S at "
                  "elements)")
      ->type_name("NAME")
      ->excludes(subjects.back());
  command.add_flag("--sum", arguments.sum, "Add up RF (the default) or RM over the nodes")
      ->excludes(subjects.back());
  command.add_flag("--frames", arguments.frames, "Read the frames, even where there are history samples");
}

void define(CLI::App& command, VerifyArguments& arguments) {
  command
      .add_option("CASE", arguments.cases,
                  "C01 to C08 (the default), B01 to B10, or benchmarks for those ten")
      ->type_name("");
  command
      .add_option("--report", arguments.report, "Write report.json and convergence plots into this folder")
      ->type_name("DIR");
}

using Action = std::function<ExitStatus()>;

template <class Arguments>
void add_command(CLI::App& app, Action& chosen, const char* name, const char* purpose) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* command = app.add_subcommand(name, purpose)->group("Commands");
  define(*command, *arguments);
  command->callback([&chosen, arguments] { chosen = [arguments] { return execute(*arguments); }; });
}

}  // namespace

ExitStatus dispatch(int argc, const char* const* argv) {
  CLI::App app("nacre: nonlinear dynamics of shells", "nacre");
  app.set_version_flag("--version", "nacre " + std::string(version()), "Print the version and exit");
  app.footer(
      "Exit status: 0 success, 1 the analysis failed, 2 bad input or usage, 3 a file could not be written.");
  app.require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");

  Action chosen;
  add_command<RunArguments>(app, chosen, "run", "Solve a deck and write a result file");
  add_command<CheckArguments>(app, chosen, "check", "Validate a deck; print its counts, mass and loads");
  add_command<InspectArguments>(app, chosen, "inspect", "Summarise a result file, or one of its frames");
  add_command<HistoryArguments>(app, chosen, "history", "Print a field or the energies against time, as CSV");
  add_command<VerifyArguments>(app, chosen, "verify", "Run the verification suite on this build");

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& request) {
    print("{}\n", request.what());
    return ExitStatus::success;
  } catch (const CLI::Success&) {
    print("{}", app.help());
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    const auto named = app.get_subcommands();
    if (!named.empty()) {
      throw InputError(fmt::format("{}\n  See: nacre {} --help", error.what(), named.front()->get_name()));
    }
    throw InputError(fmt::format(
        "{}\n  To solve a deck: nacre run DECK. For the other commands: nacre --help",
        argv[1][0] == '-' ? error.what() : fmt::format("there is no command \"{}\"", one_line(argv[1]))));
  }
  if (chosen) return chosen();
  log("{}", app.help());
  return ExitStatus::bad_input;
}

}  // namespace nacre::cli

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/deck_input.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "nacre/analysis/simulation.hpp"
#include "nacre/core/version.hpp"
#include "results/format.hpp"
#include "results/partial_file.hpp"

namespace nacre::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void refuse_harmful_output(const fs::path& output, const fs::path& deck) {
  const auto refuse = [&](const char* cause) {
    throw InputError(
        fmt::format("the result cannot go to \"{}\": {}. Name another file with -o", output.string(), cause));
  };
  std::error_code missing;
  if (output.empty()) refuse("the name is empty");
  if (!output.has_filename() || fs::is_directory(output, missing)) refuse("that is a folder");
  if (!fs::exists(output, missing)) return;
  if (fs::equivalent(output, deck, missing)) refuse("that is the deck itself");
  if (output.extension() == ".inp" || output.extension() == ".INP")
    refuse("that would replace an input deck");
  if (!fs::is_regular_file(output, missing)) refuse("that is not a regular file");
}

void log_set_up(const Model& model, const Survey& survey, Policy policy) {
  log("nacre {}: {} policy, {} kernels, {}\n", version(), result_format::name_of(policy),
      survey.instruction_set, count_of(survey.threads, "thread"));
  log("{}, {}, {} ({} positive and {} null dimensions)\n", count_of(std::ssize(model.nodes), "node"),
      count_of(std::ssize(model.elements), "element"), count_of(survey.free_dofs, "free DOF"),
      survey.free_dofs - survey.null_dimension, survey.null_dimension);
}

RunSummary solve(const Deck& deck, const RunOptions& options, bool quiet, Progress::Modes& modes) {
  Progress progress(deck.model(), quiet);
  for (const Notice& notice : deck.notices()) progress.on_notice(notice);
  Simulation simulation(deck.model(), options);
  if (!quiet) log_set_up(deck.model(), simulation.survey(), options.policy);
  for (const Notice& notice : simulation.survey().notices) progress.on_notice(notice);
  defer_interruptions();
  RunSummary summary = simulation.run(progress);
  modes = progress.modes();
  return summary;
}

void print_summary(const RunSummary& summary, const Progress::Modes& modes) {
  print_item("Result", "{} ({}{})", one_line(summary.result_file.string()), count_of(summary.frames, "frame"),
             summary.failure ? ", incomplete" : "");
  print_item("Increments", "{}{}", summary.increments,
             summary.cutbacks > 0 ? fmt::format(" ({})", count_of(summary.cutbacks, "cutback")) : "");
  for (const auto& [step, frequencies] : modes) print_frequencies(step, frequencies);
  if (summary.increments == 0) return;

  print_item("Peak displacement", "{:.6g} at node {}, time {:.6g}", summary.peak_displacement,
             summary.peak_node, summary.peak_time);
  const std::string share = summary.peak_energy > 0
                                ? fmt::format(" ({:.3g} % of the peak energy)",
                                              100 * summary.energy_remainder / summary.peak_energy)
                                : "";
  print_item("Energy remainder", "{:.3g}{}", summary.energy_remainder, share);
  print_item("Corrections", "{} ({:.1f} per increment), {}, {}", summary.corrections,
             static_cast<double>(summary.corrections) / static_cast<double>(summary.increments),
             count_of(summary.factorisations, "factorisation"), count_of(summary.back_solves, "back-solve"));
  print_gates("Worst gates", summary.worst_gates, GateRows::with_limits);
}

void print_timings(std::vector<Timing> timings, double total) {
  double rest = total;
  for (const Timing& timing : timings) rest -= timing.seconds;
  timings.push_back({"the rest", std::max(rest, 0.0)});
  print("\n{:<28}{:9.3f} s\n", "Wall time", total);
  for (const Timing& timing : timings) {
    print("  {:<26}{:9.3f} s{:5.0f} %\n", timing.part, timing.seconds, 100 * timing.seconds / total);
  }
}

}  // namespace

ExitStatus execute(const RunArguments& arguments) {
  if (arguments.restart) {
    throw InputError(
        fmt::format("nacre {} cannot restart a run. Without --restart it starts again, and keeps the earlier "
                    "partial file",
                    version()));
  }
  // A reader of the log that goes away must not end hours of work.
  std::signal(SIGPIPE, SIG_IGN);

  const Clock::time_point start = Clock::now();
  const Deck deck = read_deck(arguments.deck);
  std::vector<Timing> timings{{"reading the deck", seconds_since(start)}};
  const RunOptions options{
      .policy = arguments.strict ? Policy::strict : Policy::standard,
      .threads = arguments.threads,
      .result_file = arguments.output.value_or(fs::path(arguments.deck).stem().string() + ".vtkhdf")};
  refuse_harmful_output(options.result_file, arguments.deck);

  RunSummary summary;
  Progress::Modes modes;
  try {
    summary = explaining_faults(deck, [&] { return solve(deck, options, arguments.quiet, modes); });
  } catch (const Interruption& interruption) {
    log("Stopped. {} holds the committed frames.\n", one_line(partial_name_of(options.result_file).string()));
    std::raise(interruption.signal);  // so that the calling script stops too
    return ExitStatus::analysis_failed;
  }

  if (!arguments.quiet) {
    timings.insert(timings.end(), summary.timings.begin(), summary.timings.end());
    print_summary(summary, modes);
    print_timings(timings, seconds_since(start));
  }
  if (!summary.failure) return ExitStatus::success;

  // The summary comes first even in a joint log, but its loss must not hide the failure.
  std::fflush(stdout);
  log_error(fmt::format("{}\n  {} holds {}.", *summary.failure, summary.result_file.string(),
                        count_of(summary.frames, "committed frame")));
  return ExitStatus::analysis_failed;
}

}  // namespace nacre::cli

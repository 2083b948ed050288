#include "verification/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "nacre/core/error.hpp"
#include "verification/environment.hpp"
#include "verification/files.hpp"
#include "verification/plot.hpp"

namespace nacre::verification {
namespace {

/// It writes a value that is not finite as null.
using Json = nlohmann::ordered_json;

Json json_of(const Check& check) {
  Json result{{"rule", check.rule},
              {"name", check.name},
              {"fixture", check.fixture},
              {"value", check.value},
              {"relation", symbol_of(check.relation)},
              {"limit", check.limit},
              {"verdict", name_of(check.verdict)}};
  if (!check.note.empty()) result["note"] = check.note;
  return result;
}

Json json_of(const Study& study) {
  Json series = Json::array();
  for (const ErrorSeries& one : study.series) {
    series.push_back({{"quantity", one.quantity}, {"errors", one.errors}, {"noise", one.noise}});
  }
  return {{"name", study.name}, {"duration", study.duration}, {"steps", study.steps}, {"series", series}};
}

Json json_of(const Sweep& sweep) {
  Json result{{"name", sweep.name},
              {"fixture", sweep.fixture},
              {"direction", sweep.direction},
              {"zero_action", sweep.is_zero}};
  for (const SweepPoint& point : sweep.points) {
    result["exponents"].push_back(point.exponent);
    result["errors"].push_back(point.error);
  }
  return result;
}

template <class Record>
Json array_of(const std::vector<Record>& records) {
  Json result = Json::array();
  for (const Record& record : records) result.push_back(json_of(record));
  return result;
}

/// Returns the names of the files.
std::vector<std::string> write_plots(const Outcome& outcome, const std::filesystem::path& folder) {
  const Case& of = *outcome.of;
  std::vector<std::string> names;
  const auto write = [&](const std::string& svg) {
    names.push_back(fmt::format("{}-{}.svg", of.id, names.size() + 1));
    write_file(folder / names.back(), svg);
  };
  for (const Study& study : outcome.evidence.studies()) {
    write(plot_study(fmt::format("{}: {}", of.id, study.name.empty() ? of.title : study.name), study));
  }
  if (!outcome.evidence.sweeps().empty()) {
    write(plot_sweeps(fmt::format("{}: derivatives against central differences", of.id),
                      outcome.evidence.sweeps()));
  }
  return names;
}

}  // namespace

void make_report_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw WriteError(fmt::format("cannot make the folder \"{}\": {}", folder.string(), error.message()));
}

void write_report(std::span<const Outcome> outcomes, const std::filesystem::path& folder) {
  const Environment environment = this_environment();
  Json report{{"program_version", environment.version},
              {"compiler", environment.compiler},
              {"build", environment.build},
              {"instruction_set", environment.instruction_set},
              {"supported_instruction_sets", environment.supported_instruction_sets}};
  for (const auto& [name, version] : environment.libraries) report["libraries"][name] = version;
  for (const Outcome& outcome : outcomes) {
    const Evidence& evidence = outcome.evidence;
    report["cases"].push_back({{"id", outcome.of->id},
                               {"title", outcome.of->title},
                               {"verdict", name_of(evidence.verdict())},
                               {"seconds", outcome.seconds},
                               {"worst", evidence.worst() == nullptr ? Json() : json_of(*evidence.worst())},
                               {"checks", array_of(evidence.checks())},
                               {"studies", array_of(evidence.studies())},
                               {"sweeps", array_of(evidence.sweeps())},
                               {"plots", write_plots(outcome, folder)}});
  }
  write_file(folder / "report.json", report.dump(1, ' ', true, Json::error_handler_t::replace) + "\n");
}

}  // namespace nacre::verification

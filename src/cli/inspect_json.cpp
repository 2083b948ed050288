#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/inspection.hpp"
#include "cli/tables.hpp"

namespace nacre::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A gate that does not apply is NaN, which is written as null.
Json json_of(const GateValues& gates) {
  Json result;
  for (const GateRule& rule : gate_rules()) result[std::string(rule.id)] = gates[rule.gate];
  return result;
}

Json json_of(const Energies& energies) {
  Json result;
  const auto row = result_format::energy_row(energies);
  for (std::size_t i = 0; i < row.size(); ++i) result[std::string(result_format::energy_columns[i])] = row[i];
  return result;
}

Json json_of(const std::vector<Set>& sets) {
  Json result = Json::array();
  for (const Set& set : sets) result.push_back({{"name", set.name}, {"size", set.members.size()}});
  return result;
}

/// A field's member of `object[name]` or of `object["element_" + name]`, by its location.
Json& member_for(FieldKey key, const std::string& name, Json& object) {
  return object[key.location == Location::nodes ? name : "element_" + name][std::string(name_of(key.field))];
}

Json json_of(const FieldExtremes& extremes, int plies) {
  const auto entry = [&](const Extreme& extreme) {
    return Json{{"value", extreme.value},
                {item_name(extremes.key.location), extreme.label ? Json(*extreme.label) : Json()}};
  };
  Json result{{"components", component_names(extremes.key.field, plies)}};
  if (is_vector(extremes.key.field)) result["magnitude"] = entry(extremes.magnitude);
  for (const Extreme& extreme : extremes.min) result["min"].push_back(entry(extreme));
  for (const Extreme& extreme : extremes.max) result["max"].push_back(entry(extreme));
  return result;
}

Json json_of(const FrameInspection& frame, const ResultContents& contents) {
  const Increment& increment = contents.frames[frame.index];
  Json result{{"index", frame.index},
              {"step", increment.step},
              {"increment", increment.number},
              {"time", increment.time},
              {"load_factor", increment.load_factor},
              {"gates", json_of(increment.gates)},
              {"energies", json_of(increment.energies)},
              {"extremes", Json::object()},
              {"element_extremes", Json::object()}};
  if (increment.frequency_hz) result["frequency_hz"] = *increment.frequency_hz;
  for (const FieldExtremes& extremes : frame.extremes)
    member_for(extremes.key, "extremes", result) = json_of(extremes, contents.plies);
  return result;
}

void add_peaks(const std::vector<StepPeak>& peaks, int plies, Json& object) {
  object["peaks"] = Json::object();
  object["element_peaks"] = Json::object();
  for (const StepPeak& peak : peaks) {
    member_for(peak.key, "peaks", object) = {{"component", component_of(peak, plies)},
                                             {"value", peak.value},
                                             {item_name(peak.key.location), peak.label},
                                             {"step", peak.step},
                                             {"time", peak.time}};
  }
}

Json json_of(const ResultStep& step, int number, std::int64_t frames, int plies) {
  Json result{{"number", number},
              {"name", step.name},
              {"procedure", step.procedure},
              {"nlgeom", step.nonlinear_geometry},
              {"frames", frames}};
  if (step.procedure == result_format::name_of(Procedure::frequency)) {
    result["frequencies_hz"] = step.frequencies_hz;
    return result;
  }
  result.update({{"automatic", step.automatic},
                 {"increment", step.increment},
                 {"period", step.period},
                 {"frame_interval", step.frame_interval}});
  if (step.procedure == result_format::name_of(Procedure::dynamic)) {
    result["backward_euler"] = step.backward_euler;
    if (!step.backward_euler)
      result.update({{"alpha", step.alpha}, {"beta", step.beta}, {"gamma", step.gamma}});
  }
  std::vector<StepPeak> peaks;
  for (const FieldPeak& peak : step.peaks) peaks.push_back({peak, number});
  add_peaks(peaks, plies, result);
  return result;
}

}  // namespace

void print_json(const ResultContents& contents, const Inspection& inspection) {
  Json steps = Json::array();
  for (int i = 0; i < std::ssize(contents.steps); ++i)
    steps.push_back(json_of(contents.steps[i], i + 1, inspection.frames_of_step[i], contents.plies));
  Json result{{"format_version", contents.format_version},
              {"program_version", contents.program_version},
              {"title", contents.title},
              {"complete", contents.complete},
              {"policy", result_format::name_of(contents.policy)},
              {"nodes", contents.node_labels.size()},
              {"elements", contents.element_labels.size()},
              {"node_sets", json_of(contents.node_sets)},
              {"element_sets", json_of(contents.element_sets)},
              {"steps", steps},
              {"frames", contents.frames.size()},
              {"last_time", contents.frames.empty() ? Json() : Json(contents.frames.back().time)},
              {"worst_gates", json_of(inspection.worst_gates)}};
  add_peaks(inspection.peaks, contents.plies, result);
  if (inspection.frame) result["frame"] = json_of(*inspection.frame, contents);

  // ASCII alone is safe on any terminal. A byte that is not UTF-8 becomes U+FFFD.
  print("{}\n", result.dump(2, ' ', true, Json::error_handler_t::replace));
}

}  // namespace nacre::cli

#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/inspection.hpp"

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

Json json_of(const Extreme& extreme) {
  return {{"value", extreme.value}, {"node", extreme.node}};
}

Json json_of(const std::array<Extreme, 3>& components) {
  return Json::array({json_of(components[0]), json_of(components[1]), json_of(components[2])});
}

Json json_of(const FrameInspection& frame, const Increment& increment) {
  Json extremes;
  for (std::size_t field = 0; field < frame.extremes.size(); ++field) {
    const FieldExtremes& found = frame.extremes[field];
    extremes[result_format::field_names[field]] = {
        {"magnitude", json_of(found.magnitude)}, {"min", json_of(found.min)}, {"max", json_of(found.max)}};
  }
  return {{"index", frame.index},
          {"step", increment.step},
          {"increment", increment.number},
          {"time", increment.time},
          {"gates", json_of(increment.gates)},
          {"energies", json_of(increment.energies)},
          {"extremes", extremes}};
}

}  // namespace

void print_json(const ResultContents& contents, const Inspection& inspection) {
  Json steps = Json::array();
  for (std::size_t i = 0; i < contents.steps.size(); ++i) {
    const ResultStep& step = contents.steps[i];
    steps.push_back({{"number", i + 1},
                     {"name", step.name},
                     {"procedure", step.procedure},
                     {"nlgeom", step.nonlinear_geometry},
                     {"increment", step.increment},
                     {"period", step.period},
                     {"frame_interval", step.frame_interval},
                     {"alpha", step.alpha},
                     {"beta", step.beta},
                     {"gamma", step.gamma},
                     {"frames", inspection.frames_of_step[i]}});
  }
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
  if (inspection.frame)
    result["frame"] = json_of(*inspection.frame, contents.frames[inspection.frame->index]);

  // ASCII alone is safe on any terminal. A byte that is not UTF-8 becomes U+FFFD.
  print("{}\n", result.dump(2, ' ', true, Json::error_handler_t::replace));
}

}  // namespace nacre::cli

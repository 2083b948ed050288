#include <cmath>
#include <limits>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/inspection.hpp"
#include "cli/tables.hpp"

namespace nacre::cli {
namespace {

using result_format::field_names;

/// Of equal values, the first node's is kept.
FieldExtremes find_extremes(const std::vector<Point>& values, const std::vector<Label>& labels) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  FieldExtremes extremes{.magnitude = {-infinity}};
  extremes.min.fill({infinity});
  extremes.max.fill({-infinity});
  for (std::size_t node = 0; node < values.size(); ++node) {
    const Point& value = values[node];
    const double magnitude = std::hypot(value[0], value[1], value[2]);
    if (magnitude > extremes.magnitude.value) extremes.magnitude = {magnitude, labels[node]};
    for (std::size_t i = 0; i < 3; ++i) {
      if (value[i] < extremes.min[i].value) extremes.min[i] = {value[i], labels[node]};
      if (value[i] > extremes.max[i].value) extremes.max[i] = {value[i], labels[node]};
    }
  }
  return extremes;
}

FrameInspection inspect_frame(const ResultFile& file, const std::string& name, std::int64_t number) {
  const ResultContents& contents = file.contents();
  const std::int64_t count = std::ssize(contents.frames);
  if (count == 0) throw InputError(name + " has no frames");
  if (number < -count || number >= count) {
    throw InputError(fmt::format("{} has no frame {}. Its frames are 0 to {}", name, number, count - 1));
  }
  FrameInspection frame{.index = static_cast<std::size_t>(number < 0 ? number + count : number)};
  std::vector<Point> values(contents.node_labels.size());
  for (std::size_t field = 0; field < field_names.size(); ++field) {
    file.read(static_cast<Field>(field), frame.index, values);
    frame.extremes[field] = find_extremes(values, contents.node_labels);
  }
  return frame;
}

void print_energies(std::string_view heading, const Energies& energies) {
  print("\n{}\n", heading);
  const auto row = result_format::energy_row(energies);
  for (std::size_t i = 0; i < row.size(); ++i)
    print("  {:<18}{:.9g}\n", result_format::energy_columns[i], row[i]);
}

void print_summary(const ResultContents& contents, const Inspection& inspection) {
  if (!contents.title.empty()) print_item("Title", "{}", one_line(contents.title));
  print_item("Written by", "nacre {}, format {}", one_line(contents.program_version),
             contents.format_version);
  print_item("Status", "{}",
             contents.complete ? "complete" : "incomplete: the run failed, was stopped or is still going");
  print_item("Policy", "{}", result_format::name_of(contents.policy));
  print_item("Nodes", "{}", contents.node_labels.size());
  print_item("Elements", "{}", contents.element_labels.size());
  print_item("Node sets", "{}", list_of(contents.node_sets));
  print_item("Element sets", "{}", list_of(contents.element_sets));
  for (std::size_t i = 0; i < contents.steps.size(); ++i) {
    print_item(fmt::format("Step {}", i + 1), "{}, {}", describe(contents.steps[i]),
               count_of(inspection.frames_of_step[i], "frame"));
  }
  if (contents.frames.empty()) {
    print_item("Frames", "0");
    return;
  }
  print_item("Frames", "{}, up to time {:.9g}", contents.frames.size(), contents.frames.back().time);
  print_energies("Last energies", contents.frames.back().energies);
  print_gates("Worst gates", inspection.worst_gates, GateRows::with_limits);
}

void print_frame(const ResultContents& contents, const FrameInspection& frame) {
  const Increment& increment = contents.frames[frame.index];
  print("Frame {}: step {}, increment {}, time {:.9g}\n", frame.index, increment.step, increment.number,
        increment.time);
  print_gates("Gates", increment.gates, GateRows::all);
  print_energies("Energies", increment.energies);

  print("\n{:<10}{:>14}{:>10}{:>16}{:>10}\n", "Extremes", "min", "node", "max", "node");
  for (std::size_t field = 0; field < field_names.size(); ++field) {
    const FieldExtremes& extremes = frame.extremes[field];
    print("  {:<32}{:>16.6g} {:>9}\n", fmt::format("|{}|", field_names[field]), extremes.magnitude.value,
          extremes.magnitude.node);
    for (std::size_t i = 0; i < 3; ++i) {
      print("   {:<7}{:>14.6g} {:>9}{:>16.6g} {:>9}\n", fmt::format("{}{}", field_names[field], i + 1),
            extremes.min[i].value, extremes.min[i].node, extremes.max[i].value, extremes.max[i].node);
    }
  }
}

}  // namespace

ExitStatus execute(const InspectArguments& arguments) {
  const ResultFile file(arguments.file);
  const ResultContents& contents = file.contents();

  Inspection inspection;
  inspection.frames_of_step.resize(contents.steps.size());
  for (const Increment& frame : contents.frames) {
    inspection.worst_gates.keep_worst(frame.gates);
    ++inspection.frames_of_step[static_cast<std::size_t>(frame.step - 1)];
  }
  if (arguments.frame) inspection.frame = inspect_frame(file, arguments.file, *arguments.frame);

  if (arguments.json) {
    print_json(contents, inspection);
  } else if (inspection.frame) {
    print_frame(contents, *inspection.frame);
  } else {
    print_summary(contents, inspection);
  }
  return ExitStatus::success;
}

}  // namespace nacre::cli

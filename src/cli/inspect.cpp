#include <cmath>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/inspection.hpp"
#include "cli/tables.hpp"

namespace nacre::cli {
namespace {

/// Of equal values, the first is kept.
FieldExtremes find_extremes(FieldKey key, const std::vector<double>& values,
                            const std::vector<Label>& labels) {
  const FieldView view{values, values.size() / labels.size()};
  FieldExtremes extremes{
      .key = key, .min = std::vector<Extreme>(view.components), .max = std::vector<Extreme>(view.components)};
  for (std::size_t item = 0; item < labels.size(); ++item) {
    const auto keep = [&](double value, double sign, Extreme& extreme) {
      if (extreme.label ? sign * value > sign * extreme.value : !std::isnan(value))
        extreme = {value, labels[item]};
    };
    const std::span<const double> row = view[item];
    if (is_vector(key.field)) keep(std::hypot(row[0], row[1], row[2]), 1, extremes.magnitude);
    for (std::size_t i = 0; i < row.size(); ++i) {
      keep(row[i], -1, extremes.min[i]);
      keep(row[i], 1, extremes.max[i]);
    }
  }
  return extremes;
}

std::vector<StepPeak> peaks_of_run(const ResultContents& contents) {
  std::vector<StepPeak> peaks;
  for (const FieldKey key : field_keys) {
    std::optional<StepPeak> largest;
    for (int step = 1; step <= std::ssize(contents.steps); ++step) {
      for (const FieldPeak& peak : contents.steps[step - 1].peaks) {
        if (peak.key == key && (!largest || std::abs(peak.value) > std::abs(largest->value)))
          largest = {peak, step};
      }
    }
    if (largest) peaks.push_back(*largest);
  }
  return peaks;
}

FrameInspection inspect_frame(const ResultFile& file, const std::string& name, std::int64_t number) {
  const ResultContents& contents = file.contents();
  const std::int64_t count = std::ssize(contents.frames);
  if (count == 0) throw InputError(name + " has no frames");
  if (number < -count || number >= count) {
    throw InputError(fmt::format("{} has no frame {}. Its frames are 0 to {}", name, number, count - 1));
  }
  FrameInspection frame{.index = static_cast<std::size_t>(number < 0 ? number + count : number)};
  for (const FieldKey key : contents.steps[contents.frames[frame.index].step - 1].frame_fields) {
    const std::vector<Label>& labels = labels_at(contents, key.location);
    if (labels.empty()) continue;
    frame.extremes.push_back(
        find_extremes(key, file.read(key, frame.index, 0, static_cast<Index>(labels.size())), labels));
  }
  return frame;
}

void print_energies(std::string_view heading, const Energies& energies) {
  print("\n{}\n", heading);
  const auto row = result_format::energy_row(energies);
  for (std::size_t i = 0; i < row.size(); ++i)
    print("  {:<18}{:.9g}\n", result_format::energy_columns[i], row[i]);
}

void print_peaks(const std::vector<StepPeak>& peaks, int plies) {
  if (peaks.empty()) return;
  print("\n{:<26}{:>14}{:>6}{:>14}  place\n", "Peaks of all increments", "value", "step", "time");
  for (const StepPeak& peak : peaks) {
    print("  {:<6}{:<18}{:>14.6g}{:>6}{:>14.6g}  {} {}\n", name_of(peak.key.field), component_of(peak, plies),
          peak.value, peak.step, peak.time, item_name(peak.key.location), peak.label);
  }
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
    print_frequencies(static_cast<int>(i + 1), contents.steps[i].frequencies_hz);
  }
  if (contents.frames.empty()) {
    print_item("Frames", "0");
    return;
  }
  print_item("Frames", "{}, up to time {:.9g}", contents.frames.size(), contents.frames.back().time);
  print_peaks(inspection.peaks, contents.plies);
  print_energies("Last energies", contents.frames.back().energies);
  print_gates("Worst gates", inspection.worst_gates, GateRows::with_limits);
}

void print_extremes(const FieldExtremes& extremes, int plies) {
  const auto text_of = [](const Extreme& extreme) {
    return fmt::format("{:>16.6g} {:>9}", extreme.value,
                       extreme.label ? std::to_string(*extreme.label) : "-");
  };
  if (is_vector(extremes.key.field))
    print("  {:<44}{}\n", fmt::format("|{}|", name_of(extremes.key.field)), text_of(extremes.magnitude));
  const std::vector<std::string> names = component_names(extremes.key.field, plies);
  for (std::size_t i = 0; i < names.size(); ++i)
    print("   {:<17}{}{}\n", names[i], text_of(extremes.min[i]), text_of(extremes.max[i]));
}

void print_frame(const ResultContents& contents, const FrameInspection& frame) {
  const Increment& increment = contents.frames[frame.index];
  if (increment.frequency_hz) {
    print("Frame {}: step {}, mode {}, {:.9g} Hz\n", frame.index, increment.step, increment.number,
          *increment.frequency_hz);
  } else {
    const bool is_static =
        contents.steps[increment.step - 1].procedure == result_format::name_of(Procedure::statics);
    print("Frame {}: step {}, increment {}, time {:.9g}{}\n", frame.index, increment.step, increment.number,
          increment.time, is_static ? fmt::format(", load factor {:.9g}", increment.load_factor) : "");
    print_gates("Gates", increment.gates, GateRows::all);
    print_energies("Energies", increment.energies);
  }
  std::optional<Location> heading;
  for (const FieldExtremes& extremes : frame.extremes) {
    const Location location = extremes.key.location;
    if (std::exchange(heading, location) != location)
      print("\n{0:<20}{1:>16}{3:>10}{2:>16}{3:>10}\n", "Extremes", "min", "max", item_name(location));
    print_extremes(extremes, contents.plies);
  }
}

}  // namespace

std::string component_of(const FieldPeak& peak, int plies) {
  if (peak.component < 0) return fmt::format("|{}|", name_of(peak.key.field));
  return component_names(peak.key.field, plies)[peak.component];
}

ExitStatus execute(const InspectArguments& arguments) {
  const ResultFile file(arguments.file);
  const ResultContents& contents = file.contents();

  Inspection inspection{.peaks = peaks_of_run(contents)};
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

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/tables.hpp"
#include "results/format.hpp"
#include "results/time_series.hpp"

// fmt writes the shortest text that reads back as the same number.

namespace nacre::cli {
namespace {

bool same_name(std::string_view a, std::string_view b) {
  const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; };
  return std::ranges::equal(a, b, {}, upper, upper);
}

FieldKey find_field(const HistoryArguments& arguments) {
  const Location location = arguments.node_set || arguments.node ? Location::nodes : Location::elements;
  const std::string name = arguments.field.value_or(arguments.sum                 ? "RF"
                                                    : location == Location::nodes ? "U"
                                                                                  : "S");
  const auto found =
      std::ranges::find_if(field_names, [&](std::string_view known) { return same_name(name, known); });
  if (found == field_names.end()) {
    throw InputError(fmt::format("there is no field \"{}\". The fields are {}", one_line(name),
                                 fmt::join(field_names, ", ")));
  }
  const auto field = static_cast<Field>(found - field_names.begin());
  if (arguments.sum && field != Field::reaction_force && field != Field::reaction_moment)
    throw InputError(fmt::format("--sum adds up the reactions RF or RM, not {}", *found));
  if (is_vector(field) && location == Location::elements)
    throw InputError(fmt::format("{} is a field of nodes. Use --nset or --node", *found));
  return {field, location};
}

std::vector<Index> find_items(const ResultContents& contents, Location location,
                              const HistoryArguments& arguments) {
  const bool at_nodes = location == Location::nodes;
  if (const auto& name = at_nodes ? arguments.node_set : arguments.element_set) {
    const std::vector<Set>& sets = at_nodes ? contents.node_sets : contents.element_sets;
    for (const Set& set : sets) {
      if (same_name(set.name, *name)) return set.members;
    }
    throw InputError(fmt::format("{0} has no {1} set \"{2}\". Its {1} sets: {3}", arguments.file,
                                 item_name(location), one_line(*name), list_of(sets)));
  }
  const Label label = (at_nodes ? arguments.node : arguments.element).value();
  const std::vector<Label>& labels = labels_at(contents, location);
  const auto found = std::ranges::find(labels, label);
  if (found == labels.end())
    throw InputError(fmt::format("{} has no {} {}", arguments.file, item_name(location), label));
  return {static_cast<Index>(found - labels.begin())};
}

void report_gaps(const TimeSeries& series, FieldKey key, const std::string& file) {
  const std::string what = fmt::format("{} at those {}", name_of(key.field), name_of(key.location));
  if (series.is_absent()) {
    throw InputError(
        key.field == Field::ply_stress
            ? fmt::format("{} has no {}. It needs a section with plies, and S in the output requests", file,
                          what)
            : fmt::format("{} has no {}. Name it in an output request of the deck", file, what));
  }
  if (!series.missing_steps().empty()) {
    log_notice({Severity::warning,
                fmt::format("{} has no {} in step {}", file, what, fmt::join(series.missing_steps(), ", "))});
  }
}

void print_field(const ResultFile& file, FieldKey key, const HistoryArguments& arguments) {
  const ResultContents& contents = file.contents();
  const std::vector<Index> items = find_items(contents, key.location, arguments);
  const TimeSeries series(file, key, items, arguments.frames);
  report_gaps(series, key, arguments.file);

  const std::vector<std::string> names = component_names(key.field, contents.plies);
  print("step,time,{}{}\n", arguments.sum ? "" : std::string(item_name(key.location)) + ",",
        fmt::format("{}", fmt::join(names, ",")));
  for (const TimeSeries::Entry& entry : series.entries()) {
    const std::vector<double> values = series.read(entry);
    const FieldView view{values, names.size()};
    const auto print_row = [&](const std::string& label, std::span<const double> row) {
      print("{},{},{}{}\n", entry.instant.step, entry.instant.time, label,
            fmt::format("{}", fmt::join(row, ",")));
    };
    if (arguments.sum) {
      Point total{};
      for (std::size_t i = 0; i < values.size(); ++i) total[i % total.size()] += values[i];
      print_row("", total);
      continue;
    }
    for (std::size_t i = 0; i < items.size(); ++i)
      print_row(fmt::format("{},", labels_at(contents, key.location)[items[i]]), view[i]);
  }
}

void print_ledger(const ResultContents& contents, bool frames_only) {
  print("step,time,{}\n", fmt::format("{}", fmt::join(result_format::energy_columns, ",")));
  for (const auto& [instant, energies] : energy_series(contents, frames_only)) {
    print("{},{},{}\n", instant.step, instant.time,
          fmt::format("{}", fmt::join(result_format::energy_row(energies), ",")));
  }
}

}  // namespace

ExitStatus execute(const HistoryArguments& arguments) {
  if (!arguments.node_set && !arguments.node && !arguments.element_set && !arguments.element &&
      !arguments.energy)
    throw InputError(
        "history needs --nset NAME or --node LABEL, --elset NAME or --element LABEL, or --energy");
  const FieldKey key = find_field(arguments);
  const ResultFile file(arguments.file);
  if (!file.contents().complete) {
    log_notice({Severity::warning, arguments.file + " is incomplete: its run has not reached the end"});
  }
  if (arguments.energy) {
    print_ledger(file.contents(), arguments.frames);
  } else {
    print_field(file, key, arguments);
  }
  return ExitStatus::success;
}

}  // namespace nacre::cli

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/tables.hpp"
#include "nacre/results/result_file.hpp"
#include "results/format.hpp"

namespace nacre::cli {
namespace {

using result_format::field_names;

bool same_name(std::string_view a, std::string_view b) {
  const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; };
  return std::ranges::equal(a, b, {}, upper, upper);
}

std::size_t find_field(const std::string& name) {
  for (std::size_t field = 0; field < field_names.size(); ++field) {
    if (same_name(name, field_names[field])) return field;
  }
  throw InputError(fmt::format("there is no field \"{}\". The fields are {}", one_line(name),
                               fmt::join(field_names, ", ")));
}

std::vector<Index> find_nodes(const ResultContents& contents, const HistoryArguments& arguments) {
  if (arguments.node_set) {
    for (const Set& set : contents.node_sets) {
      if (same_name(set.name, *arguments.node_set)) return set.members;
    }
    throw InputError(fmt::format("{} has no node set \"{}\". Its node sets: {}", arguments.file,
                                 one_line(*arguments.node_set), list_of(contents.node_sets)));
  }
  const auto found = std::ranges::find(contents.node_labels, arguments.node.value());
  if (found == contents.node_labels.end()) {
    throw InputError(fmt::format("{} has no node {}", arguments.file, *arguments.node));
  }
  return {static_cast<Index>(found - contents.node_labels.begin())};
}

}  // namespace

ExitStatus execute(const HistoryArguments& arguments) {
  if (!arguments.node_set && !arguments.node) throw InputError("history needs --nset NAME or --node LABEL");
  const std::size_t field = find_field(arguments.field);
  const ResultFile file(arguments.file);
  const ResultContents& contents = file.contents();
  const std::vector<Index> nodes = find_nodes(contents, arguments);
  if (!contents.complete) {
    log_notice({Severity::warning, arguments.file + " is incomplete: its run has not reached the end"});
  }

  print("step,time,node,{0}1,{0}2,{0}3\n", field_names[field]);
  if (nodes.empty()) return ExitStatus::success;
  const auto [first, last] = std::ranges::minmax(nodes);
  std::vector<Point> values(static_cast<std::size_t>(last - first) + 1);
  for (std::size_t k = 0; k < contents.frames.size(); ++k) {
    file.read(static_cast<Field>(field), k, values, first);
    const Increment& frame = contents.frames[k];
    for (const Index node : nodes) {
      // fmt's default is the shortest text that reads back as the same number.
      const Point& value = values[static_cast<std::size_t>(node - first)];
      print("{},{},{},{},{},{}\n", frame.step, frame.time,
            contents.node_labels[static_cast<std::size_t>(node)], value[0], value[1], value[2]);
    }
  }
  return ExitStatus::success;
}

}  // namespace nacre::cli

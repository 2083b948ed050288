#include "results/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "results/format.hpp"
#include "results/hdf5_read.hpp"

// Objects that earlier files of the same format lack are looked for before they are read.

namespace nacre {
namespace {

using hdf5::Dataset;
using hdf5::Failure;
using hdf5::Handle;
using hdf5::has_object;
using hdf5::open_group;
using hdf5::read_attribute;
using hdf5::read_text_attribute;

Policy read_policy(hid_t root) {
  const std::string name = read_text_attribute(root, "policy");
  for (const Policy policy : {Policy::standard, Policy::strict}) {
    if (name == result_format::name_of(policy)) return policy;
  }
  throw Failure("the policy is unknown");
}

std::vector<Set> read_sets(hid_t root, const std::string& path, std::int64_t item_count) {
  const std::vector<std::string> names = Dataset(root, path + "/name").read_texts();
  const auto offsets = Dataset(root, path + "/offsets").read<std::int64_t>({names.size() + 1});
  const auto members = Dataset(root, path + "/members").read_list<std::int64_t>();
  const auto is_item = [&](std::int64_t member) { return member >= 0 && member < item_count; };
  if (offsets.front() != 0 || offsets.back() != std::ssize(members) || !std::ranges::is_sorted(offsets) ||
      !std::ranges::all_of(members, is_item)) {
    throw Failure(path + " has an index out of range");
  }
  std::vector<Set> sets;
  for (std::size_t i = 0; i < names.size(); ++i) {
    sets.push_back(
        {.name = names[i], .members = {members.begin() + offsets[i], members.begin() + offsets[i + 1]}});
  }
  return sets;
}

/// The committed rows of a table whose columns are found by name, since releases may add some.
class Columns {
 public:
  Columns(const Dataset& dataset, hsize_t rows)
      : columns_(hdf5::read_texts_attribute(dataset, "columns")),
        values_(dataset.read<double>({rows, columns_.size()})) {}

  /// Leaves `value` alone if there is no such column.
  void get(std::size_t row, std::string_view column, double& value) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
    if (index < columns_.size()) value = values_[row * columns_.size() + index];
  }

 private:
  std::vector<std::string> columns_;
  std::vector<double> values_;
};

Energies energies_in(const Columns& table, std::size_t row) {
  Energies found;
  table.get(row, "kinetic", found.kinetic);
  table.get(row, "strain", found.strain);
  table.get(row, "drill", found.drill);
  table.get(row, "damping", found.damping);
  table.get(row, "external_work", found.external_work);
  return found;
}

std::vector<FieldPeak> read_peaks(const Dataset& dataset, const ResultContents& contents) {
  const std::vector<std::string> names = hdf5::read_texts_attribute(dataset, "rows");
  const Columns table(dataset, names.size());
  std::vector<FieldPeak> peaks;
  for (const FieldKey key : field_keys) {
    const auto row = static_cast<std::size_t>(std::ranges::find(names, name_of(key)) - names.begin());
    if (row == names.size()) continue;
    FieldPeak peak{.key = key, .value = result_format::no_value};
    double item = -1, component = -1;
    table.get(row, "value", peak.value);
    table.get(row, "time", peak.time);
    table.get(row, "index", item);
    table.get(row, "component", component);
    if (std::isnan(peak.value)) continue;
    const std::vector<Label>& labels = labels_at(contents, key.location);
    const auto components = static_cast<double>(component_names(key.field, contents.plies).size());
    if (!(item >= 0 && item < static_cast<double>(labels.size()) && component >= -1 &&
          component < components))
      throw Failure("a peak has an index out of range");
    peak.label = labels[static_cast<std::size_t>(item)];
    peak.component = static_cast<int>(component);
    peaks.push_back(peak);
  }
  return peaks;
}

ResultStep read_step(hid_t group, const ResultContents& contents) {
  const auto is_set = [&](const char* name) {
    return hdf5::has_attribute(group, name) && read_attribute<std::int64_t>(group, name) != 0;
  };
  ResultStep step{.name = read_text_attribute(group, "name"),
                  .procedure = read_text_attribute(group, "procedure"),
                  .nonlinear_geometry = is_set("nlgeom"),
                  .increment = read_attribute<double>(group, "increment"),
                  .period = read_attribute<double>(group, "period"),
                  .frame_interval = read_attribute<std::int64_t>(group, "frame_interval"),
                  .alpha = read_attribute<double>(group, "alpha"),
                  .beta = read_attribute<double>(group, "beta"),
                  .gamma = read_attribute<double>(group, "gamma"),
                  .automatic = is_set("automatic"),
                  .backward_euler = is_set("backward_euler"),
                  .frame_fields{field_keys.begin(), field_keys.begin() + nodal_field_count}};
  if (has_object(group, "frame_fields")) {
    const std::vector<std::string> names = Dataset(group, "frame_fields").read_texts();
    step.frame_fields = keys_where([&](FieldKey key) { return std::ranges::count(names, name_of(key)) > 0; });
  }
  if (has_object(group, "peaks")) step.peaks = read_peaks(Dataset(group, "peaks"), contents);
  return step;
}

/// Read before the datasets that grow, so that in a live file they have at least these rows.
hsize_t read_counter(hid_t root, const std::string& group, const char* name) {
  const auto count = read_attribute<std::int64_t>(open_group(root, group), name);
  if (count < 0) throw Failure(std::string(name) + " is negative");
  return static_cast<hsize_t>(count);
}

std::vector<Instant> read_instants(hid_t root, const std::string& group, hsize_t count,
                                   const ResultContents& contents) {
  const auto time_list = Dataset(root, group + "/time").read<double>({count});
  const auto step_list = Dataset(root, group + "/step").read<std::int64_t>({count});
  const auto numbers = Dataset(root, group + "/increment").read<std::int64_t>({count});
  std::vector<Instant> instants;
  for (std::size_t k = 0; k < count; ++k) {
    if (step_list[k] < 1 || step_list[k] > std::ssize(contents.steps))
      throw Failure(group + "/step names a step that the file lacks");
    instants.push_back({static_cast<int>(step_list[k]), numbers[k], time_list[k]});
  }
  return instants;
}

void read_frames(hid_t root, ResultContents& contents) {
  const hsize_t count = read_counter(root, "/VTKHDF/Steps", "NSteps");
  const std::vector<Instant> instants = read_instants(root, "/frames", count, contents);
  const auto factors = Dataset(root, "/frames/load_factor").read<double>({count});
  const auto hertz = has_object(root, "/frames/frequency_hz")
                         ? Dataset(root, "/frames/frequency_hz").read<double>({count})
                         : std::vector(count, result_format::no_value);
  const Columns energy_table(Dataset(root, "/frames/energy"), count);
  const Columns gate_table(Dataset(root, "/frames/gates"), count);

  double step_start = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const auto [step, number, time] = instants[k];
    if (k == 0 || step != instants[k - 1].step) step_start = time;
    Increment frame{step, number, time, {}, energies_in(energy_table, k), time - step_start, factors[k]};
    for (const GateRule& rule : gate_rules()) gate_table.get(k, rule.id, frame.gates[rule.gate]);
    if (!std::isnan(hertz[k])) {
      frame.frequency_hz = hertz[k];
      contents.steps[step - 1].frequencies_hz.push_back(hertz[k]);
    }
    contents.frames.push_back(frame);
  }
}

History read_history(hid_t root, const std::string& group, const ResultContents& contents) {
  History history{.samples = read_instants(root, group, read_counter(root, group, "count"), contents)};
  for (const Location location : {Location::nodes, Location::elements}) {
    const std::string path = fmt::format("{}/{}/members", group, name_of(location));
    for (const std::int64_t member : Dataset(root, path).read_list<std::int64_t>()) {
      if (member < 0 || member >= std::ssize(labels_at(contents, location)))
        throw Failure(path + " has an index out of range");
      members_at(history, location).push_back(static_cast<Index>(member));
    }
  }
  history.fields = keys_where([&](FieldKey key) { return has_object(root, group + "/" + name_of(key)); });
  return history;
}

void read_histories(hid_t root, ResultContents& contents) {
  const hsize_t count = read_counter(root, "/history", "count");
  const std::vector<Instant> instants = read_instants(root, "/history", count, contents);
  const Columns table(Dataset(root, "/history/energy"), count);
  for (std::size_t k = 0; k < count; ++k)
    contents.energy_history.push_back({instants[k], energies_in(table, k)});
  for (int number = 1; has_object(root, fmt::format("/history/{}", number)); ++number)
    contents.histories.push_back(read_history(root, fmt::format("/history/{}", number), contents));
}

int read_most_plies(hid_t model) {
  constexpr std::int64_t beyond_reason = 1'000'000;
  const auto plies =
      hdf5::has_attribute(model, "most_plies") ? read_attribute<std::int64_t>(model, "most_plies") : 0;
  if (plies < 0 || plies > beyond_reason) throw Failure("most_plies is out of range");
  return static_cast<int>(plies);
}

}  // namespace

ResultContents read_contents(hid_t root) {
  ResultContents contents;
  contents.format_version = read_attribute<std::int64_t>(root, "format_version");
  contents.program_version = read_text_attribute(root, "program_version");
  contents.policy = read_policy(root);
  contents.complete = read_attribute<std::int64_t>(root, "complete") != 0;

  const Handle model = open_group(root, "model");
  contents.title = read_text_attribute(model, "title");
  contents.plies = read_most_plies(model);
  contents.node_labels = Dataset(root, "/model/node_labels").read_list<Label>();
  contents.element_labels = Dataset(root, "/model/element_labels").read_list<Label>();
  contents.node_sets = read_sets(root, "/model/node_sets", std::ssize(contents.node_labels));
  contents.element_sets = read_sets(root, "/model/element_sets", std::ssize(contents.element_labels));
  for (int number = 1; has_object(root, fmt::format("/steps/{}", number)); ++number)
    contents.steps.push_back(read_step(open_group(root, fmt::format("/steps/{}", number)), contents));
  read_frames(root, contents);
  if (has_object(root, "history")) read_histories(root, contents);
  return contents;
}

}  // namespace nacre

#include "results/frame_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "results/format.hpp"
#include "results/growth.hpp"

namespace nacre {
namespace {

using hdf5::create_group;
using hdf5::Handle;
using hdf5::write_attribute;
using result_format::no_value;

enum FrameTable : std::uint8_t {
  times,
  steps,
  increments,
  kinds,
  load_factors,
  frequencies,
  energies,
  gates,
  zeros,
  ones,
  point_offsets,
  cell_offsets,
  vtk_times,
};

double planned_frames(const Model& model) {
  double frames = 0;
  for (const Step& step : model.steps) {
    const double all = planned_states(step, step.frame_time_interval ? 1 : step.frame_interval);
    frames += step.frame_time_interval ? std::min(all, 2 + step.period / *step.frame_time_interval) : all;
  }
  return frames;
}

void describe_gates(hid_t table) {
  std::vector<std::string_view> ids;
  std::vector<std::string_view> bounds;
  std::vector<double> limits;
  for (const GateRule& rule : gate_rules()) {
    ids.push_back(rule.id);
    bounds.push_back(result_format::name_of(rule.bound));
    limits.push_back(rule.bound == Bound::recorded_only ? no_value : rule.limit);
  }
  write_attribute(table, "columns", ids);
  write_attribute(table, "bounds", bounds);
  write_attribute(table, "limits", limits);
}

}  // namespace

FrameLayout::FrameLayout(hid_t file, const Model& model)
    : nodes_(std::ssize(model.nodes)),
      elements_(std::ssize(model.elements)),
      last_vtk_time_(-std::numeric_limits<double>::infinity()),
      missing_(3 * model.nodes.size(), no_value) {
  for (const Step& step : model.steps) procedures_.push_back(step.procedure);
  const double frames = planned_frames(model);
  add_fields(file, model, frames);

  const hid_t real = hdf5::type_of<double>();
  const hid_t integer = hdf5::type_of<std::int64_t>();
  const Handle group = create_group(file, "frames");
  const auto add = [&](const char* name, hid_t type, hsize_t columns = 0) {
    return tables_.emplace_back(planned_series(group, name, type, {1, columns}, frames)).dataset();
  };
  add("time", real);
  add("step", integer);
  add("increment", integer);
  add("kind", integer);
  add("load_factor", real);
  add("frequency_hz", real);
  write_attribute(add("energy", real, result_format::energy_columns.size()), "columns",
                  result_format::energy_columns);
  describe_gates(add("gates", real, gate_rules().size()));
  add_vtk_steps(file, frames);
  for (StoredField& field : fields_) field.series.grow_by_chunks();
  for (const FrameTable table : {zeros, ones, point_offsets, cell_offsets}) tables_[table].grow_by_chunks();
}

void FrameLayout::add_fields(hid_t file, const Model& model, double frames) {
  FieldKeys keys;
  for (const Step& step : model.steps) keys = joined(keys, frame_fields(model, step));
  // The fields start their chunks in the same frames, so that the file seldom has to grow.
  const hsize_t shared = blocks_per_chunk(sizeof(Point) * model.nodes.size(), frames);
  for (const FieldKey key : keys) {
    const std::vector<std::string> columns = component_names(key.field, most_plies(model));
    const hdf5::Shape block{static_cast<hsize_t>(key.location == Location::nodes ? nodes_ : elements_),
                            columns.size()};
    // Section fields follow from the motion, so rounding them loses nothing that a solve could need.
    const hid_t type = is_vector(key.field) ? H5T_NATIVE_DOUBLE : H5T_NATIVE_FLOAT;
    const hsize_t per_chunk =
        key.field == Field::ply_stress ? blocks_per_chunk(sizeof(float) * block.size(), frames) : shared;
    fields_.push_back({key, {file, result_format::frames_path(key).c_str(), type, block, per_chunk}});
    write_attribute(fields_.back().series.dataset(), "columns", columns);
    if (!is_vector(key.field)) rounded_.resize(std::max<std::size_t>(rounded_.size(), block.size()));
  }
}

void FrameLayout::add_vtk_steps(hid_t file, double frames) {
  const Handle group = create_group(file, "VTKHDF/Steps");
  const auto add = [&](const char* name, hid_t type = hdf5::type_of<std::int64_t>()) {
    return tables_.emplace_back(planned_series(group, name, type, {1}, frames)).dataset();
  };
  counter_ = write_attribute(group, "NSteps", frames_);
  const hid_t no_offsets = add("PartOffsets");
  for (const char* name : {"PointOffsets", "CellOffsets", "ConnectivityIdOffsets"}) {
    hdf5::link(no_offsets, group, name);
  }
  add("NumberOfParts");
  for (const Location location : {Location::nodes, Location::elements}) {
    const bool at_nodes = location == Location::nodes;
    const hid_t first_rows = add(at_nodes ? "FirstNodeRows" : "FirstElementRows");
    const Handle offsets = create_group(group, at_nodes ? "PointDataOffsets" : "CellDataOffsets");
    hdf5::link(no_offsets, offsets, at_nodes ? "NodeLabel" : "ElementLabel");
    for (const StoredField& field : fields_) {
      if (field.key.location != location) continue;
      hdf5::link(first_rows, offsets, std::string(name_of(field.key.field)).c_str());
    }
  }
  add("Values", hdf5::type_of<double>());
}

bool FrameLayout::fits(const Frame& frame) const {
  return std::ranges::all_of(fields_, [&](const StoredField& field) {
    const std::size_t size = frame.at(field.key.location, field.key.field).values.size();
    return size == 0 || size == field.series.block().size();
  });
}

std::uint64_t FrameLayout::bytes_of_next_chunks() const {
  std::uint64_t bytes = 0;
  for (const StoredField& field : fields_) bytes += field.series.bytes_of_next_chunks();
  for (const hdf5::Series& series : tables_) bytes += series.bytes_of_next_chunks();
  return bytes;
}

void FrameLayout::append_field(StoredField& field, std::span<const double> values) {
  if (is_vector(field.key.field)) {
    field.series.append(values.empty() ? missing_.data() : values.data());
    return;
  }
  float* rounded = rounded_.data();
  if (values.empty()) std::fill_n(rounded, field.series.block().size(), static_cast<float>(no_value));
#pragma omp simd
  for (std::size_t i = 0; i < values.size(); ++i) rounded[i] = static_cast<float>(values[i]);
  field.series.append(rounded);
}

void FrameLayout::append(const Frame& frame) {
  for (StoredField& field : fields_)
    append_field(field, frame.at(field.key.location, field.key.field).values);

  const Increment& increment = frame.increment;
  const auto append_real = [&](FrameTable table, double value) { tables_[table].append(&value); };
  const auto append_integer = [&](FrameTable table, std::int64_t value) { tables_[table].append(&value); };
  append_real(times, increment.time);
  append_integer(steps, increment.step);
  append_integer(increments, increment.number);
  append_integer(kinds, static_cast<std::int64_t>(procedures_.at(increment.step - 1)));
  append_real(load_factors, increment.load_factor);
  append_real(frequencies, increment.frequency_hz.value_or(no_value));
  tables_[energies].append(result_format::energy_row(increment.energies).data());
  std::array<double, sizeof(GateValues) / sizeof(double)> gate_row{};
  std::ranges::transform(gate_rules(), gate_row.begin(),
                         [&](const GateRule& rule) { return increment.gates[rule.gate]; });
  tables_[gates].append(gate_row.data());
  append_integer(zeros, 0);
  append_integer(ones, 1);
  append_integer(point_offsets, frames_ * nodes_);
  append_integer(cell_offsets, frames_ * elements_);
}

void FrameLayout::trim() {
  for (StoredField& field : fields_) field.series.trim();
  for (hdf5::Series& series : tables_) series.trim();
}

void FrameLayout::count() {
  ++frames_;
  hdf5::check(H5Awrite(counter_, hdf5::type_of<std::int64_t>(), &frames_));
}

void FrameLayout::append_vtk_time(const Increment& increment) {
  // A step starts at the time at which the last one ended, and a mode adds none, but VTK needs increasing
  // values. Where no time follows, modes can be a whole unit apart, which a viewer's slider can tell apart.
  const bool only_modes_follow = std::all_of(procedures_.begin() + increment.step - 1, procedures_.end(),
                                             [](Procedure later) { return later == Procedure::frequency; });
  const double wanted = only_modes_follow ? std::max(last_vtk_time_, increment.time) + 1 : increment.time;
  last_vtk_time_ = std::max(wanted, std::nextafter(last_vtk_time_, std::numeric_limits<double>::max()));
  tables_[vtk_times].append(&last_vtk_time_);
}

}  // namespace nacre

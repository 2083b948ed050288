#include "results/frame_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "results/format.hpp"

namespace nacre {
namespace {

using hdf5::create_group;
using hdf5::Handle;
using hdf5::write_attribute;
using result_format::field_names;

enum Table : std::uint8_t {
  times = field_names.size(),
  steps,
  increments,
  kinds,
  load_factors,
  energies,
  gates,
  zeros,
  ones,
  point_offsets,
  vtk_times,
};

double planned_frames(const Model& model) {
  double frames = 0;
  for (const Step& step : model.steps) {
    frames +=
        1 + std::ceil(static_cast<double>(step.increment_count()) / static_cast<double>(step.frame_interval));
  }
  return std::max(frames, 1.0);
}

/// Small frames share a chunk, which spares a page of padding and an index entry for each.
hsize_t frames_per_chunk(double frame_bytes, double frames) {
  constexpr double wanted_bytes = 256 << 10;
  constexpr double most_bytes = 1 << 30;  // HDF5 allows under 4 GiB
  constexpr double most_chunks = 8000;    // past 8180, an index block exceeds a page and a kill can tear it
  const double chunks = std::min(std::ceil(frames * frame_bytes / wanted_bytes), most_chunks);
  return static_cast<hsize_t>(std::max(1.0, std::min(std::ceil(frames / chunks), most_bytes / frame_bytes)));
}

void describe_gates(hid_t table) {
  std::vector<std::string_view> ids;
  std::vector<std::string_view> bounds;
  std::vector<double> limits;
  for (const GateRule& rule : gate_rules()) {
    ids.push_back(rule.id);
    bounds.push_back(result_format::name_of(rule.bound));
    limits.push_back(rule.bound == Bound::recorded_only ? std::numeric_limits<double>::quiet_NaN()
                                                        : rule.limit);
  }
  write_attribute(table, "columns", ids);
  write_attribute(table, "bounds", bounds);
  write_attribute(table, "limits", limits);
}

}  // namespace

FrameLayout::FrameLayout(hid_t file, const Model& model)
    : nodes_(std::ssize(model.nodes)), last_vtk_time_(-std::numeric_limits<double>::infinity()) {
  const hid_t real = hdf5::type_of<double>();
  const hid_t integer = hdf5::type_of<std::int64_t>();
  const auto add = [&, frames = planned_frames(model)](hid_t group, const char* name, hid_t type,
                                                       hdf5::Shape frame) {
    const auto frame_bytes = static_cast<double>(8 * frame.size());
    return series_.emplace_back(group, name, type, frame, frames_per_chunk(frame_bytes, frames)).dataset();
  };

  const Handle point_data(H5Gopen2(file, "VTKHDF/PointData", H5P_DEFAULT));
  for (const char* name : field_names) add(point_data, name, real, {model.nodes.size(), 3});

  const Handle frames = create_group(file, "frames");
  add(frames, "time", real, {1});
  add(frames, "step", integer, {1});
  add(frames, "increment", integer, {1});
  add(frames, "kind", integer, {1});
  add(frames, "load_factor", real, {1});
  write_attribute(add(frames, "energy", real, {1, result_format::energy_columns.size()}), "columns",
                  result_format::energy_columns);
  describe_gates(add(frames, "gates", real, {1, gate_rules().size()}));

  const Handle vtk_steps = create_group(file, "VTKHDF/Steps");
  counter_ = write_attribute(vtk_steps, "NSteps", frames_);
  const hid_t no_offsets = add(vtk_steps, "PartOffsets", integer, {1});
  for (const char* name : {"PointOffsets", "CellOffsets", "ConnectivityIdOffsets"}) {
    hdf5::link(no_offsets, vtk_steps, name);
  }
  add(vtk_steps, "NumberOfParts", integer, {1});
  const Handle offsets = create_group(vtk_steps, "PointDataOffsets");
  const hid_t first_rows = add(offsets, field_names[0], integer, {1});
  for (const char* name : std::span(field_names).subspan(1)) hdf5::link(first_rows, offsets, name);
  hdf5::link(no_offsets, offsets, "NodeLabel");
  hdf5::link(no_offsets, create_group(vtk_steps, "CellDataOffsets"), "ElementLabel");
  add(vtk_steps, "Values", real, {1});
}

std::uint64_t FrameLayout::bytes_of_next_chunks() const {
  std::uint64_t bytes = 0;
  for (const hdf5::Series& series : series_) bytes += series.bytes_of_next_chunk();
  return bytes;
}

void FrameLayout::append(const Frame& frame) {
  for (std::size_t field = 0; field < field_names.size(); ++field) {
    series_[field].append(frame.fields[field].data());
  }

  const Increment& increment = frame.increment;
  const auto append_real = [&](Table table, double value) { series_[table].append(&value); };
  const auto append_integer = [&](Table table, std::int64_t value) { series_[table].append(&value); };
  append_real(times, increment.time);
  append_integer(steps, increment.step);
  append_integer(increments, increment.number);
  append_integer(kinds, result_format::dynamic_frame);
  append_real(load_factors, 1);
  series_[energies].append(result_format::energy_row(increment.energies).data());
  std::array<double, sizeof(GateValues) / sizeof(double)> gate_row{};
  std::ranges::transform(gate_rules(), gate_row.begin(),
                         [&](const GateRule& rule) { return increment.gates[rule.gate]; });
  series_[gates].append(gate_row.data());
  append_integer(zeros, 0);
  append_integer(ones, 1);
  append_integer(point_offsets, frames_ * nodes_);
}

void FrameLayout::count_frame() {
  ++frames_;
  hdf5::check(H5Awrite(counter_, hdf5::type_of<std::int64_t>(), &frames_));
}

void FrameLayout::append_vtk_time(double time) {
  // A step starts at the time at which the last one ended, but VTK needs increasing values.
  last_vtk_time_ =
      time > last_vtk_time_ ? time : std::nextafter(last_vtk_time_, std::numeric_limits<double>::max());
  series_[vtk_times].append(&last_vtk_time_);
}

}  // namespace nacre

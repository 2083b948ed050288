#include "results/history_layout.hpp"

#include <algorithm>

#include "results/format.hpp"
#include "results/growth.hpp"

namespace nacre {

/// A batch is a fraction of a second of solving. No clock decides, so that equal runs give equal files.
HistoryLayout::HistoryLayout(hid_t file, const Model& model)
    : batch_size_(std::clamp<std::size_t>(50'000 / (model.elements.size() + 1), 1, 256)), groups_(1) {
  plan(model);
  const hdf5::Handle history = hdf5::create_group(file, "history");
  create(history, model, groups_.front());
  for (std::size_t i = 1; i < groups_.size(); ++i)
    create(hdf5::create_group(history, std::to_string(i).c_str()), model, groups_[i]);
}

void HistoryLayout::plan(const Model& model) {
  for (const Step& step : model.steps) {
    std::vector<Order>& orders = orders_.emplace_back();
    if (step.procedure == Procedure::frequency) continue;
    if (step.history.empty()) orders.push_back({0, 1});
    for (const HistoryRequest& request : step.history) {
      orders.push_back({0, request.interval});
      const FieldKeys keys = history_fields(model, request);
      if (keys.empty()) continue;
      const auto same = std::ranges::find_if(groups_, [&](const Group& group) {
        return group.keys == keys && group.nodes == request.nodes && group.elements == request.elements;
      });
      orders.push_back({static_cast<std::size_t>(same - groups_.begin()), request.interval});
      if (same == groups_.end()) groups_.push_back({request.nodes, request.elements, keys});
    }
    for (const Order& order : orders)
      groups_[order.group].planned_samples += planned_states(step, order.interval);
  }
}

void HistoryLayout::create(hid_t parent, const Model& model, Group& group) const {
  const auto add = [&]<class T>(std::vector<Column<T>>& columns, const std::string& name, hdf5::Shape block) {
    columns.push_back({planned_series(parent, name, hdf5::type_of<T>(), block, group.planned_samples)});
    columns.back().batch.reserve(batch_size_ * block.size());
    return columns.back().series.dataset();
  };
  group.counter = hdf5::write_attribute(parent, "count", group.committed);
  add(group.reals, "time", {1});
  add(group.integers, "step", {1});
  add(group.integers, "increment", {1});
  if (group.keys.empty()) {
    hdf5::write_attribute(add(group.reals, "energy", {1, result_format::energy_columns.size()}), "columns",
                          result_format::energy_columns);
    return;
  }
  for (const Location location : {Location::nodes, Location::elements}) {
    const std::vector<Index>& members = members_at(group, location);
    hdf5::write_dataset(hdf5::create_group(parent, std::string(name_of(location)).c_str()), "members",
                        std::vector<std::int64_t>(members.begin(), members.end()));
  }
  for (const FieldKey key : group.keys) {
    const std::vector<std::string> columns = component_names(key.field, most_plies(model));
    const std::size_t rows = members_at(group, key.location).size();
    hdf5::write_attribute(add(group.reals, name_of(key), {rows, columns.size()}), "columns", columns);
  }
}

bool HistoryLayout::Group::start_sample(const Increment& increment) {
  std::vector<std::int64_t>& step_batch = integers[0].batch;
  std::vector<std::int64_t>& number_batch = integers[1].batch;
  if (waiting() > 0 && step_batch.back() == increment.step && number_batch.back() == increment.number)
    return false;
  reals[0].batch.push_back(increment.time);
  step_batch.push_back(increment.step);
  number_batch.push_back(increment.number);
  return true;
}

void HistoryLayout::sample(const Frame& state, bool ends_step) {
  const auto keep = [](std::span<const double> row, Column<double>& column) {
    column.batch.insert(column.batch.end(), row.begin(), row.end());
  };
  ++increments_;
  for (const Order& order : orders_.at(state.increment.step - 1)) {
    Group& group = groups_[order.group];
    const bool is_due = ends_step || state.increment.number % order.interval == 0;
    if (!is_due || !group.start_sample(state.increment)) continue;
    if (group.keys.empty()) keep(result_format::energy_row(state.increment.energies), group.reals[1]);
    for (std::size_t i = 0; i < group.keys.size(); ++i) {
      const auto [field, location] = group.keys[i];
      const FieldView view = state.at(location, field);
      for (const Index item : members_at(group, location)) keep(view[item], group.reals[i + 1]);
    }
  }
}

std::uint64_t HistoryLayout::bytes_of_next_chunks() const {
  std::uint64_t bytes = 0;
  for (const Group& group : groups_) {
    for (const auto& column : group.reals) bytes += column.series.bytes_of_next_chunks(group.waiting());
    for (const auto& column : group.integers) bytes += column.series.bytes_of_next_chunks(group.waiting());
  }
  return bytes;
}

void HistoryLayout::append() {
  for (Group& group : groups_) {
    if (group.waiting() == 0) continue;
    for (auto& column : group.reals) column.series.append(column.batch.data(), group.waiting());
    for (auto& column : group.integers) column.series.append(column.batch.data(), group.waiting());
  }
}

void HistoryLayout::count() {
  for (Group& group : groups_) {
    if (group.waiting() == 0) continue;
    group.committed += static_cast<std::int64_t>(group.waiting());
    hdf5::check(H5Awrite(group.counter, hdf5::type_of<std::int64_t>(), &group.committed));
    for (auto& column : group.reals) column.batch.clear();
    for (auto& column : group.integers) column.batch.clear();
  }
  increments_ = 0;
}

}  // namespace nacre

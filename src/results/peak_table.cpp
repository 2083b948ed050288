#include "results/peak_table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "results/format.hpp"
#include "results/hdf5_write.hpp"

namespace nacre {
namespace {

using TwoSizes = double __attribute__((vector_size(16)));

/// Raises `largest` to the largest size, and gives the first place that has it. Passes over NaN.
/// `size_at` gives the sizes at two places.
template <class SizeAt>
std::optional<std::size_t> find_larger(std::size_t count, const SizeAt& size_at, double& largest) {
  // Most blocks hold nothing larger, and a test without branches says so quickly.
  constexpr std::size_t block = 16;
  std::optional<std::size_t> place;
  for (std::size_t first = 0; first < count; first += block) {
    if (first + block <= count) {
      auto is_larger = TwoSizes{} > largest;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < block; i += 2) is_larger |= size_at(first + i, first + i + 1) > largest;
      if ((is_larger[0] | is_larger[1]) == 0) continue;
    }
    for (std::size_t i = first; i < std::min(first + block, count); ++i) {
      const double size = size_at(i, i)[0];
      if (!(size > largest)) continue;
      largest = size;
      place = i;
    }
  }
  return place;
}

}  // namespace

PeakTable::PeakTable(hid_t file, const Model& model) {
  clear();
  std::vector<std::string> names;
  for (const FieldKey key : field_keys) names.push_back(name_of(key));
  for (std::size_t step = 1; step <= model.steps.size(); ++step) {
    const hid_t table = tables_.emplace_back(
        hdf5::write_dataset(file, fmt::format("steps/{}/peaks", step).c_str(), hdf5::type_of<double>(),
                            {rows_.size(), result_format::peak_columns.size()}, rows_.data()));
    hdf5::write_attribute(table, "rows", names);
    hdf5::write_attribute(table, "columns", result_format::peak_columns);
  }
}

void PeakTable::clear() {
  using result_format::no_value;
  rows_.fill({no_value, no_value, no_value, no_value});
  sizes_.fill(-1);
}

void PeakTable::track(const Frame& state) {
  if (std::exchange(step_, state.increment.step) != state.increment.step) clear();
  const double time = state.increment.time;
  for (std::size_t k = 0; k < field_keys.size(); ++k) {
    const FieldView view = state.at(field_keys[k].location, field_keys[k].field);
    const double* values = view.values.data();
    if (is_vector(field_keys[k].field)) {
      const auto square = [values](std::size_t a, std::size_t b) {
        const auto along = [&](std::size_t axis) {
          return TwoSizes{values[3 * a + axis], values[3 * b + axis]};
        };
        return along(0) * along(0) + along(1) * along(1) + along(2) * along(2);
      };
      const auto node = find_larger(view.values.size() / 3, square, sizes_[k]);
      if (!node) continue;
      rows_[k] = {std::sqrt(sizes_[k]), time, static_cast<double>(*node), -1};
    } else {
      const auto size = [values](std::size_t a, std::size_t b) {
        return TwoSizes{std::abs(values[a]), std::abs(values[b])};
      };
      const auto place = find_larger(view.values.size(), size, sizes_[k]);
      if (!place) continue;
      const std::size_t item = *place / view.components;
      rows_[k] = {values[*place], time, static_cast<double>(item),
                  static_cast<double>(*place % view.components)};
    }
    is_written_ = false;
  }
}

void PeakTable::write() {
  if (std::exchange(is_written_, true)) return;
  hdf5::check(
      H5Dwrite(tables_.at(step_ - 1), hdf5::type_of<double>(), H5S_ALL, H5S_ALL, H5P_DEFAULT, rows_.data()));
}

}  // namespace nacre

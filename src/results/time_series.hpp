#pragma once

#include <optional>
#include <vector>

#include "results/fields.hpp"

namespace nacre {

/// A field against time, at some nodes or elements of a result file. In each step it takes the densest
/// history that has them all, and then the frames past that history's last sample.
class TimeSeries {
 public:
  struct Entry {
    Instant instant;
    std::optional<std::size_t> history;  ///< else it is a frame
    std::size_t row;
  };

  /// The file must outlive it.
  TimeSeries(const ResultFile& file, FieldKey key, std::vector<Index> items, bool frames_only);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// A row for each item.
  [[nodiscard]] std::vector<double> read(const Entry& entry) const;

  /// The static and dynamic steps that have run, and kept the field in neither form.
  [[nodiscard]] const std::vector<int>& missing_steps() const { return missing_steps_; }
  /// Whether no step keeps it.
  [[nodiscard]] bool is_absent() const { return is_absent_; }

 private:
  void add_samples(int step);

  const ResultFile& file_;
  FieldKey key_;
  std::vector<Index> items_;
  std::vector<std::optional<std::vector<Index>>> rows_;  ///< of the items, in each history that has them all
  std::vector<Entry> entries_;
  std::vector<int> missing_steps_;
  bool is_absent_ = true;
};

/// The history's energies, and then those of the frames past its last sample. Modes have none.
[[nodiscard]] std::vector<EnergySample> energy_series(const ResultContents& contents, bool frames_only);

}  // namespace nacre

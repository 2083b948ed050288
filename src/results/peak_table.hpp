#pragma once

#include <array>
#include <vector>

#include "results/fields.hpp"
#include "results/hdf5.hpp"

namespace nacre {

/// Tracks each field's peak through a step, and keeps it in /steps/N/peaks. That table lies within one page
/// of the file and is overwritten by one system call, so a kill leaves the old one or the new.
class PeakTable {
 public:
  PeakTable(hid_t file, const Model& model);

  /// Makes no call of HDF5. A step's peaks have to be written before the next step is tracked.
  void track(const Frame& state);
  void write();

 private:
  /// As `result_format::peak_columns`.
  struct Row {
    double value, time, item, component;
  };

  void clear();

  std::vector<hdf5::Handle> tables_;  ///< of each step
  int step_ = 0;
  bool is_written_ = true;
  std::array<Row, field_keys.size()> rows_{};
  std::array<double, field_keys.size()> sizes_{};  ///< a vector's is its square
};

}  // namespace nacre

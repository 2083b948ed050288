#pragma once

#include <cstdint>
#include <vector>

#include "results/fields.hpp"
#include "results/hdf5_write.hpp"

namespace nacre {

/// The part of a result file that grows with every frame. The caller flushes between its three stages.
class FrameLayout {
 public:
  /// Creates every such object, in a file that `write_model` has filled.
  FrameLayout(hid_t file, const Model& model);

  /// Whether each field of the frame has the model's size, or is empty.
  [[nodiscard]] bool fits(const Frame& frame) const;
  /// The size of all the chunks that the next frame starts.
  [[nodiscard]] std::uint64_t bytes_of_next_chunks() const;

  /// Stage 1: the fields, offsets and /frames rows, which readers ignore as yet. An empty field becomes NaN.
  void append(const Frame& frame);
  /// Stage 2: raises NSteps, which commits them.
  void count();
  /// Stage 3: VTK's time axis, which must never be longer than NSteps.
  void append_vtk_time(const Increment& increment);
  /// Before the file is closed: drops the rows that were made ahead of the frames.
  void trim();

 private:
  struct StoredField {
    FieldKey key;
    hdf5::Series series;
  };

  void add_fields(hid_t file, const Model& model, double frames);
  void add_vtk_steps(hid_t file, double frames);
  void append_field(StoredField& field, std::span<const double> values);

  std::int64_t nodes_, elements_;
  std::vector<Procedure> procedures_;
  std::int64_t frames_ = 0;
  double last_vtk_time_;
  std::vector<StoredField> fields_;
  std::vector<hdf5::Series> tables_;  ///< one for each `FrameTable`
  std::vector<float> rounded_;
  std::vector<double> missing_;
  hdf5::Handle counter_;
};

}  // namespace nacre

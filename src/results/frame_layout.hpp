#pragma once

#include <cstdint>
#include <vector>

#include "nacre/model/model.hpp"
#include "nacre/results/frame.hpp"
#include "results/hdf5_write.hpp"

namespace nacre {

/// The part of a result file that grows with every frame. The caller flushes between its three stages.
class FrameLayout {
 public:
  /// Creates every such object, in a file that `write_model` has filled.
  FrameLayout(hid_t file, const Model& model);

  /// The size of all the chunks that the next frame starts.
  [[nodiscard]] std::uint64_t bytes_of_next_chunks() const;

  /// Stage 1: the fields, offsets and /frames rows, which readers ignore as yet.
  void append(const Frame& frame);
  /// Stage 2: raises NSteps, which commits them.
  void count_frame();
  /// Stage 3: VTK's time axis, which must never be longer than NSteps.
  void append_vtk_time(double time);

 private:
  std::int64_t nodes_;
  std::int64_t frames_ = 0;
  double last_vtk_time_;
  std::vector<hdf5::Series> series_;  ///< the fields, then one for each `Table`
  hdf5::Handle counter_;
};

}  // namespace nacre

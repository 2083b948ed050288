#pragma once

#include "nacre/analysis/simulation.hpp"

namespace nacre::verification {

/// Runs a model as `nacre run` does, and keeps every frame.
struct Recording : Observer {
  /// Throws `Error` if the run stops early.
  explicit Recording(const Model& model, const RunOptions& options = {Policy::strict, 1});

  void on_frame(const Frame& frame) override;

  /// Frame by frame, one point for each node.
  [[nodiscard]] const std::vector<Point>& operator[](Field field) const {
    return fields[static_cast<std::size_t>(field)];
  }

  std::vector<Increment> increments;
  std::array<std::vector<Point>, 8> fields;
  Survey survey;
  RunSummary summary;
};

/// The largest difference between two histories, over the largest value of the second.
[[nodiscard]] double deviation(const std::vector<Point>& found, const std::vector<Point>& reference);

}  // namespace nacre::verification

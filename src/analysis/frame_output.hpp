#pragma once

#include <optional>

#include "assembly/shell_system.hpp"
#include "nacre/analysis/simulation.hpp"
#include "results/result_writer.hpp"

namespace nacre {

/// Hands frames to the observer, and writes them to the result file, if there is one, beside the solve.
class FrameOutput {
 public:
  FrameOutput(const Model& model, const ShellMesh& mesh, const RunOptions& options, Observer& observer);
  FrameOutput(const FrameOutput&) = delete;
  FrameOutput& operator=(const FrameOutput&) = delete;
  ~FrameOutput();

  /// The system's last trial must be the accepted one.
  void commit(const ShellSystem& system, const Increment& increment);
  /// Returns the file that holds the frames. Only a complete one gets its final name.
  std::filesystem::path close(bool complete);

  /// The background job.
  void operator()() { writer_->commit(frame_); }

 private:
  const ShellMesh& mesh_;
  Observer& observer_;
  std::filesystem::path file_;
  std::optional<ResultWriter> writer_;
  std::array<std::vector<Point>, std::tuple_size_v<decltype(Frame::fields)>> fields_;
  Frame frame_;
};

}  // namespace nacre

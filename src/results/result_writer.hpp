#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "nacre/model/model.hpp"
#include "nacre/results/frame.hpp"

namespace nacre {

/// Writes NAME.partial.vtkhdf so that a kill loses no committed frame or sample, and renames it on success.
/// Calls may come from different threads, one at a time. Each throws `WriteError`.
class ResultWriter {
 public:
  ResultWriter(const std::filesystem::path& file, const Model& model, Policy policy);
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;
  /// Without `finish`, keeps the partial file and leaves the final name alone.
  ~ResultWriter();

  /// What creating the file had to do, such as moving an older partial file aside.
  [[nodiscard]] const std::vector<Notice>& notices() const;
  [[nodiscard]] const std::filesystem::path& partial_file() const;

  /// Tracks the peaks and samples the history. Takes every increment of a step, before any `commit` of it,
  /// with all the `tracked_fields`. Allocates nothing of its own, and nor does `commit`.
  void record(const Frame& state, bool ends_step);
  /// Commits the samples that are waiting, and the peaks. The writer also does so whenever enough are.
  void commit_history();
  /// Commits a frame and the peaks.
  void commit(const Frame& frame);
  /// Marks the file complete, closes it and gives it its final name.
  void finish();

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace nacre

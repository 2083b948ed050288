#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "nacre/model/model.hpp"
#include "nacre/results/frame.hpp"

namespace nacre {

/// A step as a result file describes it.
struct ResultStep {
  std::string name{};
  std::string procedure{};  ///< "dynamic"
  bool nonlinear_geometry = false;
  double increment = 0;
  double period = 0;
  std::int64_t frame_interval = 1;
  double alpha = 0;
  double beta = 0;
  double gamma = 0;
};

/// What a result file says of its run, apart from the fields.
struct ResultContents {
  std::int64_t format_version = 0;
  std::string program_version{};
  std::string title{};
  Policy policy = Policy::standard;
  bool complete = false;  ///< false if the run failed, was stopped or is still going
  std::vector<Label> node_labels{};
  std::vector<Label> element_labels{};
  std::vector<Set> node_sets{};
  std::vector<Set> element_sets{};
  std::vector<ResultStep> steps{};
  std::vector<Increment> frames{};  ///< those that were committed when the file was opened
};

/// Reads a result file, finished or not. Throws `InputError` if it is missing, foreign, damaged or newer.
class ResultFile {
 public:
  explicit ResultFile(const std::filesystem::path& file);
  ResultFile(ResultFile&&) noexcept;
  ResultFile& operator=(ResultFile&&) noexcept;
  ~ResultFile();

  [[nodiscard]] const ResultContents& contents() const;

  /// Fills `values` with one frame's field at consecutive nodes. Frames count from 0.
  void read(Field field, std::size_t frame, std::span<Point> values, Index first_node = 0) const;

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace nacre

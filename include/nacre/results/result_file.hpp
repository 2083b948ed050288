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

/// A field at nodes or at elements.
struct FieldKey {
  Field field{};
  Location location{};

  bool operator==(const FieldKey&) const = default;
};

/// The largest value of a field in any increment of a step, be it a frame or not.
struct FieldPeak {
  FieldKey key{};
  double value = 0;    ///< the length of a vector, or else the component of the largest size, with its sign
  int component = -1;  ///< -1 for a length
  Label label = 0;     ///< of the node or element
  double time = 0;     ///< total time
};

/// When a history was sampled.
struct Instant {
  int step = 1;
  std::int64_t increment = 0;
  double time = 0;
};

/// What a `HistoryRequest` has sampled, in all the steps that make it.
struct History {
  std::vector<Index> nodes{}, elements{};
  std::vector<FieldKey> fields{};
  std::vector<Instant> samples{};
};

struct EnergySample {
  Instant instant{};
  Energies energies{};
};

/// A step as a result file describes it.
struct ResultStep {
  std::string name{};
  std::string procedure{};  ///< "dynamic", "static" or "frequency"
  bool nonlinear_geometry = false;
  double increment = 0;
  double period = 0;
  std::int64_t frame_interval = 1;
  double alpha = 0;
  double beta = 0;
  double gamma = 0;
  bool automatic = false;  ///< `increment` is then only the first
  bool backward_euler = false;
  std::vector<FieldKey> frame_fields{};  ///< what its frames hold
  std::vector<FieldPeak> peaks{};
  std::vector<double> frequencies_hz{};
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
  std::vector<History> histories{};
  std::vector<EnergySample> energy_history{};
  int plies = 0;  ///< the most that any section has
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
  /// Any field of a frame, row by row, at `count` nodes or elements from `first` on.
  [[nodiscard]] std::vector<double> read(FieldKey key, std::size_t frame, Index first, Index count) const;
  /// One sample of a history's field: a row for each of its nodes or elements.
  [[nodiscard]] std::vector<double> read_sample(std::size_t history, FieldKey key, std::size_t sample) const;

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace nacre

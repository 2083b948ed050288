#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nacre/results/result_file.hpp"
#include "results/format.hpp"

namespace nacre::cli {

/// NaN, and no label, if the field has no value anywhere.
struct Extreme {
  double value = result_format::no_value;
  std::optional<Label> label{};
};

struct FieldExtremes {
  FieldKey key{};
  Extreme magnitude{};  ///< of a vector only
  std::vector<Extreme> min{}, max{};
};

struct FrameInspection {
  std::size_t index = 0;
  std::vector<FieldExtremes> extremes{};
};

struct StepPeak : FieldPeak {
  int step = 1;
};

/// What `inspect` works out from a result file.
struct Inspection {
  GateValues worst_gates{};
  std::vector<std::int64_t> frames_of_step{};
  std::vector<StepPeak> peaks{};  ///< of the whole run
  std::optional<FrameInspection> frame{};
};

/// "|U|" for a length, else the component's name.
[[nodiscard]] std::string component_of(const FieldPeak& peak, int plies);

/// Prints what schemas/inspect.schema.json describes.
void print_json(const ResultContents& contents, const Inspection& inspection);

}  // namespace nacre::cli

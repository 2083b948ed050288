#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nacre/results/result_file.hpp"
#include "results/format.hpp"

namespace nacre::cli {

struct Extreme {
  double value = 0;
  Label node = 0;
};

struct FieldExtremes {
  Extreme magnitude{};
  std::array<Extreme, 3> min{};
  std::array<Extreme, 3> max{};
};

struct FrameInspection {
  std::size_t index = 0;
  std::array<FieldExtremes, result_format::field_names.size()> extremes{};  ///< by `Field`
};

/// What `inspect` works out from a result file.
struct Inspection {
  GateValues worst_gates{};
  std::vector<std::int64_t> frames_of_step{};
  std::optional<FrameInspection> frame{};
};

/// Prints what schemas/inspect.schema.json describes.
void print_json(const ResultContents& contents, const Inspection& inspection);

}  // namespace nacre::cli

#pragma once

#include <string>
#include <vector>

#include "nacre/model/model.hpp"

namespace nacre {

/// Something that can be solved, but that is more often a slip than meant.
struct Doubt {
  ModelError::Part part = ModelError::Part::model;
  Index index = 0;
  std::string text{};
};

/// At most one of each kind. The model has passed `validate`.
[[nodiscard]] std::vector<Doubt> doubts_about(const Model& model);

}  // namespace nacre

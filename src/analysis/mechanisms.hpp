#pragma once

#include <optional>
#include <span>
#include <string>

#include "nacre/model/model.hpp"

namespace nacre {

/// Names a motion that strains no shell or spring and that the step's supports leave free, with a node that
/// it moves; or nothing, if there is none. `positions` are those of the model's nodes.
[[nodiscard]] std::optional<std::string> find_mechanism(const Model& model, const Step& step,
                                                        std::span<const Point> positions);

}  // namespace nacre

#pragma once

#include <string_view>

namespace nacre {

/// The release, as "major.minor.patch".
[[nodiscard]] std::string_view version();

}  // namespace nacre

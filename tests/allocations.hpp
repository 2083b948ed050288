#pragma once

#include <cstddef>

namespace nacre {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocations();

}  // namespace nacre

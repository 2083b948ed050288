#pragma once

#include <span>
#include <vector>

#include "nacre/core/types.hpp"

namespace nacre {

struct SparseEntry {
  Index row = 0;
  Index column = 0;
  double value = 0;
};

struct NullSpace {
  Index dimension = 0;
  std::vector<double> vector{};  ///< one of its vectors, unless the dimension is 0
};

/// Of a rectangular matrix, by sparse QR. Repeated entries add up. A column is dependent if others make it up
/// but for a length of `tolerance`.
[[nodiscard]] NullSpace null_space(Index rows, Index columns, std::span<const SparseEntry> entries,
                                   double tolerance);

}  // namespace nacre

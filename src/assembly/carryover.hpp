#pragma once

#include <optional>
#include <vector>

#include "assembly/chart_changes.hpp"

namespace nacre {

/// What a step leaves to the next, in the mesh's numbering and scaled variables.
struct Carryover {
  double time = 0;  ///< total
  MotionState state;
  Charts charts;
  std::vector<FreeMask> free;
  /// Of each row: the total that its support had reached, or else its U or UR.
  Vector totals;
  Vector loads, reactions, damping;  ///< spatial
};

}  // namespace nacre

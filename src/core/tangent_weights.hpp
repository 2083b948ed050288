#pragma once

namespace nacre {

/// Asks for position D_q E + velocity D_v E + acceleration M.
struct TangentWeights {
  double position = 0;
  double velocity = 0;
  double acceleration = 0;

  bool operator==(const TangentWeights&) const = default;
};

}  // namespace nacre

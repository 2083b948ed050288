#pragma once

#include <doctest/doctest.h>

namespace nacre {

/// Relative, with no floor.
inline doctest::Approx within(double share, double value) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

}  // namespace nacre

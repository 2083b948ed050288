#pragma once

#include "verification/convergence.hpp"
#include "verification/small_system.hpp"

namespace nacre::verification {

/// A study over 0 <= t <= 2 of a small system that starts from rest, against its exact q(t).
[[nodiscard]] TimeStudy study_of(const Subject& subject, const SmallEquations& equations,
                                 const std::function<Pair(const Taylor& t)>& solution, int steps);

}  // namespace nacre::verification

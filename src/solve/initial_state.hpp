#pragma once

#include "solve/hht.hpp"
#include "solve/workspace.hpp"

namespace nacre {

struct InitialState {
  Status failure{};
  bool drill_was_solved =
      false;  ///< the default policy has changed massless values of q or v, beyond round-off
};

/// N3 and N4 at the start of a step: checks the assembled mass, and gives the free rows of `state` the
/// acceleration that meets both the equations of motion and the twice-differentiated psi. On success the
/// workspace holds the records of that state.
[[nodiscard]] InitialState make_consistent(Workspace& work, Policy policy, MotionState& state,
                                           GateValues& gates);

}  // namespace nacre

#pragma once

#include "verification/evidence.hpp"
#include "verification/subject.hpp"

// The cases and their parts. docs/verification.md states each; suite.cpp lists them.

namespace nacre::verification {

using Part = void(const Subject& subject, Evidence& evidence);

// C01 to C04
Part verify_oscillator, verify_consistent_mass, verify_moving_mass, verify_singular_mass;
// C05
Part verify_mass, verify_tangents, verify_stiffness, verify_valid_states;
// C06
Part verify_invariance, verify_runs, verify_correction_cap, verify_failures, verify_policies;
// C07
Part verify_amplification, verify_balance;
// C08
Part verify_exact_shells, verify_curved_patch, verify_reference_run;

}  // namespace nacre::verification

#pragma once

#include "verification/evidence.hpp"
#include "verification/subject.hpp"

// The cases and their parts. docs/verification.md states each; suite.cpp lists them.

namespace nacre::verification {

using Part = void(const Subject& subject, Evidence& evidence);

Part verify_oscillator;                                                       // C01
Part verify_consistent_mass;                                                  // C02
Part verify_moving_mass;                                                      // C03
Part verify_singular_mass;                                                    // C04
Part verify_mass, verify_tangents, verify_stiffness, verify_valid_states;     // C05
Part verify_invariance, verify_runs, verify_correction_cap, verify_failures;  // C06
Part verify_amplification, verify_balance;                                    // C07
Part verify_exact_shells, verify_curved_patch, verify_reference_run;          // C08

}  // namespace nacre::verification

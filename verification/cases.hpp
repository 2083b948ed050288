#pragma once

#include "verification/evidence.hpp"
#include "verification/subject.hpp"

// The cases and their parts. docs/verification.md and docs/benchmarks.md state each; suite.cpp lists them.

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
// B01 to B10
Part benchmark_patches, benchmark_obstacle_course, benchmark_in_plane_beams, benchmark_large_rotations,
    benchmark_hinged_roof, benchmark_z_section, benchmark_plate_modes, benchmark_damped_plate,
    benchmark_laminated_strip, benchmark_spherical_cap;

}  // namespace nacre::verification

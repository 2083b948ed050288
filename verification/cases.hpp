#pragma once

#include "verification/evidence.hpp"
#include "verification/subject.hpp"

// The cases and their parts. docs/verification.md states each; suite.cpp lists them.

namespace nacre::verification {

void verify_oscillator(const Subject& subject, Evidence& evidence);
void verify_consistent_mass(const Subject& subject, Evidence& evidence);
void verify_moving_mass(const Subject& subject, Evidence& evidence);
void verify_singular_mass(const Subject& subject, Evidence& evidence);

}  // namespace nacre::verification

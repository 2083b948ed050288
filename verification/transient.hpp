#pragma once

#include "solve/integrator.hpp"
#include "verification/evidence.hpp"
#include "verification/subject.hpp"

namespace nacre::verification {

/// N2-Q, N2-V, N2-a and N2-A, as the contract has them and as a temporal study tightens them.
inline constexpr double contract_correction_limit = 1e-10;
inline constexpr double study_correction_limit = 1e-12;

struct TransientPlan {
  double duration = 0;
  int steps = 0;
  double alpha = -0.05;
  std::span<const double> position{};  ///< at the start; empty for zeros
  std::span<const double> velocity{};
};

/// Every committed state of a run, from time 0+.
struct Transient {
  HhtScheme scheme{};
  double h = 0;
  std::vector<MotionState> states{};
  std::vector<Energies> energies{};
  GateValues worst_gates{};
  PerChannel leftover{};  ///< N7: the largest eta_x + eta_x,round
};

/// Runs the integrator of `nacre run` as a temporal study asks: strict, with tightened corrections and
/// N7's two read-only solves. Throws `Error` if an increment fails.
[[nodiscard]] Transient integrate(const Subject& subject, System& system, const TransientPlan& plan);

/// The cause by its name, and the gate if there is one.
[[nodiscard]] std::string describe(const Failure& failure);

/// Holds each gate that applies to the contract's limit, which is written out here a second time.
void judge_gates(const GateValues& worst, double correction_limit, Evidence& evidence);

/// Judges the gates, and works the update formulas again from the committed states.
void judge_increments(const Transient& run, Evidence& evidence);

}  // namespace nacre::verification

#include "solve/failure.hpp"

namespace nacre {

std::string_view name_of(Cause cause) {
  switch (cause) {
    case Cause::not_finite:
      return "N1: a value is not finite";
    case Cause::chart:
      return "N5: a rotation has reached pi";
    case Cause::opposed_directors:
      return "N5: two directors of an element are opposed";
    case Cause::jacobian:
      return "N5: an element has turned inside out";
    case Cause::twist:
      return "N5: a node has twisted by 90 degrees against its element";
    case Cause::singular_matrix:
      return "N2: the iteration matrix is singular";
    case Cause::linear_solve:
      return "N2-L: a linear solve is not accurate enough";
    case Cause::not_converged:
      return "N2: no convergence in 100 corrections";
    case Cause::element_mass:
      return "N4: an element's mass is too badly conditioned";
    case Cause::assembled_mass:
      return "N4: the assembled mass is not positive definite";
    case Cause::initial_psi:
      return "N3: the initial psi is not zero";
    case Cause::initial_psi_rate:
      return "N3: the initial rate of psi is not zero";
    case Cause::initial_acceleration:
      return "N3: no consistent initial acceleration was found";
    case Cause::null_rank:
      return "N4: the null rank has changed";
    case Cause::massless_node:
      return "N3: a node without mass finds no equilibrium at the start";
    case Cause::no_stable_state:
      return "no stable state was found at this load";
    case Cause::massless_instability:
      return "a motion that has no mass has no positive stiffness either, so there is no lowest mode";
    case Cause::missed_modes:
      return "the modes that were found do not agree with a count of pivot signs";
    case Cause::commit_gate:
      return "a check before the commit has failed";
  }
  return {};
}

}  // namespace nacre

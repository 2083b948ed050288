#pragma once

#include <optional>
#include <string_view>

#include "nacre/core/gates.hpp"
#include "nacre/core/types.hpp"

namespace nacre {

enum class Cause {
  not_finite,
  chart,  ///< a rotation has reached pi
  opposed_directors,
  jacobian,
  twist,
  singular_matrix,
  linear_solve,
  not_converged,  ///< `Failure::gate` is still missed after the last correction
  element_mass,
  assembled_mass,
  initial_psi,
  initial_psi_rate,
  initial_acceleration,
  null_rank,
  massless_node,
  no_stable_state,
  massless_instability,
  missed_modes,
  commit_gate,  ///< a check before the commit, named by `Failure::gate`
};

/// The rule and the fault, such as "N5: a rotation has reached pi".
[[nodiscard]] std::string_view name_of(Cause cause);

/// A place in a system's own numbering; -1 where a part does not apply.
struct Place {
  Index node = -1;
  int dof = -1;
  Index element = -1;
};

/// Why a start or an increment was not accepted.
struct Failure {
  Cause cause{};
  Place place{};
  std::optional<Gate> gate{};
  double value = 0;  ///< of the gate, or of what else was measured
};

/// Empty on success.
using Status = std::optional<Failure>;

}  // namespace nacre

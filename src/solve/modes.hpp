#pragma once

#include <optional>
#include <vector>

#include "solve/system.hpp"

namespace nacre {

/// Eigenvalues are squares of circular frequencies.
struct ModeSearch {
  int count = 0;                              ///< 0: all up to `highest`
  std::optional<double> lowest{}, highest{};  ///< a `lowest` of 0 is no bound
};

struct Modes {
  Status failure{};
  std::vector<double> eigenvalues{};  ///< ascending
  std::vector<Vector> shapes{};       ///< of unit modal mass, with zeros in the fixed rows
  std::vector<Notice> notices{};
  SolverWork work{};
};

/// The lowest natural modes about the system's last trial, which is at rest. A count of pivot signs proves
/// that none is missed.
[[nodiscard]] Modes find_modes(System& system, const ModeSearch& search);

}  // namespace nacre

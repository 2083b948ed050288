#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace nacre {

/// A position in an array, from 0.
using Index = std::int32_t;

/// The user's number of a node or element.
using Label = std::int64_t;

/// Components along the global axes.
using Point = std::array<double, 3>;

/// Both policies solve the same equations to the same gates (docs/contract.md).
enum class Policy {
  standard,  ///< "default" in messages and result files
  strict,
};

enum class Severity { note, warning };

/// Something that the user should know and that does not stop the work.
struct Notice {
  Severity severity = Severity::note;
  std::string text{};
};

/// The energy ledger since the start of the analysis, in the model's units.
struct Energies {
  double kinetic = 0;
  double strain = 0;  ///< of shells and springs
  double drill = 0;
  double external_work = 0;  ///< of loads, and of supports that move
  double damping = 0;        ///< dissipated by materials and dashpots

  /// What the time scheme added (positive) or dissipated (negative), plus the energy at the start.
  [[nodiscard]] double remainder() const { return kinetic + strain + drill + damping - external_work; }
};

}  // namespace nacre

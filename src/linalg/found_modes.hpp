#pragma once

#include "linalg/lanczos.hpp"
#include "linalg/massless_space.hpp"

namespace nacre {

struct FoundMode {
  double eigenvalue = 0;  ///< exactly 0 if it is within round-off of that
  double round_off = 0;   ///< how far that may have moved it
  Vector shape{};         ///< x, with xᵀ M x = 1
  Vector momentum{};      ///< M x
};

/// Eigenpairs of a pencil that have passed their checks. A search leaves them out, so it finds other ones,
/// and further copies of a repeated root.
class FoundModes {
 public:
  explicit FoundModes(ShiftedPencil& pencil) : pencil_(&pencil), massless_(pencil) {}

  /// How many modes the pencil has.
  [[nodiscard]] Index total() const { return massless_.rank(); }
  /// Ascending.
  [[nodiscard]] std::span<FoundMode> all() { return modes_; }
  [[nodiscard]] Index count_below(double eigenvalue) const;

  /// Adds what it finds of the modes next above the shift of the pencil's factor; or next to it on either
  /// side, if the request is by magnitude. `tolerance` bounds the error of their shapes.
  void search(const LanczosRequest& request, double tolerance);

 private:
  void invert(std::span<const double> x, std::span<double> image) const;
  void try_to_add(const Vector& candidate, double tolerance);
  [[nodiscard]] double mass_norm(std::span<const double> x) const;

  ShiftedPencil* pencil_;
  MasslessSpace massless_;
  std::vector<FoundMode> modes_;
  unsigned searches_ = 0;
};

}  // namespace nacre

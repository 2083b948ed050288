#pragma once

#include <optional>

#include "linalg/multifrontal_factor.hpp"

namespace nacre {

/// K - shift M, for a symmetric K and a positive semidefinite M, with a factor in full precision.
class ShiftedPencil {
 public:
  /// The matrices must outlive it.
  ShiftedPencil(const BlockMatrix& stiffness, const BlockMatrix& mass);

  [[nodiscard]] const BlockMatrix& stiffness() const { return *stiffness_; }
  [[nodiscard]] const BlockMatrix& mass() const { return *mass_; }
  [[nodiscard]] const Layout& layout() const { return system_.layout(); }
  /// A scale: the median, over the nodes, of the ratio of the two matrices' traces.
  [[nodiscard]] double nodal_eigenvalue() const;
  /// How far rounding in K may move the eigenvalue of a mode of unit mass.
  [[nodiscard]] double round_off(std::span<const double> mode) const;
  /// ‖defect‖ / ‖x‖, with the rows scaled to give |K| + |shift| M a unit diagonal.
  [[nodiscard]] double backward_error(std::span<const double> defect, std::span<const double> x,
                                      double shift) const;

  /// Returns the number of negative pivots, which by Sylvester's law is that of the eigenvalues below the
  /// shift; or nothing, if a small pivot has spoilt the factor.
  std::optional<Index> factorise(double shift);
  [[nodiscard]] double shift() const { return shift_; }
  /// May solve in place.
  void solve(std::span<const double> rhs, std::span<double> x);
  /// Zero in the fixed rows, and the same for the same seed.
  [[nodiscard]] Vector noise(unsigned seed) const;

  [[nodiscard]] SolverWork work() const;

 private:
  [[nodiscard]] double row_size(std::size_t row, double shift) const;
  [[nodiscard]] bool is_accurate();

  const BlockMatrix* stiffness_;
  const BlockMatrix* mass_;
  Vector stiffness_diagonal_, mass_diagonal_;  ///< magnitudes
  BlockMatrix shifted_;
  OrderedSystem system_;
  MultifrontalFactor factor_;
  double shift_ = 0;
  std::optional<Index> count_;
  Vector ordered_;
  SolverWork work_;
};

}  // namespace nacre

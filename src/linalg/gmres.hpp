#pragma once

#include <span>

#include "linalg/kept_factor.hpp"
#include "linalg/pages.hpp"

namespace nacre {

/// The infinity norms behind N2-L; NaN where a vector is not finite.
struct SolveNorms {
  double defect = 0;
  double x = 0;
  double rhs = 0;

  [[nodiscard]] double backward_error(double matrix_norm) const;
};

/// Leaves K x - rhs in `defect`.
[[nodiscard]] SolveNorms measure_solve(const BlockMatrix& matrix, std::span<const double> x,
                                       std::span<const double> rhs, std::span<double> defect);

/// Restarted GMRES, preconditioned on the right. It is the flexible kind, since a back-solve in single
/// precision is not a linear map to double precision.
class Gmres {
 public:
  struct Goal {
    double backward_error = 0;
    /// On an ill-conditioned or singular matrix a large enough x meets any backward error, so the
    /// iteration also goes on until the defect is this share of the right-hand side.
    double reduction = 0;
    int most_iterations = 0;
  };

  /// As measured on the true defect.
  struct Outcome {
    bool met_backward_error = false;
    bool met_reduction = false;
    int iterations = 0;
  };

  explicit Gmres(const Layout& layout);

  /// Starts from zero. Gives up early if a restart shows too little progress.
  Outcome solve(const BlockMatrix& matrix, KeptFactor& factor, std::span<const double> rhs, const Goal& goal,
                std::span<double> x);

 private:
  static constexpr int restart = 16;
  class LeastSquares;

  int run_cycle(const BlockMatrix& matrix, KeptFactor& factor, SolveNorms norms, const Goal& goal,
                std::span<double> x);
  void orthogonalise(int k, std::span<double> column);

  [[nodiscard]] double* vector(int number) const { return vectors_.as<double>() + number * stride_; }
  [[nodiscard]] double* defect() const { return vector(0); }
  [[nodiscard]] double* basis(int k) const { return vector(1 + 2 * k); }
  [[nodiscard]] double* direction(int k) const { return vector(2 + 2 * k); }

  const Layout* layout_;
  std::size_t stride_;
  Pages vectors_;  ///< in order of first use, so that short solves touch little
};

}  // namespace nacre

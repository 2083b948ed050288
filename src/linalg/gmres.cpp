#include "linalg/gmres.hpp"

#include <cmath>
#include <limits>

#include "linalg/vectors.hpp"

namespace nacre {

double SolveNorms::backward_error(double matrix_norm) const {
  const double scale = matrix_norm * x + rhs;
  if (!std::isfinite(scale)) return std::numeric_limits<double>::quiet_NaN();
  return defect == 0 ? 0 : defect / scale;
}

SolveNorms measure_solve(const BlockMatrix& matrix, std::span<const double> x, std::span<const double> rhs,
                         std::span<double> defect) {
  matrix.multiply(x, defect);
  const auto norms = largest_over_rows<3>(matrix.pattern().layout(), [&](const RowRange& rows) {
    rows.combine(1, defect.data(), -1, rhs.data(), defect.data());
    return std::array{rows.largest(defect.data()), rows.largest(x.data()), rows.largest(rhs.data())};
  });
  return {.defect = norms[0], .x = norms[1], .rhs = norms[2]};
}

/// min ‖e_0 - H y‖ for a growing Hessenberg matrix H, by Givens rotations.
class Gmres::LeastSquares {
 public:
  using Column = std::array<double, restart + 1>;

  /// Returns false, and changes nothing that counts, if the column adds no rank or is not finite.
  bool append(int k, Column column) {
    for (int i = 0; i < k; ++i) {
      const double upper = cosine_[i] * column[i] + sine_[i] * column[i + 1];
      column[i + 1] = cosine_[i] * column[i + 1] - sine_[i] * column[i];
      column[i] = upper;
    }
    const double length = std::hypot(column[k], column[k + 1]);
    if (!std::isnormal(length)) return false;
    cosine_[k] = column[k] / length;
    sine_[k] = column[k + 1] / length;
    column[k] = length;
    triangle_[k] = column;
    rhs_[k + 1] = -sine_[k] * rhs_[k];
    rhs_[k] *= cosine_[k];
    return true;
  }

  /// What column k adds to y.
  [[nodiscard]] Column change_of_solution(int k) const {
    Column change{};
    change[k] = rhs_[k];
    for (int j = k; j >= 0; --j) {
      change[j] /= triangle_[j][j];
      for (int i = 0; i < j; ++i) change[i] -= triangle_[j][i] * change[j];
    }
    return change;
  }

  /// After column k the residual is `kept` times the last one plus `added` times basis vector k + 1.
  [[nodiscard]] double kept(int k) const { return sine_[k] * sine_[k]; }
  [[nodiscard]] double added(int k) const { return cosine_[k] * rhs_[k + 1]; }

 private:
  std::array<Column, restart> triangle_{};
  Column cosine_{};
  Column sine_{};
  Column rhs_{1};
};

Gmres::Gmres(const Layout& layout)
    : layout_(&layout),
      stride_((layout.rows() + 7) / 8 * 8),
      vectors_((2 * restart + 2) * stride_ * sizeof(double)) {}

Gmres::Outcome Gmres::solve(const BlockMatrix& matrix, KeptFactor& factor, std::span<const double> rhs,
                            const Goal& goal, std::span<double> x) {
  const auto [rhs_norm] = largest_over_rows<1>(*layout_, [&](const RowRange& rows) {
    rows.zero(x.data());
    rows.scale(-1, rhs.data(), defect());
    return std::array{rows.largest(rhs.data())};
  });
  SolveNorms norms{.defect = rhs_norm, .x = 0, .rhs = rhs_norm};
  Outcome outcome;
  for (double last_defect = std::numeric_limits<double>::infinity();;) {
    outcome.met_backward_error = norms.backward_error(matrix.norm()) <= goal.backward_error;
    outcome.met_reduction = norms.defect <= goal.reduction * norms.rhs;
    // The first cycle may raise the defect, to the round-off in K x.
    const bool progressing = norms.defect < 0.5 * last_defect;
    if ((outcome.met_backward_error && (outcome.met_reduction || outcome.iterations > 0)) || !progressing ||
        outcome.iterations >= goal.most_iterations) {
      return outcome;
    }
    if (outcome.iterations > 0) last_defect = norms.defect;
    Goal rest = goal;
    rest.most_iterations = std::min(restart, goal.most_iterations - outcome.iterations);
    outcome.iterations += run_cycle(matrix, factor, norms, rest, x);
    norms = measure_solve(matrix, x, rhs, {defect(), x.size()});
  }
}

// x and the defect are updated in every iteration: that costs far less than a back-solve, and lets the
// cycle stop on the very infinity norms of N2-L instead of a bound through the 2-norm.
int Gmres::run_cycle(const BlockMatrix& matrix, KeptFactor& factor, SolveNorms norms, const Goal& goal,
                     std::span<double> x) {
  const double scale = normaliser(norms.defect);
  const double scaled_length = std::sqrt(sum_over_rows(*layout_, [&](const RowRange& rows) {
    rows.scale(scale, defect(), basis(0));
    return rows.dot(basis(0), basis(0));
  }));
  for_rows(*layout_, [&](const RowRange& rows) { rows.scale(1 / scaled_length, basis(0), basis(0)); });
  const double length = scaled_length / scale;

  LeastSquares problem;
  for (int k = 0;; ++k) {
    factor.apply({basis(k), x.size()}, {direction(k), x.size()});
    matrix.multiply({direction(k), x.size()}, {basis(k + 1), x.size()});
    LeastSquares::Column column{};
    orthogonalise(k, column);
    if (!problem.append(k, column)) return k + 1;

    const LeastSquares::Column change = problem.change_of_solution(k);
    const auto [defect_norm, x_norm] = largest_over_rows<2>(*layout_, [&](const RowRange& rows) {
      if (column[k + 1] > 0) rows.scale(1 / column[k + 1], basis(k + 1), basis(k + 1));
      rows.combine(problem.kept(k), defect(), length * problem.added(k), basis(k + 1), defect());
      for (int i = 0; i <= k; ++i) rows.combine(1, x.data(), -length * change[i], direction(i), x.data());
      return std::array{rows.largest(defect()), rows.largest(x.data())};
    });
    norms.defect = defect_norm;
    norms.x = x_norm;
    const bool met = norms.backward_error(matrix.norm()) <= goal.backward_error &&
                     norms.defect <= goal.reduction * norms.rhs;
    if (met || k + 1 == goal.most_iterations) return k + 1;
  }
}

// Modified Gram-Schmidt on basis vector k + 1; each pass subtracts one projection and takes the next.
void Gmres::orthogonalise(int k, std::span<double> column) {
  double* w = basis(k + 1);
  for (int i = 0; i <= k + 1; ++i) {
    column[i] = sum_over_rows(*layout_, [&](const RowRange& rows) {
      if (i > 0) rows.combine(1, w, -column[i - 1], basis(i - 1), w);
      return rows.dot(w, basis(i));
    });
  }
  column[k + 1] = std::sqrt(column[k + 1]);
}

}  // namespace nacre

#pragma once

#include <Eigen/Core>
#include <span>

#include "core/vector3.hpp"
#include "verification/evidence.hpp"

// Dense algebra for the references. The solver uses none of it.

namespace nacre::verification {

using Dense = Eigen::MatrixXd;
using Column = Eigen::VectorXd;

/// Three entries from a row on.
[[nodiscard]] inline Vector3 triple(const Column& x, Eigen::Index row) {
  return read3(x.data() + row);
}

[[nodiscard]] Dense product(const Dense& a, const Dense& b);
/// Tᵀ A T
[[nodiscard]] Dense congruent(const Dense& a, const Dense& t);
/// ‖found - reference‖ / ‖reference‖, in the Frobenius norm.
[[nodiscard]] double deviation(const Dense& found, const Dense& reference);

/// L of A = L Lᵀ. Throws `Error` unless every pivot is positive, as does `solve_positive`.
[[nodiscard]] Dense cholesky(const Dense& a);
[[nodiscard]] Dense solve_positive(const Dense& a, const Dense& rhs);
/// Of a symmetric matrix, ascending.
[[nodiscard]] Column eigenvalues(const Dense& a);
/// Orthonormal columns that span what those of `a` do not.
[[nodiscard]] Dense complement(const Dense& a);

}  // namespace nacre::verification

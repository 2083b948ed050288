#include "verification/dense.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "nacre/core/error.hpp"

namespace nacre::verification {
namespace {

Eigen::LLT<Dense> factorised(const Dense& a) {
  Eigen::LLT<Dense> factor(a);
  if (factor.info() != Eigen::Success) throw Error("N4: a Cholesky pivot is not positive");
  return factor;
}

}  // namespace

Dense product(const Dense& a, const Dense& b) {
  return a * b;
}

Dense congruent(const Dense& a, const Dense& t) {
  return product(t.transpose(), product(a, t));
}

double deviation(const Dense& found, const Dense& reference) {
  return relative(Dense(found - reference).blueNorm(), reference.blueNorm());
}

Dense cholesky(const Dense& a) {
  return factorised(a).matrixL();
}

Dense solve_positive(const Dense& a, const Dense& rhs) {
  return factorised(a).solve(rhs);
}

Column eigenvalues(const Dense& a) {
  return Eigen::SelfAdjointEigenSolver<Dense>(a, Eigen::EigenvaluesOnly).eigenvalues();
}

Dense complement(const Dense& a) {
  return Eigen::SelfAdjointEigenSolver<Dense>(product(a, a.transpose()))
      .eigenvectors()
      .leftCols(a.rows() - a.cols());
}

}  // namespace nacre::verification

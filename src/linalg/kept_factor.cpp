#include "linalg/kept_factor.hpp"

#include <cmath>
#include <limits>
#include <random>

namespace nacre {
namespace {

/// Scales `x` to unit length and returns the length that it had.
double normalise(std::span<double> x) {
  double sum = 0;
  for (const double entry : x) sum += entry * entry;
  const double length = std::sqrt(sum);
  const double reciprocal = 1 / length;
  for (double& entry : x) entry *= reciprocal;
  return length;
}

/// One step of inverse iteration on a unit vector: a lower bound on the norm of the inverse.
double growth(Factor& factor, std::span<double> x) {
  factor.apply(x, 1);
  return normalise(x);
}

/// A unit vector on the free rows, and always the same one.
void fill_with_noise(const OrderedSystem& system, std::span<double> x) {
  std::minstd_rand engine;
  auto entry = x.begin();
  for (const Index node : system.elimination().node_at) {
    for (int i = 0; i < node_dofs; ++i) {
      *entry++ = system.layout().is_free(node, i)
                     ? static_cast<double>(engine()) - 0.5 * std::minstd_rand::max()
                     : 0;
    }
  }
  normalise(x);
}

}  // namespace

KeptFactor::KeptFactor(const BlockPattern& pattern)
    : system_(pattern),
      cholesky_(system_),
      ordered_(system_.size()),
      probe_(pattern.layout().rows()),
      product_(probe_.size()),
      error_(system_.size()) {}

Definiteness KeptFactor::factorise(const BlockMatrix& matrix) {
  forget();
  revision_ = matrix.revision();
  if (system_.size() == 0) {
    factor_ = &cholesky_;
    return Definiteness::positive;
  }
  if (!std::isfinite(matrix.norm()) || matrix.norm() == 0) return Definiteness::singular;
  if (lu_) lu_->release();
  if (system_.scale_by_diagonal(matrix) && adopt(cholesky_, matrix)) return Definiteness::positive;
  return adopt_lu(matrix) ? Definiteness::indefinite : Definiteness::singular;
}

bool KeptFactor::strengthen(const BlockMatrix& matrix) {
  return factor_->raise_precision() || (factor_ == &cholesky_ && adopt_lu(matrix));
}

void KeptFactor::forget() {
  factor_ = nullptr;
  turns_ = {};
}

bool KeptFactor::adopt(Factor& factor, const BlockMatrix& matrix) {
  factor_ = nullptr;
  ++work_.factorisations;
  if (!factor.factorise(matrix)) return false;
  if (factor.precision() == Precision::fixed_point && !contracts(factor, matrix)) factor.raise_precision();
  if (factor.precision() == Precision::fixed_point || is_regular(factor)) factor_ = &factor;
  return exists();
}

bool KeptFactor::adopt_lu(const BlockMatrix& matrix) {
  factor_ = nullptr;
  cholesky_.release();
  if (!lu_) lu_.emplace(system_);
  system_.balance(matrix);
  return adopt(*lu_, matrix);
}

// Sixteen bits serve if iterative refinement, e <- e - F⁻¹ K e, still gains two and a half digits a
// step, since a kept factor soon errs by more through age alone. No singular matrix passes. The rate
// is that of two steps, which alternate between the stiff and the soft unknowns.
bool KeptFactor::contracts(Factor& factor, const BlockMatrix& matrix) {
  constexpr double slowest_rate = 3e-3;
  fill_with_noise(system_, error_);
  growth(factor, error_);
  double two_steps = 1;
  for (int step = 0; step < 2; ++step) {
    system_.scatter(error_, {}, probe_);
    matrix.multiply(probe_, product_);
    factor.apply(ordered_, system_.gather(product_, {}, ordered_));
    for (std::size_t i = 0; i < error_.size(); ++i) error_[i] -= ordered_[i];
    two_steps *= normalise(error_);
  }
  return two_steps <= slowest_rate * slowest_rate;
}

// Pivots do not show singularity: round-off in the last one grows with the size of the mesh. The
// norm of the inverse does, and as the system's entries are about one it is the condition number.
bool KeptFactor::is_regular(Factor& factor) {
  // Rounding L to single precision changes a solution by about 6e-8 sqrt(condition).
  constexpr double single_precision_limit = 1e11;
  constexpr double singular_limit = 0.5 / std::numeric_limits<double>::epsilon();

  // Noise has about 1 / sqrt(size) of its length along the softest mode.
  fill_with_noise(system_, ordered_);
  const double estimate = growth(factor, ordered_) * std::sqrt(static_cast<double>(ordered_.size()));
  if (estimate < single_precision_limit) return true;
  if (factor.raise_precision()) {
    fill_with_noise(system_, ordered_);
    growth(factor, ordered_);
  }
  return growth(factor, ordered_) < singular_limit;
}

void KeptFactor::apply(std::span<const double> rhs, std::span<double> x) {
  ++work_.back_solves;
  const double largest = system_.gather(rhs, turns_, ordered_);
  if (!ordered_.empty()) factor_->apply(ordered_, largest);
  system_.scatter(ordered_, turns_, x);
}

SolverWork KeptFactor::work() const {
  SolverWork work = work_;
  if (!ordered_.empty()) work.factorisation_cost = cost().factorise / cost().apply;
  return work;
}

}  // namespace nacre

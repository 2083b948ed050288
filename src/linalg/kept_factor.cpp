#include "linalg/kept_factor.hpp"

#include <cmath>
#include <limits>
#include <random>

#include "linalg/vectors.hpp"

namespace nacre {
namespace {

// Limits of the condition. In 16 bits a back-solve errs by about 2e-5 sqrt(condition), and a kept factor soon
// errs by 1e-2 through age alone. Sweeps in floats leave a defect of up to 6e-8 condition, which slows GMRES.
constexpr double fixed_point_limit = 1e5;
constexpr double single_limit = 1e8;
constexpr double singular_limit = 0.5 / std::numeric_limits<double>::epsilon();

/// On the free rows, and always the same.
void fill_with_noise(const OrderedSystem& system, std::span<double> x) {
  std::minstd_rand engine;
  auto entry = x.begin();
  for (const Index node : system.elimination().node_at) {
    for (int i = 0; i < node_dofs; ++i) {
      const double noise = static_cast<double>(engine()) - 0.5 * std::minstd_rand::max();
      *entry++ = system.layout().is_free(node, i) ? noise : 0;
    }
  }
}

}  // namespace

KeptFactor::KeptFactor(const BlockPattern& pattern)
    : system_(pattern), cholesky_(system_), ordered_(system_.size()) {}

Definiteness KeptFactor::factorise(const BlockMatrix& matrix) {
  factor_ = nullptr;
  turns_ = {};
  revision_ = matrix.revision();
  if (system_.size() == 0) {
    factor_ = &cholesky_;
    return Definiteness::positive;
  }
  if (!std::isfinite(matrix.norm()) || matrix.norm() == 0) return Definiteness::singular;
  // Too coarse a storage wastes a factorisation, so the matrix is taken to be a little worse than the last.
  const Storage likely = storage_for(2 * condition_);
  if (system_.scale_by_diagonal(matrix) && try_cholesky(matrix, likely)) return Definiteness::positive;
  return try_lu(matrix) ? Definiteness::indefinite : Definiteness::singular;
}

bool KeptFactor::strengthen(const BlockMatrix& matrix) {
  return factor_ == &cholesky_ && try_lu(matrix);
}

void KeptFactor::forget() {
  factor_ = nullptr;
  turns_ = {};
  condition_ = 0;
}

Storage KeptFactor::storage_for(double condition) const {
  // A factor that stays in the cache anyway gains nothing by being smaller.
  constexpr std::size_t cached_entries = 1'500'000;
  if (condition < fixed_point_limit && cholesky_.entries() > cached_entries) return Storage::fixed_point;
  return condition < single_limit ? Storage::single : Storage::full;
}

/// Goes on to a finer storage if the condition asks for it.
bool KeptFactor::try_cholesky(const BlockMatrix& matrix, Storage storage) {
  if (lu_) lu_->release();
  cholesky_.set_storage(storage);
  if (!try_factor(cholesky_, matrix)) return false;
  const Storage needed = storage_for(condition_);
  return needed <= storage || try_cholesky(matrix, needed);
}

bool KeptFactor::try_lu(const BlockMatrix& matrix) {
  cholesky_.release();
  system_.balance(matrix);
  return try_factor(lu_ ? *lu_ : lu_.emplace(system_), matrix);
}

bool KeptFactor::try_factor(Factor& factor, const BlockMatrix& matrix) {
  factor_ = nullptr;
  ++work_.factorisations;
  if (!factor.factorise(matrix)) return false;
  condition_ = estimate_condition(factor);
  const bool is_rounded = &factor == &cholesky_ && cholesky_.storage() != Storage::full;
  if (is_rounded || condition_ < singular_limit) factor_ = &factor;
  return exists();
}

// Pivots do not show singularity: round-off in the last one grows with the size of the mesh. The norm
// of the inverse does, and as the system's entries are about one it is the condition number. Two steps
// of inverse iteration from noise find it to within a small factor.
double KeptFactor::estimate_condition(Factor& factor) {
  const auto& kernels = kernels_for<MatrixKernels>(system_.layout().instruction_set());
  double* x = ordered_.data();
  const auto length = [&] { return std::sqrt(kernels.dot(x, x, ordered_.size())); };
  fill_with_noise(system_, ordered_);
  for (int step = 0; step < 2; ++step) {
    kernels.combine(1 / length(), x, 0, x, x, ordered_.size());
    factor.apply(ordered_, 1);
  }
  return length();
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

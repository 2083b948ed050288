#include "linalg/shifted_pencil.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <random>

namespace nacre {
namespace {

Vector diagonal_magnitudes(const BlockMatrix& matrix) {
  const Layout& layout = matrix.pattern().layout();
  Vector diagonal(layout.rows());
  for (Index node = 0; node < layout.nodes(); ++node) {
    if (layout.free()[node] == 0) continue;
    const double* block = matrix.block(matrix.pattern().find(node, node));
    for (int i = 0; i < node_dofs; ++i) diagonal[node_dofs * node + i] = std::abs(block[(node_dofs + 1) * i]);
  }
  return diagonal;
}

}  // namespace

ShiftedPencil::ShiftedPencil(const BlockMatrix& stiffness, const BlockMatrix& mass)
    : stiffness_(&stiffness),
      mass_(&mass),
      stiffness_diagonal_(diagonal_magnitudes(stiffness)),
      mass_diagonal_(diagonal_magnitudes(mass)),
      shifted_(stiffness.pattern()),
      system_(stiffness.pattern()),
      factor_(system_, MultifrontalFactor::Pivots::of_either_sign),
      ordered_(system_.size()) {
  factor_.set_storage(Storage::full);
}

double ShiftedPencil::nodal_eigenvalue() const {
  std::vector<double> ratios;
  for (std::size_t row = 0; row < layout().rows(); row += node_dofs) {
    const auto trace = [&](const Vector& diagonal) {
      return std::accumulate(&diagonal[row], &diagonal[row] + node_dofs, 0.0);
    };
    const double ratio = trace(stiffness_diagonal_) / trace(mass_diagonal_);
    if (std::isnormal(ratio)) ratios.push_back(ratio);
  }
  if (ratios.empty()) return 1;
  const auto middle = ratios.begin() + (std::ssize(ratios) - 1) / 2;
  std::ranges::nth_element(ratios, middle);
  return *middle;
}

double ShiftedPencil::round_off(std::span<const double> mode) const {
  double sum = 0;
  for (std::size_t row = 0; row < mode.size(); ++row) sum += stiffness_diagonal_[row] * mode[row] * mode[row];
  return 8 * std::numeric_limits<double>::epsilon() * sum;
}

double ShiftedPencil::row_size(std::size_t row, double shift) const {
  return stiffness_diagonal_[row] + std::abs(shift) * mass_diagonal_[row];
}

double ShiftedPencil::backward_error(std::span<const double> defect, std::span<const double> x,
                                     double shift) const {
  double error = 0;
  double size = 0;
  for (std::size_t row = 0; row < x.size(); ++row) {
    const double scale = row_size(row, shift);
    if (scale == 0) continue;
    error += defect[row] / scale * defect[row];
    size += x[row] * scale * x[row];
  }
  return error == 0 ? 0 : std::sqrt(error / size);
}

std::optional<Index> ShiftedPencil::factorise(double shift) {
  if (count_ && shift == shift_) return count_;
  shift_ = shift;
  const auto row_start = shifted_.pattern().row_start();
  layout().for_ranges([&](Index first, Index end) {
    std::transform(stiffness_->block(row_start[first]), stiffness_->block(row_start[end]),
                   mass_->block(row_start[first]), shifted_.block(row_start[first]),
                   [=](double k, double m) { return k - shift * m; });
  });
  shifted_.finish();
  system_.scale_by_diagonal(shifted_);
  ++work_.factorisations;
  count_ =
      factor_.factorise(shifted_) && is_accurate() ? std::optional(factor_.negative_pivots()) : std::nullopt;
  return count_;
}

// The solution for noise leans to the modes nearest to the shift, on which the count is least safe.
bool ShiftedPencil::is_accurate() {
  constexpr double largest_error = 1e-10;
  Vector rhs = noise(1);
  for (std::size_t row = 0; row < rhs.size(); ++row) rhs[row] *= std::sqrt(row_size(row, shift_));
  Vector x(rhs.size());
  Vector defect(rhs.size());
  solve(rhs, x);
  shifted_.multiply(x, defect);
  for (std::size_t row = 0; row < rhs.size(); ++row) defect[row] -= rhs[row];
  return backward_error(defect, x, shift_) <= largest_error;
}

void ShiftedPencil::solve(std::span<const double> rhs, std::span<double> x) {
  ++work_.back_solves;
  factor_.apply(ordered_, system_.gather(rhs, {}, ordered_));
  system_.scatter(ordered_, {}, x);
}

Vector ShiftedPencil::noise(unsigned seed) const {
  std::mt19937 engine(seed);
  Vector x(layout().rows());
  for (Index node = 0; node < layout().nodes(); ++node) {
    for (int i = 0; i < node_dofs; ++i) {
      if (layout().is_free(node, i)) x[node_dofs * node + i] = 0x1p-31 * static_cast<double>(engine()) - 1;
    }
  }
  return x;
}

SolverWork ShiftedPencil::work() const {
  SolverWork work = work_;
  work.factorisation_cost = factor_.cost().factorise / factor_.cost().apply;
  return work;
}

}  // namespace nacre

#pragma once

#include <cmath>

#include "linalg/kernels.hpp"
#include "linalg/layout.hpp"

namespace nacre {

/// A maximum that keeps NaN.
inline void keep_larger(double& most, double value) {
  if (value > most || std::isnan(value)) most = value;
}

/// The rows of a range of nodes, with the vector kernels on them. Arguments point at whole vectors.
class RowRange {
 public:
  RowRange(const Layout& layout, Index first_node, Index end_node)
      : kernels_(&kernels_for<MatrixKernels>(layout.instruction_set())),
        first_(static_cast<std::size_t>(first_node) * node_dofs),
        size_(static_cast<std::size_t>(end_node - first_node) * node_dofs) {}

  /// NaN if an entry is not finite.
  [[nodiscard]] double largest(const double* x) const { return kernels_->largest(x + first_, size_); }
  [[nodiscard]] double dot(const double* x, const double* y) const {
    return kernels_->dot(x + first_, y + first_, size_);
  }
  /// result = a x + b y
  void combine(double a, const double* x, double b, const double* y, double* result) const {
    kernels_->combine(a, x + first_, b, y + first_, result + first_, size_);
  }
  void scale(double a, const double* x, double* result) const { combine(a, x, 0, x, result); }
  void zero(double* x) const { std::fill_n(x + first_, size_, 0.0); }

 private:
  const MatrixKernels* kernels_;
  std::size_t first_;
  std::size_t size_;
};

template <class Work>
void for_rows(const Layout& layout, const Work& work) {
  layout.for_ranges([&](Index first, Index end) { work(RowRange(layout, first, end)); });
}

template <class Work>
[[nodiscard]] double sum_over_rows(const Layout& layout, const Work& work) {
  return layout.reduce<double>([&](Index first, Index end) { return work(RowRange(layout, first, end)); },
                               [](double& total, double part) { total += part; });
}

[[nodiscard]] inline double inner_product(const Layout& layout, std::span<const double> x,
                                          std::span<const double> y) {
  return sum_over_rows(layout, [&](const RowRange& rows) { return rows.dot(x.data(), y.data()); });
}

/// result = a x + b y
inline void combine(const Layout& layout, double a, std::span<const double> x, double b,
                    std::span<const double> y, std::span<double> result) {
  for_rows(layout, [&](const RowRange& rows) { rows.combine(a, x.data(), b, y.data(), result.data()); });
}

/// The maxima of the `count` values that `work` returns.
template <std::size_t count, class Work>
[[nodiscard]] std::array<double, count> largest_over_rows(const Layout& layout, const Work& work) {
  using Values = std::array<double, count>;
  return layout.reduce<Values>([&](Index first, Index end) { return work(RowRange(layout, first, end)); },
                               [](Values& total, const Values& part) {
                                 for (std::size_t i = 0; i < count; ++i) keep_larger(total[i], part[i]);
                               });
}

/// The power of two that brings a positive `value` to [1, 2), as far as doubles reach.
inline double normaliser(double value) {
  return std::ldexp(1.0, std::clamp(-std::ilogb(value), -960, 960));
}

}  // namespace nacre

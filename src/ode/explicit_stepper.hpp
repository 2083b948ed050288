#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ode/butcher.hpp"

namespace nacre {

/// Writes y' = f(t, y).
using Derivative = std::function<void(double t, std::span<const double> y, std::span<double> rate)>;

/// Steps y' = f(t, y) by an explicit Runge-Kutta method. `step` does not allocate.
class ExplicitStepper {
 public:
  /// Throws `InputError` if the table is implicit.
  ExplicitStepper(const ButcherTable& table, std::size_t size);

  /// Takes `y` from t to t + h. If `f` throws, `y` is as it was.
  void step(const Derivative& f, double t, double h, std::span<double> y);

 private:
  /// sum = y + h Σ weights_j k_j over the first `count` stages
  void combine(std::span<const double> y, double h, const ButcherTable::Row& weights, int count,
               std::span<double> sum) const;

  ButcherTable table_;
  std::vector<double> stage_;
  std::vector<std::vector<double>> rates_;
};

}  // namespace nacre

#include "ode/explicit_stepper.hpp"

#include <string>

#include "nacre/core/error.hpp"

namespace nacre {

ExplicitStepper::ExplicitStepper(const ButcherTable& table, std::size_t size)
    : table_(table), stage_(size), rates_(table.stages, stage_) {
  if (!table.is_explicit()) throw InputError(std::string(table.name) + " is not an explicit method");
}

void ExplicitStepper::step(const Derivative& f, double t, double h, std::span<double> y) {
  for (int i = 0; i < table_.stages; ++i) {
    combine(y, h, table_.a[i], i, stage_);
    f(t + table_.c[i] * h, stage_, rates_[i]);
  }
  combine(y, h, table_.b, table_.stages, y);
}

void ExplicitStepper::combine(std::span<const double> y, double h, const ButcherTable::Row& weights,
                              int count, std::span<double> sum) const {
  for (std::size_t row = 0; row < y.size(); ++row) {
    double slope = 0;
    for (int j = 0; j < count; ++j) slope += weights[j] * rates_[j][row];
    sum[row] = y[row] + h * slope;
  }
}

}  // namespace nacre

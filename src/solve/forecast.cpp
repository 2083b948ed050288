#include "solve/forecast.hpp"

namespace nacre {

void Forecast::record(std::span<const double> increment) {
  increments_.push();
  const ByAge dots = layout_->reduce<ByAge>(
      [&](Index first, Index end) {
        const RowRange rows(*layout_, first, end);
        rows.scale(1, increment.data(), increments_[0]);
        return increments_.dots(rows, increments_[0]);
      },
      add_to);
  ByAge with_earlier{};
  std::copy(dots.begin() + 1, dots.end(), with_earlier.begin());
  weights_ = increments_.size() == 1 ? ByAge{1} : gram_.fit(with_earlier, increments_.size() - 1);
  gram_.push(dots);
}

bool Forecast::predict(std::span<double> increment) const {
  if (increments_.size() == 0) return false;
  for_rows(*layout_, [&](const RowRange& rows) {
    rows.zero(increment.data());
    increments_.add_combination(rows, 1, weights_, increment.data());
  });
  return true;
}

}  // namespace nacre

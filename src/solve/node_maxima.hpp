#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/vectors.hpp"

namespace nacre {

/// The largest magnitude; NaN once a value was not finite.
class Largest {
 public:
  void add(double value) {
    most_ = std::max(most_, std::abs(value));
    poison_ += 0 * value;
  }
  [[nodiscard]] double value() const { return most_ + poison_; }

 private:
  double most_ = 0;
  double poison_ = 0;
};

/// The maxima that `add(node, maxima)` collects over all nodes.
template <std::size_t count, class Add>
std::array<double, count> largest_over_nodes(const Layout& layout, const Add& add) {
  using Values = std::array<double, count>;
  return layout.reduce<Values>(
      [&](Index first, Index end) {
        std::array<Largest, count> most{};
        for (Index node = first; node < end; ++node) add(node, most);
        Values values;
        std::ranges::transform(most, values.begin(), &Largest::value);
        return values;
      },
      [](Values& total, const Values& part) {
        for (std::size_t i = 0; i < count; ++i) keep_larger(total[i], part[i]);
      });
}

}  // namespace nacre

#include "solve/recent_vectors.hpp"

#include <algorithm>

namespace nacre {

void RecentVectors::push() {
  const int depth = static_cast<int>(vectors_.size());
  size_ = std::min(size_ + 1, depth);
  std::rotate(vectors_.begin(), vectors_.begin() + size_ - 1, vectors_.begin() + size_);
}

ByAge RecentVectors::dots(const RowRange& rows, const double* x) const {
  ByAge products{};
  for (int age = 0; age < size_; ++age) products[age] = rows.dot((*this)[age], x);
  return products;
}

void RecentVectors::add_combination(const RowRange& rows, double factor, const ByAge& weights,
                                    double* sum) const {
  for (int age = 0; age < size_; ++age) {
    if (weights[age] != 0) rows.combine(1, sum, factor * weights[age], (*this)[age], sum);
  }
}

void add_to(ByAge& total, const ByAge& part) {
  for (int age = 0; age < max_depth; ++age) total[age] += part[age];
}

void GramMatrix::push(const ByAge& dots) {
  for (int i = max_depth - 1; i >= 0; --i) {
    for (int j = 1; j <= i; ++j) lower_[i][j] = lower_[i - 1][j - 1];
    lower_[i][0] = dots[i];
  }
}

ByAge GramMatrix::fit(const ByAge& dots, int count) const {
  constexpr double least_new_share = 1e-12;  // of a vector's square; round-off in the pivots is 1e-16
  std::array<ByAge, max_depth> factor = lower_;
  ByAge weights = dots;
  ByAge inverse_pivots{};
  for (int k = 0; k < count; ++k) {
    if (!(factor[k][k] > least_new_share * lower_[k][k]) || !std::isnormal(factor[k][k])) continue;
    inverse_pivots[k] = 1 / factor[k][k];
    for (int i = k + 1; i < count; ++i) {
      const double multiplier = factor[i][k] * inverse_pivots[k];
      for (int j = k + 1; j <= i; ++j) factor[i][j] -= multiplier * factor[j][k];
      weights[i] -= multiplier * weights[k];
    }
  }
  for (int k = max_depth - 1; k >= 0; --k) {
    for (int i = k + 1; i < count; ++i) weights[k] -= factor[i][k] * weights[i];
    weights[k] = inverse_pivots[k] == 0 ? 0 : weights[k] * inverse_pivots[k];
  }
  return weights;
}

}  // namespace nacre

#pragma once

#include <array>
#include <span>
#include <vector>

#include "linalg/vectors.hpp"

namespace nacre {

inline constexpr int max_depth = 8;
/// One number for each kept vector, the newest first.
using ByAge = std::array<double, max_depth>;

/// The last few vectors of a sequence.
class RecentVectors {
 public:
  RecentVectors(const Layout& layout, int depth) : vectors_(depth, Vector(layout.rows())) {}

  [[nodiscard]] int size() const { return size_; }
  void clear() { size_ = 0; }
  /// Makes room for a new vector of age 0, whose entries are yet to be written.
  void push();
  [[nodiscard]] double* operator[](int age) { return vectors_[age].data(); }
  [[nodiscard]] const double* operator[](int age) const { return vectors_[age].data(); }

  [[nodiscard]] ByAge dots(const RowRange& rows, const double* x) const;
  /// sum += factor Σ weights[age] vector[age]
  void add_combination(const RowRange& rows, double factor, const ByAge& weights, double* sum) const;

 private:
  std::vector<Vector> vectors_;
  int size_ = 0;
};

void add_to(ByAge& total, const ByAge& part);

/// The dot products of recent vectors with each other.
class GramMatrix {
 public:
  /// Ages every vector by one, and enters the products of the new one.
  void push(const ByAge& dots);

  /// The combination of the newest `count` vectors that is nearest to a target, given their products with
  /// it. A vector that the newer ones nearly span is left out.
  [[nodiscard]] ByAge fit(const ByAge& dots, int count) const;

 private:
  std::array<ByAge, max_depth> lower_{};
};

}  // namespace nacre

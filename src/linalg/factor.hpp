#pragma once

#include <span>

#include "linalg/block_matrix.hpp"

namespace nacre {

/// Counted work, in the time that it takes to read four bytes from memory.
struct FactorCost {
  double factorise = 0;
  double apply = 0;
};

/// A direct factorisation of an `OrderedSystem`. Its constructor analyses the pattern.
class Factor {
 public:
  virtual ~Factor() = default;

  /// Returns false if a pivot breaks down. The last factor is lost either way.
  [[nodiscard]] virtual bool factorise(const BlockMatrix& matrix) = 0;
  /// Solves in place. `largest` is the largest magnitude in `x`.
  virtual void apply(std::span<double> x, double largest) = 0;
  /// Gives the factor's memory back.
  virtual void release() = 0;
  [[nodiscard]] virtual FactorCost cost() const = 0;
};

}  // namespace nacre

#pragma once

#include "core/vector3.hpp"
#include "linalg/shifted_pencil.hpp"

namespace nacre {

/// The null space of a mass matrix, fixed rows included. It is spanned by single nodes' translations and
/// rotations, such as the drill. Z is its orthonormal basis.
class MasslessSpace {
 public:
  explicit MasslessSpace(const ShiftedPencil& pencil);

  /// The rank of M, which is the number of modes.
  [[nodiscard]] Index rank() const { return rank_; }
  /// x -= Z Zᵀ x
  void remove(std::span<double> x) const;
  /// product += W Z Zᵀ x, for a diagonal W that makes M + W Z Zᵀ positive definite and well scaled.
  void add_stand_in_mass(std::span<const double> x, std::span<double> product) const;

 private:
  struct Direction {
    std::size_t row;  ///< the first of three
    Vector3 axis;
    double weight;
  };

  std::vector<Direction> directions_;
  Index rank_ = 0;
};

}  // namespace nacre

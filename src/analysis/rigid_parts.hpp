#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/vector3.hpp"
#include "nacre/model/model.hpp"

namespace nacre {

/// A model's motions that strain no shell, in a few unknowns. Shells that are connected make a rigid part,
/// and so does each other node.
class RigidParts {
 public:
  struct Part {
    Vector3 pivot{};   ///< the node whose translations are its unknowns
    Vector3 centre{};  ///< of its bounding box
    double size = 0;   ///< its other unknowns are the rotations times this length
    bool has_shells = false;
    std::array<Index, 6> unknowns{-1, -1, -1, -1, -1, -1};  ///< -1 where nothing acts
  };

  /// A coefficient and its unknown.
  using Term = std::pair<double, Index>;

  RigidParts(const Model& model, const Step& step, std::span<const Point> positions);

  [[nodiscard]] Index unknowns() const { return unknowns_; }
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  [[nodiscard]] const Part& part_of(Index node) const { return parts_[part_of_[node]]; }

  /// Appends `factor` times a degree of freedom of a node.
  void express(Index node, int dof, double factor, std::vector<Term>& terms) const;

 private:
  /// A node's turn about its normal, where no drill term ties it to the shell.
  struct Spin {
    Vector3 axis{};
    Index unknown = -1;
  };

  void connect(const Model& model);
  void measure(const Step& step);
  void number_unknowns(const Model& model);
  void find_spins(const Model& model, const Step& step);

  std::span<const Point> positions_;
  std::vector<Index> part_of_;
  std::vector<Part> parts_;
  std::vector<Spin> spins_;
  Index unknowns_ = 0;
};

}  // namespace nacre

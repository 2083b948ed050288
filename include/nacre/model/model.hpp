#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nacre/core/error.hpp"
#include "nacre/model/section.hpp"
#include "nacre/model/step.hpp"

// The problem to solve, in any consistent units. Every `Index` is a position in one of the
// model's arrays. A node's degrees of freedom are 0-2 (translations) and 3-5 (rotations).
// Later releases append members to these structs, so initialise them by name.

namespace nacre {

struct Node {
  Label label = 0;
  Point position{};
  std::optional<double> thickness{};  ///< for sections with nodal thickness
  std::optional<Point> normal{};      ///< of every shell at the node, in either sense and of any length
};

enum class ElementType { quad4, tri3 };

/// A shell.
struct Element {
  Label label = 0;
  ElementType type = ElementType::quad4;
  std::array<Index, 4> nodes{};  ///< anticlockwise about the positive normal; a triangle has the first three
  Index section = 0;

  [[nodiscard]] std::span<const Index> corners() const {
    return std::span(nodes).first(type == ElementType::tri3 ? 3 : 4);
  }
};

/// The normal of one element at one of its nodes. It takes precedence over `Node::normal`.
struct CornerNormal {
  Index element = 0;
  Index node = 0;
  Point normal{};
};

/// A rigid body at a node, with its centre there.
struct PointMass {
  Label label = 0;
  Index node = 0;
  double mass = 0;
  /// The tensor's entries 11, 22, 33, 12, 13 and 23 in global axes at the start. It turns with the node.
  std::array<double, 6> rotary_inertia{};
  double mass_damping = 0;  ///< Rayleigh's alpha
};

/// A linear spring and dashpot side by side.
struct Spring {
  enum class Kind {
    grounded,      ///< on `dofs[0]` of `nodes[0]`
    between_dofs,  ///< on `dofs[0]` of `nodes[0]` less `dofs[1]` of `nodes[1]`
    axial,         ///< on the distance of the two nodes
  };

  Label label = 0;
  Kind kind = Kind::grounded;
  std::array<Index, 2> nodes{};
  std::array<int, 2> dofs{};
  double stiffness = 0;
  double damping = 0;
};

/// Named nodes or shell elements, ascending by label and without repeats.
struct Set {
  std::string name{};
  std::vector<Index> members{};
};

struct Model {
  std::string title{};
  std::vector<Node> nodes{};  ///< a degree of freedom that nothing acts on stays at rest
  std::vector<Element> elements{};
  std::vector<Material> materials{};
  std::vector<ShellSection> sections{};
  std::vector<Set> node_sets{};
  std::vector<Set> element_sets{};
  std::vector<InitialVelocity> initial_velocities{};
  std::vector<Step> steps{};
  double fold_angle_degrees = 10.5;  ///< elements that meet at a larger angle form a fold
  std::vector<Orientation> orientations{};
  std::vector<CornerNormal> normals{};
  std::vector<PointMass> masses{};
  std::vector<Spring> springs{};
  std::vector<Amplitude> amplitudes{};
};

/// A fault in one part of a model. The text uses labels and names, and gives the likely fix.
class ModelError : public InputError {
 public:
  enum class Part {
    model,
    node,
    element,
    material,
    section,
    step,
    load,
    orientation,
    normal,
    mass,
    spring,
    amplitude
  };

  ModelError(Part part, Index index, const std::string& text)
      : InputError(text), part_(part), index_(index) {}

  [[nodiscard]] Part part() const { return part_; }
  [[nodiscard]] Index index() const { return index_; }

 private:
  Part part_;
  Index index_;
};

/// Throws `ModelError` unless every index, number and element shape of the model is usable.
void validate(const Model& model);

}  // namespace nacre

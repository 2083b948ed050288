#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nacre/core/error.hpp"
#include "nacre/core/types.hpp"

// The problem to solve, in any consistent units. Every `Index` is a position in one of the
// model's arrays. A node's degrees of freedom are 0-2 (translations) and 3-5 (rotations).
// Later releases append members to these structs, so initialise them by name.

namespace nacre {

struct Node {
  Label label = 0;
  Point position{};
};

enum class ElementType { quad4 };

struct Element {
  Label label = 0;
  ElementType type = ElementType::quad4;
  std::array<Index, 4> nodes{};  ///< anticlockwise about the positive normal
  Index section = 0;
};

/// Isotropic and linear elastic.
struct Material {
  std::string name{};
  double youngs_modulus = 0;
  double poissons_ratio = 0;
  std::optional<double> density{};
};

/// Homogeneous, with the nodes on its mid-surface.
struct ShellSection {
  Index material = 0;
  double thickness = 0;
};

/// Named nodes or elements, ascending by label and without repeats.
struct Set {
  std::string name{};
  std::vector<Index> members{};
};

/// Holds one degree of freedom at zero.
struct Support {
  Index node = 0;
  int dof = 0;
};

/// A force or moment of fixed direction that acts in full from the start of its step. Repeats add up.
struct PointLoad {
  Index node = 0;
  int dof = 0;
  double magnitude = 0;
};

struct InitialVelocity {
  Index node = 0;
  int dof = 0;
  double value = 0;
};

/// An implicit dynamic step with fixed increments. The last one is shortened to end at `period`.
struct Step {
  std::string name{};
  bool nonlinear_geometry = false;
  double increment = 0;
  double period = 0;
  double alpha = -0.05;             ///< of Hilber, Hughes and Taylor: at or below 0
  std::int64_t frame_interval = 1;  ///< increments between frames; the first and last are always kept
  std::vector<Support> supports{};  ///< all that act in the step
  std::vector<PointLoad> loads{};

  /// How many increments reach `period`. Rounding in the two given times never adds one.
  [[nodiscard]] std::int64_t increment_count() const;
  /// The step time after `n` increments: exactly n h, unless the last one was shortened.
  [[nodiscard]] double time_after(std::int64_t n) const;
};

struct Model {
  std::string title{};
  std::vector<Node> nodes{};  ///< one that no element uses stays at rest
  std::vector<Element> elements{};
  std::vector<Material> materials{};
  std::vector<ShellSection> sections{};
  std::vector<Set> node_sets{};
  std::vector<Set> element_sets{};
  std::vector<InitialVelocity> initial_velocities{};
  std::vector<Step> steps{};
  double fold_angle_degrees = 10.5;  ///< elements that meet at a larger angle form a fold
};

/// A fault in one part of a model. The text uses labels and names, and gives the likely fix.
class ModelError : public InputError {
 public:
  enum class Part { model, node, element, material, section, step, load };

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

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "deck/sources.hpp"
#include "nacre/model/model.hpp"

// What the cards say, before labels and names are resolved: a deck may use them before it defines them.

namespace nacre::deck {

/// As it is typed, quotes included. Empty if it is not given.
struct Name {
  std::string_view text{};
  Place place{};
};

/// Nodes or elements: a set, a label, or a range of labels.
struct Selection {
  Place place{};
  std::string_view set{};
  Label first = 0;
  Label last = 0;
  Label stride = 0;  ///< 0 unless it is a range

  [[nodiscard]] bool is_blank() const { return set.empty() && first == 0; }
};

/// What one card adds to a set.
struct SetCard {
  Name name{};
  std::vector<Selection> selections{};
  Index begin = 0;  ///< with `end`, the nodes or elements that the card itself defines
  Index end = 0;
};

/// The card that gives an element its properties.
enum class Property { section, mass, rotary_inertia, spring, dashpot };

/// A TYPE of *ELEMENT.
struct ElementKind {
  std::string_view name;
  std::size_t nodes;
  Property property;
  Spring::Kind spring = Spring::Kind::grounded;
};

struct ElementLine {
  Label label = 0;
  const ElementKind* kind = nullptr;
  std::array<Label, 4> nodes{};
  Place place{};
};

struct ThicknessLine {
  Selection nodes{};
  double thickness = 0;
};

struct NormalLine {
  Selection elements{}, nodes{};
  Point normal{};
};

struct MaterialCards {
  Name name{};
  Material material{};
  bool elastic = false;
  bool damped = false;
};

struct OrientationCard {
  Name name{};
  Orientation orientation{};
  bool has_normal_axis = false;
};

struct PlyLine {
  Name material{}, orientation{};
  Ply ply{};
};

struct SectionCard {
  Selection elements{};
  Name material{}, orientation{};
  std::vector<PlyLine> plies{};
  ShellSection section{};
};

/// *MASS, *ROTARY INERTIA, *SPRING or *DASHPOT.
struct DiscreteCard {
  Property property = Property::mass;
  Selection elements{};
  PointMass mass{};
  Spring spring{};  ///< its kind tells how many DOFs the card names
};

struct AmplitudeCard {
  Name name{};
  Amplitude amplitude{};
  bool is_absolute = false;  ///< it replaces a magnitude, rather than multiplying it
};

/// What a load's or support's card says of its amplitude.
struct AmplitudeUse {
  Name name{};
  double delay = 0;
};

struct SupportLine {
  Selection nodes{};
  unsigned dofs = 0;  ///< bit i holds DOF i
  double value = 0;
  Support::Kind kind = Support::Kind::displacement;
  AmplitudeUse amplitude{};
};

/// All of a load but its place and size. A point load has only `follower`.
struct LoadShape {
  DistributedLoad::Type type = DistributedLoad::Type::pressure;
  int edge = 0;
  Point direction{}, origin{};
  double zero_level = 0, full_level = 0;
  bool follower = true, constant_resultant = false;
  double sign = 1;  ///< from the deck's sense to the model's

  bool operator==(const LoadShape&) const = default;
};

struct LoadLine {
  Selection target{};
  int kind = 0;  ///< the DOF, or a number for the type of a distributed load
  double magnitude = 0;
  AmplitudeUse amplitude{};
  LoadShape shape{};
};

/// The lines of one keyword in a step.
template <class Line>
struct Lines {
  std::vector<Line> lines{};
  bool renews = false;  ///< OP=NEW
};

/// One DOF's velocity, or with an `axis` that of a rigid body.
struct VelocityLine {
  Selection nodes{};
  int dof = 0;
  double value = 0;  ///< the velocity, or the angular velocity
  Point translation{}, origin{};
  std::optional<Point> axis{};
};

/// How often output is asked for, if at all.
struct Rate {
  std::optional<std::int64_t> frequency{}, intervals{};
  std::optional<double> time_interval{};
};

/// An output card that lists variables.
struct VariableList {
  enum class Subject { nodes, elements, energies };

  Subject subject = Subject::energies;
  Name set{};
  std::vector<std::string> variables{};  ///< empty: all
};

/// *OUTPUT with the cards under it, or a card such as *NODE PRINT.
struct OutputCard {
  std::string_view keyword{};
  std::size_t step = 0;  ///< the first in which it holds
  bool is_history = false;
  bool adds = false;  ///< to the cards of its kind from earlier steps
  bool wants_all = false;
  Rate rate{};
  std::vector<VariableList> lists{};
};

struct StepCards {
  Place place{};
  Step step{};
  std::optional<bool> nonlinear_geometry{};
  std::optional<bool> ramps{};  ///< set by *STEP, or else by the procedure
  bool is_perturbation = false;
  std::optional<std::int64_t> most_increments{};
  std::optional<Place> procedure{};
  Lines<SupportLine> supports{};
  Lines<LoadLine> point_loads{}, distributed_loads{};
  bool ended = false;
};

/// The line that defines each part of a model.
struct SourceMap {
  std::vector<Place> nodes, elements, masses, springs, normals;
  std::vector<Place> materials, orientations, sections, amplitudes;
  std::vector<Place> steps;  ///< of the procedure, which holds the times and the scheme
  std::vector<Place> loads;  ///< through all steps: in each the point loads, then the distributed ones
};

struct Draft {
  Model model;  ///< the title and the nodes
  SourceMap places;
  std::vector<ElementLine> elements;
  std::vector<SetCard> node_sets;
  std::vector<SetCard> element_sets;
  std::vector<ThicknessLine> thicknesses;
  std::vector<NormalLine> normals;
  std::vector<MaterialCards> materials;
  std::vector<OrientationCard> orientations;
  std::vector<SectionCard> sections;
  std::vector<DiscreteCard> discrete_cards;
  std::vector<AmplitudeCard> amplitudes;
  std::vector<VelocityLine> velocities;
  Lines<SupportLine> supports;  ///< those before the first step
  std::vector<StepCards> steps;
  std::vector<OutputCard> outputs;

  [[nodiscard]] bool in_step() const { return !steps.empty() && !steps.back().ended; }
};

}  // namespace nacre::deck

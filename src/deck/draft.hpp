#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "deck/sources.hpp"
#include "nacre/model/model.hpp"

// What the cards say, before labels and names are resolved: a deck may use them before it defines them.

namespace nacre::deck {

/// As it is typed, quotes included.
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
};

/// What one card adds to a set.
struct SetCard {
  Name name{};
  std::vector<Selection> selections{};
  Index begin = 0;  ///< with `end`, the nodes or elements that the card itself defines
  Index end = 0;
};

struct MaterialCards {
  Name name{};
  Material material{};
  bool elastic = false;
};

struct SectionCard {
  Name elements{};
  Name material{};
  double thickness = 0;
};

struct SupportLine {
  Selection nodes{};
  unsigned dofs = 0;  ///< bit i holds DOF i
};

struct LoadLine {
  Selection nodes{};
  int dof = 0;
  double magnitude = 0;
};

struct StepCards {
  Place place{};
  Step step{};
  std::int64_t most_increments = 100;
  std::optional<Place> procedure{};
  std::vector<SupportLine> supports{};
  std::vector<LoadLine> loads{};
  bool ended = false;
};

/// The line that defines each part of a model.
struct SourceMap {
  std::vector<Place> nodes;
  std::vector<Place> elements;
  std::vector<Place> materials;
  std::vector<Place> sections;
  std::vector<Place> steps;  ///< of the procedure, which holds the times and the scheme
  std::vector<Place> loads;
};

struct Draft {
  Model model;  ///< the title, the nodes, and the elements' labels and types
  SourceMap places;
  std::vector<std::array<Label, 4>> element_nodes;
  std::vector<SetCard> node_sets;
  std::vector<SetCard> element_sets;
  std::vector<MaterialCards> materials;
  std::vector<SectionCard> sections;
  std::vector<SupportLine> supports;  ///< those before the first step
  std::vector<StepCards> steps;
  std::optional<std::int64_t> frame_interval;

  [[nodiscard]] bool in_step() const { return !steps.empty() && !steps.back().ended; }
};

}  // namespace nacre::deck

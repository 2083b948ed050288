#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "deck/catalogue.hpp"
#include "deck/draft.hpp"
#include "deck/sources.hpp"

namespace nacre::deck {

/// Resolves every label and name, and so completes `draft.model` and `draft.places`.
void build_model(Draft& draft, Sources& sources);

/// What the stages of `build_model` share: the draft, and its nodes and elements by label and by set.
class Builder {
 public:
  /// Gives the model its shells, masses and springs, still without their properties.
  Builder(Draft& cards, Sources& files);

  /// As `Catalogue::select`, with a word on an empty set or on a set of the other kind.
  [[nodiscard]] std::span<const Index> select_nodes(const Selection& selection, std::string_view user);
  [[nodiscard]] std::span<const Index> select_elements(const Selection& selection, std::string_view user);

  /// `element` is a position in `Draft::elements`, where all types are together.
  [[nodiscard]] Property property_of(Index element) const { return draft.elements[element].kind->property; }
  /// Its position among the model's shells, masses or springs.
  [[nodiscard]] Index slot_of(Index element) const { return slots_[element]; }
  /// The model's indices of the shells among these elements.
  [[nodiscard]] std::vector<Index> shells_among(std::span<const Index> members) const;

  const Draft& draft;
  Model& model;
  SourceMap& places;
  Sources& sources;
  Catalogue nodes;
  Catalogue elements;

 private:
  void add_element(const ElementLine& line);

  std::vector<Index> slots_;
};

/// Materials, orientations and sections, the values of masses and springs, nodal thicknesses and normals.
void build_properties(Builder& builder);
/// Amplitudes, and the steps with all that acts in each.
void build_steps(Builder& builder);
void build_initial_velocities(Builder& builder);

}  // namespace nacre::deck

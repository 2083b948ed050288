#pragma once

#include "deck/card.hpp"
#include "deck/draft.hpp"

// One handler for each keyword that is read. Its placement and parameters have been checked already.

namespace nacre::deck {

// mesh_cards.cpp
void read_heading(Card& card, Draft& draft);
void read_nodes(Card& card, Draft& draft);
void read_elements(Card& card, Draft& draft);
void read_node_set(Card& card, Draft& draft);
void read_element_set(Card& card, Draft& draft);

// property_cards.cpp
void read_material(Card& card, Draft& draft);
void read_elastic(Card& card, Draft& draft);
void read_density(Card& card, Draft& draft);
void read_shell_section(Card& card, Draft& draft);

// step_cards.cpp
void read_step(Card& card, Draft& draft);
void read_dynamic(Card& card, Draft& draft);
void read_boundary(Card& card, Draft& draft);
void read_point_loads(Card& card, Draft& draft);
void read_output(Card& card, Draft& draft);
void read_end_step(Card& card, Draft& draft);

/// A field that holds a label or the name of a set.
[[nodiscard]] Selection selection_in(const Field& field);

[[nodiscard]] inline Name name_in(const Field& field) {
  return {.text = field.text(), .place = field.place()};
}

}  // namespace nacre::deck

#pragma once

#include "deck/card.hpp"
#include "deck/draft.hpp"
#include "model/faults.hpp"

// One handler for each keyword that is read. Its placement and parameters have been checked already.

namespace nacre::deck {

// mesh_cards.cpp
void read_heading(Card& card, Draft& draft);
void read_nodes(Card& card, Draft& draft);
void read_elements(Card& card, Draft& draft);
void read_node_set(Card& card, Draft& draft);
void read_element_set(Card& card, Draft& draft);
void read_nodal_thickness(Card& card, Draft& draft);
void read_normals(Card& card, Draft& draft);
[[nodiscard]] const std::vector<ElementKind>& element_kinds();

// material_cards.cpp
void read_material(Card& card, Draft& draft);
void read_elastic(Card& card, Draft& draft);
void read_density(Card& card, Draft& draft);
void read_damping(Card& card, Draft& draft);

// section_cards.cpp
void read_shell_section(Card& card, Draft& draft);
void read_transverse_shear(Card& card, Draft& draft);
void read_orientation(Card& card, Draft& draft);
void read_mass(Card& card, Draft& draft);
void read_rotary_inertia(Card& card, Draft& draft);
void read_spring_or_dashpot(Card& card, Draft& draft);

// amplitude_card.cpp
void read_amplitude(Card& card, Draft& draft);

// step_cards.cpp
void read_step(Card& card, Draft& draft);
void read_static(Card& card, Draft& draft);
void read_dynamic(Card& card, Draft& draft);
void read_frequency(Card& card, Draft& draft);
void read_end_step(Card& card, Draft& draft);

// load_cards.cpp
void read_boundary(Card& card, Draft& draft);
void read_point_loads(Card& card, Draft& draft);
void read_distributed_loads(Card& card, Draft& draft);
void read_initial_conditions(Card& card, Draft& draft);

// output_cards.cpp
void read_output(Card& card, Draft& draft);
void read_output_variables(Card& card, Draft& draft);
void read_print_or_file(Card& card, Draft& draft);

// fields.cpp: what several cards hold

/// A field that holds a label or the name of a set.
[[nodiscard]] Selection selection_in(const Field& field);
/// From the deck's 1 to 6 to the model's 0 to 5.
[[nodiscard]] int dof_in(const Field& field);
/// Three fields from `first` on, of which a blank one is 0.
[[nodiscard]] Point point_in(const Row& row, std::size_t first, std::string_view what);
[[nodiscard]] Point direction_in(const Row& row, std::size_t first, std::string_view what);
/// The number that a parameter is set to, or `otherwise`.
[[nodiscard]] double real_parameter(const Card& card, std::string_view parameter, double otherwise);

[[nodiscard]] inline Name name_in(const Field& field) {
  return {.text = field.text(), .place = field.place()};
}

/// Fails at the card, row or field if there is a fault.
template <class Text>
void refuse(const Text& at, const Fault& fault) {
  if (fault) at.fail(*fault);
}

}  // namespace nacre::deck

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "deck/handlers.hpp"
#include "deck/limits.hpp"

namespace nacre::deck {
namespace {

Name set_name_in(const Field& field) {
  if (field.is_number()) {
    field.fail(fmt::format("the set name {} would be read as a label\nStart it with a letter, or quote it.",
                           excerpt(field.text())));
  }
  return name_in(field);
}

/// Puts the items from `begin` to `end` into the set that the card's parameter names, if it has one.
void add_defined(const Field& name, std::size_t begin, std::size_t end, std::vector<SetCard>& sets) {
  if (name.empty()) return;
  sets.push_back(
      {.name = set_name_in(name), .begin = static_cast<Index>(begin), .end = static_cast<Index>(end)});
}

/// "7, 0,5, 1" has the right number of fields, but only because z is left out.
void refuse_split_coordinate(const Row& row) {
  const bool in_x = row.splits_number(1);
  if (in_x == row.splits_number(2) || !row.is_spaced()) return;
  const std::size_t left = in_x ? 1 : 2;
  if (row[left + 1].text() != "0") row.refuse_split_number(left);
}

/// Fields 5 to 7 give a normal, unless they are all blank or zero.
std::optional<Point> normal_in(const Row& row) {
  if (row.size() <= 4) return {};
  // Coordinates with decimal commas fill these fields too, but hardly with three direction cosines.
  const Point normal = point_in(row, 4, "a component of the normal");
  const bool is_unit = std::abs(std::hypot(normal[0], normal[1], normal[2]) - 1) < 0.01;
  if (row.splits_any_number() && (row.is_spaced() || row.size() < 7 || !is_unit)) {
    row.expect_at_most(4, "label, x, y, z (or 7, with the direction cosines of a normal)");
  }
  row.expect_at_most(7, "label, x, y, z, three components of the normal");
  if (normal == Point{}) return {};
  return normal;
}

Selection range_in(const Row& row) {
  row.expect_at_most(3, "first label, last label, increment");
  const Label first = row[0].label("the first label");
  const Label last = row[1].integer("the last label", first);
  const Label stride = row[2].empty() ? 1 : row[2].integer("the increment", 1);
  if ((last - first) / stride >= max_expansion) {
    row.fail(fmt::format("this range is past the limit of {} labels", max_expansion));
  }
  return {.place = row.place(), .first = first, .last = last, .stride = stride};
}

SetCard read_set(Card& card, std::string_view parameter) {
  SetCard set{.name = set_name_in(card.value(parameter))};
  const bool generate = card.has("GENERATE");
  while (const Row* row = card.next_row()) {
    if (generate) {
      set.selections.push_back(range_in(*row));
      continue;
    }
    for (std::size_t i = 0; i < row->size(); ++i) {
      if (!(*row)[i].empty()) set.selections.push_back(selection_in((*row)[i]));
    }
  }
  return set;
}

}  // namespace

const std::vector<ElementKind>& element_kinds() {
  using enum Spring::Kind;
  static const std::vector<ElementKind> kinds{{"S4", 4, Property::section},
                                              {"S4R", 4, Property::section},
                                              {"S3", 3, Property::section},
                                              {"S3R", 3, Property::section},
                                              {"STRI3", 3, Property::section},
                                              {"MASS", 1, Property::mass},
                                              {"ROTARYI", 1, Property::rotary_inertia},
                                              {"SPRING1", 1, Property::spring, grounded},
                                              {"SPRING2", 2, Property::spring, between_dofs},
                                              {"SPRINGA", 2, Property::spring, axial},
                                              {"DASHPOT1", 1, Property::dashpot, grounded},
                                              {"DASHPOT2", 2, Property::dashpot, between_dofs},
                                              {"DASHPOTA", 2, Property::dashpot, axial}};
  return kinds;
}

void read_heading(Card& card, Draft& draft) {
  while (const std::optional<Line> line = card.next_line()) {
    if (draft.model.title.empty()) draft.model.title = line->text;
  }
}

void read_nodes(Card& card, Draft& draft) {
  std::vector<Node>& nodes = draft.model.nodes;
  const std::size_t begin = nodes.size();
  while (const Row* next = card.next_row()) {
    const Row& row = *next;
    const Label label = row[0].label("the node label");
    const std::optional<Point> normal = normal_in(row);
    refuse_split_coordinate(row);
    nodes.push_back(
        {.label = label,
         .position = {row[1].real_or_zero("the x coordinate"), row[2].real_or_zero("the y coordinate"),
                      row[3].real_or_zero("the z coordinate")},
         .normal = normal});
    draft.places.nodes.push_back(row.place());
  }
  add_defined(card.value("NSET"), begin, nodes.size(), draft.node_sets);
}

void read_elements(Card& card, Draft& draft) {
  const ElementKind& kind =
      *std::ranges::find(element_kinds(), card.value("TYPE").text(), &ElementKind::name);
  if (kind.name == "STRI3") {
    card.sources().notify(Severity::note, card.place(),
                          "STRI3 is read as S3, which also deforms in transverse shear");
  }
  if (kind.name == "S4R") {
    card.sources().notify(Severity::note, card.place(),
                          "S4R is read as S4, which is fully integrated and has no hourglass modes");
  }
  std::vector<ElementLine>& elements = draft.elements;
  const std::size_t begin = elements.size();
  while (const Row* row = card.next_row()) {
    const Place place = row->place();
    const Label label = (*row)[0].label("the element label");
    std::array<Label, 4> nodes{};
    std::size_t count = 0;
    // A final comma carries the list of nodes on to the next line.
    for (std::size_t first = 1; row != nullptr; first = 0) {
      for (std::size_t i = first; i < row->size(); ++i, ++count) {
        if (count < kind.nodes) nodes[count] = (*row)[i].label("a node label");
      }
      row = count < kind.nodes && row->ends_in_comma() ? card.next_row() : nullptr;
    }
    if (count != kind.nodes) {
      constexpr std::array counted{"one node", "two nodes", "three nodes", "four nodes"};
      card.sources().fail(
          place, fmt::format("element {} lists {} nodes, and {} takes {}\n"
                             "Give the label and {}. A line that ends in a comma goes on in the next.",
                             label, count, kind.name, kind.nodes, counted[kind.nodes - 1]));
    }
    elements.push_back({.label = label, .kind = &kind, .nodes = nodes, .place = place});
  }
  add_defined(card.value("ELSET"), begin, elements.size(), draft.element_sets);
}

void read_node_set(Card& card, Draft& draft) {
  draft.node_sets.push_back(read_set(card, "NSET"));
}

void read_element_set(Card& card, Draft& draft) {
  draft.element_sets.push_back(read_set(card, "ELSET"));
}

void read_nodal_thickness(Card& card, Draft& draft) {
  while (const Row* row = card.next_row()) {
    row->refuse_split_number(1);
    row->expect_at_most(2, "node or set, thickness");
    draft.thicknesses.push_back({selection_in((*row)[0]), (*row)[1].real("the thickness")});
    refuse(*row, thickness_fault(draft.thicknesses.back().thickness));
  }
}

void read_normals(Card& card, Draft& draft) {
  while (const Row* row = card.next_row()) {
    row->expect_at_most(5, "element or set, node or set, three components of the normal");
    draft.normals.push_back(
        {selection_in((*row)[0]), selection_in((*row)[1]), direction_in(*row, 2, "the normal")});
  }
}

}  // namespace nacre::deck

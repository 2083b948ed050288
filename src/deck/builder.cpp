#include "deck/builder.hpp"

#include <fmt/core.h>

#include <utility>

#include "deck/text.hpp"

namespace nacre::deck {
namespace {

std::vector<Place> places_of(const std::vector<ElementLine>& lines) {
  std::vector<Place> places;
  places.reserve(lines.size());
  for (const ElementLine& line : lines) places.push_back(line.place);
  return places;
}

std::span<const Index> select_or_warn(Catalogue& catalogue, std::string_view kind, const Selection& selection,
                                      std::string_view user, Sources& sources) {
  const std::span<const Index> members = catalogue.select(selection, user);
  if (members.empty()) {
    sources.notify(Severity::warning, selection.place,
                   fmt::format("{} set \"{}\" is empty, so {} on it does nothing", kind,
                               excerpt(unquoted(selection.set)), user));
  }
  return members;
}

}  // namespace

Builder::Builder(Draft& cards, Sources& files)
    : draft(cards),
      model(cards.model),
      places(cards.places),
      sources(files),
      nodes(files, "node", labels_of(model.nodes), places.nodes),
      elements(files, "element", labels_of(cards.elements), places_of(cards.elements)) {
  model.elements.reserve(draft.elements.size());
  for (const ElementLine& line : draft.elements) add_element(line);
  nodes.define_sets(draft.node_sets, "*NSET");
  elements.define_sets(draft.element_sets, "*ELSET");
}

void Builder::add_element(const ElementLine& line) {
  std::array<Index, 4> indices{};
  for (std::size_t i = 0; i < line.kind->nodes; ++i) {
    const auto node = nodes.find(line.nodes[i]);
    if (!node) {
      sources.fail(line.place, fmt::format("element {} uses node {}, which is not defined\n"
                                           "Add the node under *NODE, or correct the label.",
                                           line.label, line.nodes[i]));
    }
    indices[i] = *node;
  }
  const auto add = [&]<class Item>(std::vector<Item>& items, std::vector<Place>& lines, const Item& item) {
    slots_.push_back(static_cast<Index>(items.size()));
    items.push_back(item);
    lines.push_back(line.place);
  };
  switch (line.kind->property) {
    case Property::section:
      add(model.elements, places.elements,
          Element{.label = line.label,
                  .type = line.kind->nodes == 3 ? ElementType::tri3 : ElementType::quad4,
                  .nodes = indices});
      break;
    case Property::mass:
    case Property::rotary_inertia:
      add(model.masses, places.masses, PointMass{.label = line.label, .node = indices[0]});
      break;
    case Property::spring:
    case Property::dashpot:
      add(model.springs, places.springs,
          Spring{.label = line.label, .kind = line.kind->spring, .nodes = {indices[0], indices[1]}});
      break;
  }
}

std::span<const Index> Builder::select_nodes(const Selection& selection, std::string_view user) {
  if (!nodes.has_set(selection.set) && elements.has_set(selection.set)) {
    sources.fail(selection.place, fmt::format("{} takes nodes, and \"{}\" is an element set\n"
                                              "List the nodes under *NSET, and name that set here.",
                                              user, excerpt(unquoted(selection.set))));
  }
  return select_or_warn(nodes, "node", selection, user, sources);
}

std::span<const Index> Builder::select_elements(const Selection& selection, std::string_view user) {
  if (!elements.has_set(selection.set) && nodes.has_set(selection.set)) {
    sources.fail(selection.place, fmt::format("{} takes elements, and \"{}\" is a node set\n"
                                              "List the elements under *ELSET, and name that set here.",
                                              user, excerpt(unquoted(selection.set))));
  }
  return select_or_warn(elements, "element", selection, user, sources);
}

std::vector<Index> Builder::shells_among(std::span<const Index> members) const {
  std::vector<Index> shells;
  shells.reserve(members.size());
  for (const Index element : members) {
    if (property_of(element) == Property::section) shells.push_back(slot_of(element));
  }
  return shells;
}

void build_model(Draft& draft, Sources& sources) {
  Builder builder(draft, sources);
  build_properties(builder);
  build_steps(builder);
  build_initial_velocities(builder);
  draft.model.node_sets = builder.nodes.take_sets();
  for (Set& set : builder.elements.take_sets()) {
    std::vector<Index> shells = builder.shells_among(set.members);
    if (shells.empty() && !set.members.empty()) continue;
    draft.model.element_sets.push_back({std::move(set.name), std::move(shells)});
  }
}

}  // namespace nacre::deck

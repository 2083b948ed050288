#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "deck/builder.hpp"
#include "deck/names.hpp"
#include "deck/text.hpp"

namespace nacre::deck {
namespace {

constexpr Index unassigned = -1;

std::string_view keyword_of(Property property) {
  constexpr std::array keywords{"*SHELL SECTION", "*MASS", "*ROTARY INERTIA", "*SPRING", "*DASHPOT"};
  return keywords[static_cast<std::size_t>(property)];
}

/// Gives each element the properties of exactly one card.
class Assignment {
 public:
  explicit Assignment(Builder& builder)
      : builder_(builder),
        draft_(builder.draft),
        model_(builder.model),
        sources_(builder.sources),
        materials_(sources_, "material"),
        orientations_(sources_, "orientation"),
        given_at_(draft_.elements.size()) {}

  void build() {
    add_materials();
    for (const OrientationCard& card : draft_.orientations) {
      orientations_.define_once(card.name);
      model_.orientations.push_back(card.orientation);
      builder_.places.orientations.push_back(card.name.place);
    }
    for (const SectionCard& card : draft_.sections) add_section(card);
    for (const DiscreteCard& card : draft_.discrete_cards) add_values(card);
    refuse_bare_elements();
  }

 private:
  /// A material without *ELASTIC stays out of the model, and is an error only if a section uses it.
  void add_materials() {
    for (const MaterialCards& cards : draft_.materials) {
      materials_.define_once(cards.name);
      material_indices_.push_back(cards.elastic ? static_cast<Index>(model_.materials.size()) : unassigned);
      if (!cards.elastic) continue;
      model_.materials.push_back(cards.material);
      builder_.places.materials.push_back(cards.name.place);
    }
  }

  [[nodiscard]] Index material_named(const Name& name) const {
    const Index number = materials_.find(name, "*SHELL SECTION");
    if (material_indices_[number] == unassigned) {
      sources_.fail(
          materials_.place(number),
          fmt::format("material \"{}\" has no *ELASTIC\nAdd it, with Young's modulus and Poisson's ratio.",
                      excerpt(draft_.materials[number].material.name)));
    }
    return material_indices_[number];
  }

  [[nodiscard]] std::optional<Index> orientation_named(const Name& name) const {
    if (name.text.empty()) return {};
    const Index number = orientations_.find(name, "*SHELL SECTION");
    if (draft_.orientations[number].has_normal_axis) return number;
    sources_.fail(
        orientations_.place(number),
        "an orientation of a shell needs a second data line, with the axis that is nearest the normal\n"
        "Add the line \"3, 0\" to project axis 1 on the shell, as CalculiX does.");
  }

  /// The elements of a card's set.
  std::span<const Index> claim(const Selection& set, Property property) {
    const std::span<const Index> members = builder_.elements.select(set, keyword_of(property));
    for (const Index e : members) {
      const ElementLine& line = draft_.elements[e];
      if (line.kind->property != property) {
        sources_.fail(set.place,
                      fmt::format("element {} is of type {}, which takes {}\nKeep it out of this card's set.",
                                  line.label, line.kind->name, keyword_of(line.kind->property)));
      }
      if (given_at_[e]) {
        sources_.fail(
            set.place,
            fmt::format(
                "element {} has two {}\nKeep it in the set of only one. The first is at {}.", line.label,
                property == Property::section ? "sections" : fmt::format("{} cards", keyword_of(property)),
                sources_.where(*given_at_[e])));
      }
      given_at_[e] = set.place;
    }
    return members;
  }

  void add_section(const SectionCard& card) {
    for (const Index e : claim(card.elements, Property::section)) {
      model_.elements[builder_.slot_of(e)].section = static_cast<Index>(model_.sections.size());
    }
    ShellSection& section = model_.sections.emplace_back(card.section);
    builder_.places.sections.push_back(card.elements.place);
    section.orientation = orientation_named(card.orientation);
    if (card.plies.empty()) section.material = material_named(card.material);
    for (const PlyLine& line : card.plies) {
      Ply& ply = section.plies.emplace_back(line.ply);
      ply.material = material_named(line.material);
      ply.orientation = orientation_named(line.orientation);
    }
  }

  void add_values(const DiscreteCard& card) {
    for (const Index e : claim(card.elements, card.property)) {
      const Index slot = builder_.slot_of(e);
      if (card.property == Property::mass || card.property == Property::rotary_inertia) {
        PointMass& mass = model_.masses[slot];
        mass = {mass.label, mass.node, card.mass.mass, card.mass.rotary_inertia, card.mass.mass_damping};
        builder_.places.masses[slot] = card.elements.place;
        continue;
      }
      Spring& spring = model_.springs[slot];
      if (spring.kind != card.spring.kind) {
        constexpr std::array needs{"a line with its DOF", "a line with a DOF for each node",
                                   "no line of DOFs"};
        sources_.fail(card.elements.place,
                      fmt::format("element {} is of type {}, whose {} takes {}, and then one with the value",
                                  spring.label, draft_.elements[e].kind->name, keyword_of(card.property),
                                  needs[static_cast<std::size_t>(spring.kind)]));
      }
      spring = {spring.label,     spring.kind,           spring.nodes,
                card.spring.dofs, card.spring.stiffness, card.spring.damping};
    }
  }

  void refuse_bare_elements() const {
    const auto bare = std::ranges::find(given_at_, false, &std::optional<Place>::has_value);
    if (bare == given_at_.end()) return;
    const auto others = std::count_if(bare + 1, given_at_.end(), [](const auto& place) { return !place; });
    const ElementLine& line = draft_.elements[bare - given_at_.begin()];
    const Property property = line.kind->property;
    sources_.fail(
        line.place,
        fmt::format("element {} {} no {}\nPut it in a set that a {} names with ELSET.", line.label,
                    others > 0 ? fmt::format("and {} more have", others) : "has",
                    property == Property::section ? "section" : "properties", keyword_of(property)));
  }

  Builder& builder_;
  const Draft& draft_;
  Model& model_;
  Sources& sources_;
  Names materials_;
  Names orientations_;
  std::vector<Index> material_indices_;         ///< in the model, for each number of `materials_`
  std::vector<std::optional<Place>> given_at_;  ///< the card that each element has its properties from
};

void add_thicknesses(Builder& builder) {
  const std::vector<ThicknessLine>& lines = builder.draft.thicknesses;
  for (const ThicknessLine& line : lines) {
    for (const Index node : builder.select_nodes(line.nodes, "*NODAL THICKNESS")) {
      builder.model.nodes[node].thickness = line.thickness;
    }
  }
  if (lines.empty() || std::ranges::any_of(builder.model.sections, &ShellSection::has_nodal_thickness))
    return;
  builder.sources.notify(
      Severity::warning, lines.front().nodes.place,
      "*NODAL THICKNESS has no effect, since no *SHELL SECTION has the parameter NODAL THICKNESS");
}

void add_normals(Builder& builder) {
  Model& model = builder.model;
  const auto label_of = [&](Index node) { return model.nodes[node].label; };
  for (const NormalLine& line : builder.draft.normals) {
    const std::size_t before = model.normals.size();
    const std::span<const Index> nodes = builder.select_nodes(line.nodes, "*NORMAL");
    for (const Index e : builder.shells_among(builder.select_elements(line.elements, "*NORMAL"))) {
      for (const Index node : model.elements[e].corners()) {
        if (!std::ranges::binary_search(nodes, label_of(node), {}, label_of)) continue;
        model.normals.push_back({e, node, line.normal});
        builder.places.normals.push_back(line.nodes.place);
      }
    }
    if (model.normals.size() > before) continue;
    builder.sources.fail(
        line.nodes.place,
        "none of these shells has one of these nodes\nGive the element or its set first, then the node.");
  }
}

}  // namespace

void build_properties(Builder& builder) {
  Assignment(builder).build();
  add_thicknesses(builder);
  add_normals(builder);
}

}  // namespace nacre::deck

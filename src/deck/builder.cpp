#include "deck/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "deck/catalogue.hpp"
#include "deck/names.hpp"
#include "deck/text.hpp"

namespace nacre::deck {
namespace {

constexpr Index unassigned = -1;

class Builder {
 public:
  Builder(Draft& draft, Sources& sources)
      : draft_(draft),
        model_(draft.model),
        places_(draft.places),
        sources_(sources),
        nodes_(sources, "node", labels_of(model_.nodes), places_.nodes),
        elements_(sources, "element", labels_of(model_.elements), places_.elements),
        materials_(sources, "material") {}

  void build() {
    connect_elements();
    nodes_.define_sets(draft_.node_sets, "*NSET");
    elements_.define_sets(draft_.element_sets, "*ELSET");
    add_materials();
    add_sections();
    std::vector<unsigned> fixed(model_.nodes.size());
    hold(draft_.supports, fixed);
    for (const StepCards& cards : draft_.steps) {
      hold(cards.supports, fixed);
      add_step(cards, fixed);
    }
    model_.node_sets = nodes_.take_sets();
    model_.element_sets = elements_.take_sets();
  }

 private:
  void connect_elements() {
    for (std::size_t e = 0; e < model_.elements.size(); ++e) {
      Element& element = model_.elements[e];
      for (std::size_t i = 0; i < element.nodes.size(); ++i) {
        const Label label = draft_.element_nodes[e][i];
        const auto node = nodes_.find(label);
        if (!node) {
          sources_.fail(places_.elements[e], fmt::format("element {} uses node {}, which is not defined\n"
                                                         "Add the node under *NODE, or correct the label.",
                                                         element.label, label));
        }
        element.nodes[i] = *node;
      }
    }
  }

  /// A material without *ELASTIC stays out of the model, and is an error only if a section uses it.
  void add_materials() {
    for (const MaterialCards& cards : draft_.materials) {
      if (const Index number = materials_.define(cards.name); number < std::ssize(material_indices_)) {
        sources_.fail(
            cards.name.place,
            fmt::format("material \"{}\" is defined twice\nRename or remove one. The first is at {}.",
                        excerpt(cards.material.name), sources_.where(materials_.place(number))));
      }
      material_indices_.push_back(cards.elastic ? static_cast<Index>(model_.materials.size()) : unassigned);
      if (!cards.elastic) continue;
      model_.materials.push_back(cards.material);
      places_.materials.push_back(cards.name.place);
    }
  }

  [[nodiscard]] Index material_of(const SectionCard& card) const {
    const Index number = materials_.find(card.material, "*SHELL SECTION");
    if (material_indices_[number] == unassigned) {
      sources_.fail(
          materials_.place(number),
          fmt::format("material \"{}\" has no *ELASTIC\nAdd it, with Young's modulus and Poisson's ratio.",
                      excerpt(draft_.materials[number].material.name)));
    }
    return material_indices_[number];
  }

  void add_sections() {
    for (Element& element : model_.elements) element.section = unassigned;
    for (const SectionCard& card : draft_.sections) {
      const Place place = card.elements.place;
      for (const Index e : elements_.select({.place = place, .set = card.elements.text}, "*SHELL SECTION")) {
        Element& element = model_.elements[e];
        if (element.section != unassigned) {
          sources_.fail(place, fmt::format("element {} has two sections\n"
                                           "Keep it in the set of only one. The first is at {}.",
                                           element.label, sources_.where(places_.sections[element.section])));
        }
        element.section = static_cast<Index>(model_.sections.size());
      }
      model_.sections.push_back({.material = material_of(card), .thickness = card.thickness});
      places_.sections.push_back(place);
    }

    const auto is_bare = [](const Element& element) { return element.section == unassigned; };
    const auto bare = std::find_if(model_.elements.begin(), model_.elements.end(), is_bare);
    if (bare == model_.elements.end()) return;
    const auto others = std::count_if(bare + 1, model_.elements.end(), is_bare);
    sources_.fail(places_.elements[bare - model_.elements.begin()],
                  fmt::format("element {} {} no section\n"
                              "Put every element in a set that a *SHELL SECTION names with ELSET.",
                              bare->label, others > 0 ? fmt::format("and {} more have", others) : "has"));
  }

  void hold(const std::vector<SupportLine>& lines, std::vector<unsigned>& fixed) {
    for (const SupportLine& line : lines) {
      for (const Index node : select_nodes(line.nodes, "*BOUNDARY")) fixed[node] |= line.dofs;
    }
  }

  std::span<const Index> select_nodes(const Selection& selection, std::string_view user) {
    if (!nodes_.has_set(selection.set) && elements_.has_set(selection.set)) {
      sources_.fail(selection.place, fmt::format("{} takes nodes, and \"{}\" is an element set\n"
                                                 "List the nodes under *NSET, and name that set here.",
                                                 user, excerpt(unquoted(selection.set))));
    }
    const std::span<const Index> nodes = nodes_.select(selection, user);
    if (nodes.empty()) {
      sources_.notify(Severity::warning, selection.place,
                      fmt::format("node set \"{}\" is empty, so {} on it does nothing",
                                  excerpt(unquoted(selection.set)), user));
    }
    return nodes;
  }

  void add_step(const StepCards& cards, const std::vector<unsigned>& fixed) {
    if (!cards.ended) {
      sources_.fail(cards.place, "this step has no *END STEP\nAdd it, or check that the file is complete.");
    }
    if (!cards.procedure) {
      sources_.fail(cards.place, "this step has no procedure\nAdd *DYNAMIC, DIRECT and its data line.");
    }
    Step step = cards.step;
    const std::int64_t count = step.increment_count();
    if (count > cards.most_increments) {
      sources_.fail(cards.place,
                    fmt::format("the step needs {0} increments, and INC allows {1}\n"
                                "Write INC={0} or more on this line. Without INC the limit is 100.",
                                count, cards.most_increments));
    }
    step.frame_interval = std::min(draft_.frame_interval.value_or(1), count);
    for (Index node = 0; node < std::ssize(fixed); ++node) {
      for (int dof = 0; dof < 6; ++dof) {
        if ((fixed[node] >> dof & 1U) != 0) step.supports.push_back({.node = node, .dof = dof});
      }
    }
    for (const LoadLine& line : cards.loads) {
      for (const Index node : select_nodes(line.nodes, "*CLOAD")) {
        step.loads.push_back({.node = node, .dof = line.dof, .magnitude = line.magnitude});
        places_.loads.push_back(line.nodes.place);
      }
    }
    model_.steps.push_back(std::move(step));
    places_.steps.push_back(*cards.procedure);
  }

  const Draft& draft_;
  Model& model_;
  SourceMap& places_;
  Sources& sources_;
  Catalogue nodes_;
  Catalogue elements_;
  Names materials_;
  std::vector<Index> material_indices_;  ///< in the model, for each number of `materials_`
};

}  // namespace

void build_model(Draft& draft, Sources& sources) {
  Builder(draft, sources).build();
}

}  // namespace nacre::deck

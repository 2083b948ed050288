#include <fmt/core.h>

#include "deck/handlers.hpp"
#include "model/faults.hpp"

namespace nacre::deck {
namespace {

void refuse_repeat(const Card& card, const MaterialCards& cards, bool given) {
  if (!given) return;
  card.fail(fmt::format("material \"{}\" has *{} twice\nRemove one, or start another *MATERIAL.",
                        excerpt(cards.material.name), card.keyword().name));
}

/// A property that is given at a single temperature holds at all of them.
void expect_constant(Card& card, const Field& temperature) {
  static_cast<void>(temperature.real_or_zero("the temperature"));
  if (const Row* row = card.next_row()) {
    row->fail(
        fmt::format("*{} takes one data line: values that depend on temperature are not supported\n"
                    "Keep the line for the working temperature.",
                    card.keyword().name));
  }
}

}  // namespace

void read_material(Card& card, Draft& draft) {
  const Name name = name_in(card.value("NAME"));
  draft.materials.push_back({.name = name, .material = {.name = model_name(name.text)}});
}

void read_elastic(Card& card, Draft& draft) {
  MaterialCards& cards = draft.materials.back();
  refuse_repeat(card, cards, cards.elastic);
  const Row& row = card.required_row(3, "Young's modulus, Poisson's ratio, optional temperature");
  if (row.size() > 2 || row[1].text().starts_with("00")) row.refuse_split_number(0);
  row.refuse_split_number(1);
  cards.material.youngs_modulus = row[0].real("Young's modulus");
  cards.material.poissons_ratio = row[1].real_or_zero("Poisson's ratio");
  cards.elastic = true;
  if (const Fault fault = elasticity_fault(cards.material)) row.fail(*fault);
  expect_constant(card, row[2]);
}

void read_density(Card& card, Draft& draft) {
  MaterialCards& cards = draft.materials.back();
  refuse_repeat(card, cards, cards.material.density.has_value());
  const Row& row = card.required_row(2, "density, optional temperature");
  row.refuse_split_number(0);
  cards.material.density = row[0].real("the density");
  if (const Fault fault = density_fault(cards.material)) row.fail(*fault);
  expect_constant(card, row[1]);
}

void read_shell_section(Card& card, Draft& draft) {
  if (const Field offset = card.value("OFFSET"); !offset.empty() && to_real(offset.text()) != 0.0) {
    offset.fail(
        fmt::format("*SHELL SECTION, OFFSET={} is not supported\n"
                    "Put the nodes on the mid-surface, where OFFSET is 0.",
                    excerpt(offset.text())));
  }
  const Row& row = card.required_row(2, "thickness, optional number of section points");
  row.refuse_split_number(0);
  const double thickness = row[0].real("the thickness");
  if (const Fault fault = thickness_fault(thickness)) row.fail(*fault);
  // Any rule of two points or more integrates an elastic section exactly, so the count has no effect.
  if (!row[1].empty() && row[1].integer("the number of section points", 0) == 1) {
    row.fail(
        "a single section point, which gives no bending stiffness, is not supported\nLeave the field out.");
  }
  draft.sections.push_back({.elements = name_in(card.value("ELSET")),
                            .material = name_in(card.value("MATERIAL")),
                            .thickness = thickness});
}

}  // namespace nacre::deck

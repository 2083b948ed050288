#include <fmt/core.h>

#include "deck/handlers.hpp"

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
        fmt::format("*{} takes one set of values: those that depend on temperature are not supported\n"
                    "Keep the line for the working temperature.",
                    card.keyword().name));
  }
}

void read_isotropic(Card& card, Material& material) {
  const Row& row = card.required_row(3, "Young's modulus, Poisson's ratio, optional temperature");
  if (row.size() > 2 || row[1].text().starts_with("00")) row.refuse_split_number(0);
  row.refuse_split_number(1);
  material.youngs_modulus = row[0].real("Young's modulus");
  material.poissons_ratio = row[1].real_or_zero("Poisson's ratio");
  refuse(row, elasticity_fault(material));
  expect_constant(card, row[2]);
}

void read_lamina(Card& card, Material& material) {
  const Row& row = card.required_row(7, "E1, E2, nu12, G12, G13, G23, optional temperature");
  row.refuse_split_number(2);
  material.lamina = Lamina{row[0].real("E1"),  row[1].real("E2"),  row[2].real_or_zero("nu12"),
                           row[3].real("G12"), row[4].real("G13"), row[5].real("G23")};
  refuse(row, elasticity_fault(material));
  expect_constant(card, row[6]);
}

/// In plane stress E3, nu13 and nu23 have no effect.
void read_engineering_constants(Card& card, Material& material) {
  const Row& row = card.required_row(8, "E1, E2, E3, nu12, nu13, nu23, G12, G13");
  static_cast<void>(point_in(row, 2, "an elastic constant"));
  static_cast<void>(row[5].real_or_zero("nu23"));
  Lamina lamina{row[0].real("E1"), row[1].real("E2"), row[3].real_or_zero("nu12"), row[6].real("G12"),
                row[7].real("G13")};
  const Row& second = card.required_row(2, "G23, optional temperature");
  second.refuse_split_number(0);
  lamina.g23 = second[0].real("G23");
  material.lamina = lamina;
  refuse(card, elasticity_fault(material));
  expect_constant(card, second[1]);
}

}  // namespace

void read_material(Card& card, Draft& draft) {
  const Name name = name_in(card.value("NAME"));
  draft.materials.push_back({.name = name, .material = {.name = model_name(name.text)}});
}

void read_elastic(Card& card, Draft& draft) {
  MaterialCards& cards = draft.materials.back();
  refuse_repeat(card, cards, cards.elastic);
  cards.elastic = true;
  const std::string_view type = card.value("TYPE").text();
  if (type == "LAMINA") {
    read_lamina(card, cards.material);
  } else if (type == "ENGINEERING CONSTANTS") {
    read_engineering_constants(card, cards.material);
  } else {
    read_isotropic(card, cards.material);
  }
}

void read_density(Card& card, Draft& draft) {
  MaterialCards& cards = draft.materials.back();
  refuse_repeat(card, cards, cards.material.density.has_value());
  const Row& row = card.required_row(2, "density, optional temperature");
  row.refuse_split_number(0);
  cards.material.density = row[0].real("the density");
  refuse(row, density_fault(cards.material));
  expect_constant(card, row[1]);
}

void read_damping(Card& card, Draft& draft) {
  MaterialCards& cards = draft.materials.back();
  refuse_repeat(card, cards, cards.damped);
  cards.damped = true;
  cards.material.mass_damping = real_parameter(card, "ALPHA", 0);
  cards.material.stiffness_damping = real_parameter(card, "BETA", 0);
  refuse(card, damping_fault(cards.material));
}

}  // namespace nacre::deck

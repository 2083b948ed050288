#include <fmt/core.h>

#include <algorithm>

#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

Selection element_set_of(const Card& card) {
  return {.place = card.value("ELSET").place(), .set = card.value("ELSET").text()};
}

double offset_of(const Card& card) {
  const Field field = card.value("OFFSET");
  const std::string word = folded(field.text());
  if (word == "SPOS") return 0.5;
  if (word == "SNEG") return -0.5;
  if (field.empty() || to_real(field.text())) return field.real_or_zero("OFFSET");
  field.fail(fmt::format("*SHELL SECTION, OFFSET={} is not supported\nOFFSET takes a number, SPOS or SNEG.",
                         excerpt(field.text())));
}

/// Any rule of two points or more integrates an elastic layer exactly, so the count has no other effect.
bool has_one_point(const Field& field) {
  return !field.empty() && field.integer("the number of section points", 0) == 1;
}

constexpr std::string_view single_point_fault =
    "a single section point, which gives no bending stiffness, is not supported\nLeave the field out.";

void read_homogeneous(Card& card, SectionCard& cards) {
  if (!card.has("MATERIAL"))
    card.fail("*SHELL SECTION needs the parameter MATERIAL\nAdd MATERIAL=..., or COMPOSITE.");
  if (card.has("SYMMETRIC"))
    card.fail("SYMMETRIC mirrors plies, and this section has none\nAdd COMPOSITE, or remove it.");
  const std::string_view layout = "thickness, optional number of section points";
  const Row* row = cards.section.has_nodal_thickness ? card.next_row() : &card.required_row(2, layout);
  if (row == nullptr) return;
  row->expect_at_most(2, layout);
  row->refuse_split_number(0);
  if (cards.section.has_nodal_thickness) {
    cards.section.thickness = (*row)[0].real_or_zero("the thickness");
  } else {
    cards.section.thickness = (*row)[0].real("the thickness");
    refuse(*row, thickness_fault(cards.section.thickness));
  }
  if (has_one_point((*row)[1])) row->fail(single_point_fault);
}

PlyLine ply_in(const Row& row) {
  row.expect_at_most(5, "thickness, section points, material, angle or orientation, name");
  if (row[2].empty() || row[2].is_number()) {
    row.refuse_split_number(0);
    row.fail(
        "the ply's material is missing\nGive the thickness, the section points or a blank, and the "
        "material.");
  }
  row.refuse_split_number(3);
  PlyLine line{.material = name_in(row[2]), .ply = {.thickness = row[0].real("the ply's thickness")}};
  refuse(row, positive_fault("the ply's thickness", line.ply.thickness));
  if (row[3].empty() || to_real(row[3].text())) {
    line.ply.angle_degrees = row[3].real_or_zero("the ply's angle");
  } else {
    line.orientation = name_in(row[3]);
  }
  return line;
}

void read_plies(Card& card, std::vector<PlyLine>& plies) {
  if (card.has("MATERIAL"))
    card.fail("a COMPOSITE section takes its materials from its plies\nRemove MATERIAL.");
  bool one_point = false;
  while (const Row* row = card.next_row()) {
    plies.push_back(ply_in(*row));
    one_point = has_one_point((*row)[1]);
  }
  if (plies.empty())
    card.fail("this section has no plies\nAdd a line for each: thickness, , material, angle.");
  if (card.has("SYMMETRIC")) {
    const std::vector<PlyLine> half = plies;
    plies.insert(plies.end(), half.rbegin(), half.rend());
  }
  if (plies.size() == 1 && one_point) card.fail(single_point_fault);
}

void add_point_mass(const Card& card, Property property, PointMass mass, Draft& draft) {
  mass.mass_damping = real_parameter(card, "ALPHA", 0);
  refuse(card, nonnegative_fault("ALPHA", mass.mass_damping));
  draft.discrete_cards.push_back({.property = property, .elements = element_set_of(card), .mass = mass});
}

}  // namespace

void read_shell_section(Card& card, Draft& draft) {
  SectionCard cards{.elements = element_set_of(card),
                    .material = name_in(card.value("MATERIAL")),
                    .orientation = name_in(card.value("ORIENTATION")),
                    .section = {.offset = offset_of(card),
                                .has_nodal_thickness = card.has("NODAL THICKNESS"),
                                .added_mass = real_parameter(card, "DENSITY", 0)}};
  if (card.has("COMPOSITE")) {
    read_plies(card, cards.plies);
  } else {
    read_homogeneous(card, cards);
  }
  draft.sections.push_back(std::move(cards));
}

void read_transverse_shear(Card& card, Draft& draft) {
  const Row& row = card.required_row(3, "K11, K22, K12");
  if (row.is_spaced() || row.size() == 2) row.refuse_split_number(0);
  if (row.is_spaced()) row.refuse_split_number(1);
  Point stiffness = point_in(row, 0, "a shear stiffness");
  // Where one of K11 and K22 is left out, the other stands for both.
  if (stiffness[0] == 0) stiffness[0] = stiffness[1];
  if (stiffness[1] == 0) stiffness[1] = stiffness[0];
  refuse(row, transverse_shear_fault(stiffness));
  draft.sections.back().section.transverse_shear = stiffness;
}

void read_orientation(Card& card, Draft& draft) {
  OrientationCard& cards = draft.orientations.emplace_back();
  cards.name = name_in(card.value("NAME"));
  Orientation& orientation = cards.orientation;
  orientation.name = model_name(cards.name.text);
  const std::string_view system = card.value("SYSTEM").text();
  if (system == "CYLINDRICAL") orientation.system = Orientation::System::cylindrical;
  if (system == "SPHERICAL") orientation.system = Orientation::System::spherical;

  const Row& points = card.required_row(9, "the point a, the point b, an optional origin");
  points.refuse_unspaced_comma();
  orientation.a = point_in(points, 0, "a coordinate of a");
  orientation.b = point_in(points, 3, "a coordinate of b");
  orientation.origin = point_in(points, 6, "a coordinate of the origin");
  refuse(points, orientation_fault(orientation));

  const Row* turn = card.next_row();
  if (turn == nullptr) return;
  turn->expect_at_most(2, "the axis nearest the normal, the angle about it");
  const std::int64_t axis = (*turn)[0].empty() ? 1 : (*turn)[0].integer("the axis", 1);
  if (axis > 3) turn->fail(fmt::format("the axis is {}, and must be 1, 2 or 3", axis));
  orientation.normal_axis = static_cast<int>(axis) - 1;
  orientation.angle_degrees = (*turn)[1].real_or_zero("the angle");
  cards.has_normal_axis = true;
}

void read_mass(Card& card, Draft& draft) {
  const Row& row = card.required_row(1, "mass");
  const double mass = row[0].real("the mass");
  refuse(row, nonnegative_fault("the mass", mass));
  add_point_mass(card, Property::mass, {.mass = mass}, draft);
}

void read_rotary_inertia(Card& card, Draft& draft) {
  const Row& row = card.required_row(6, "I11, I22, I33, I12, I13, I23");
  row.refuse_unspaced_comma();
  PointMass mass;
  for (std::size_t i = 0; i < mass.rotary_inertia.size(); ++i) {
    mass.rotary_inertia[i] = row[i].real_or_zero("a rotary inertia");
  }
  add_point_mass(card, Property::rotary_inertia, mass, draft);
}

// The line of DOFs is blank for an axial element, and blank lines are dropped: one line is the value alone.
void read_spring_or_dashpot(Card& card, Draft& draft) {
  const bool is_spring = card.keyword().name == "SPRING";
  const std::string_view what = is_spring ? "the stiffness" : "the damping coefficient";
  const std::string layout = fmt::format("{}, optional frequency and temperature", what);
  const Row first = card.required_row(3, layout);
  const Row* second = card.next_row();

  Spring spring{.kind = Spring::Kind::axial};
  if (second != nullptr) {
    const auto is_dof = [](const Field& field) {
      return to_integer(field.text()).value_or(0) > 0 && *to_integer(field.text()) <= 6;
    };
    if (first.size() > 2 || !is_dof(first[0])) {
      first.fail(
          fmt::format("*{} takes a line of DOFs, and one line with {}\n"
                      "Values that depend on frequency or temperature are not supported.",
                      card.keyword().name, what));
    }
    spring.kind = first.size() == 1 ? Spring::Kind::grounded : Spring::Kind::between_dofs;
    for (std::size_t i = 0; i < first.size(); ++i) spring.dofs[i] = dof_in(first[i]);
  }
  const Row& row = second != nullptr ? *second : first;
  row.expect_at_most(3, layout);
  row.refuse_split_number(0);
  static_cast<void>(point_in(row, 1, "the frequency or temperature"));
  const double value = row[0].real(what);
  refuse(row, nonnegative_fault(what, value));
  (is_spring ? spring.stiffness : spring.damping) = value;
  draft.discrete_cards.push_back({.property = is_spring ? Property::spring : Property::dashpot,
                                  .elements = element_set_of(card),
                                  .spring = spring});
}

}  // namespace nacre::deck

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/vector3.hpp"
#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

constexpr unsigned mask(std::initializer_list<int> numbers) {
  unsigned bits = 0;
  for (const int number : numbers) bits |= 1U << (number - 1);
  return bits;
}

struct NamedSupport {
  std::string_view name;
  unsigned dofs;
};

constexpr std::array<NamedSupport, 8> named_supports{{{"ENCASTRE", mask({1, 2, 3, 4, 5, 6})},
                                                      {"PINNED", mask({1, 2, 3})},
                                                      {"XSYMM", mask({1, 5, 6})},
                                                      {"YSYMM", mask({2, 4, 6})},
                                                      {"ZSYMM", mask({3, 4, 5})},
                                                      {"XASYMM", mask({2, 3, 4})},
                                                      {"YASYMM", mask({1, 3, 5})},
                                                      {"ZASYMM", mask({1, 2, 6})}}};

/// The first field of a support or a load. A set's name may hold blanks, so "TIP 3 -100" would pass for one.
Selection nodes_before_dof(const Row& row) {
  const Selection nodes = selection_in(row[0]);
  if (row.size() == 1)
    row.fail("the DOF is missing\nGive it after the node or set, and separate fields with commas.");
  return nodes;
}

unsigned named_dofs(const Row& row) {
  const std::string typed = folded(row[1].text());
  Words names;
  for (const auto& [name, dofs] : named_supports) {
    if (name == typed) {
      row.expect_at_most(2, "node or set, type of support");
      return dofs;
    }
    names.push_back(name);
  }
  const auto guess = nearest(typed, names);
  row.fail(fmt::format("unknown type of support {}\nGive DOF numbers, or {}.{}", excerpt(row[1].text()),
                       listed(names, "or"), guess ? fmt::format(" Did you mean {}?", *guess) : ""));
}

unsigned numbered_dofs(const Row& row) {
  row.expect_at_most(4, "node or set, first DOF, last DOF, value");
  const int first = dof_in(row[1]);
  const int last = row[2].empty() ? first : dof_in(row[2]);
  if (last < first) row.fail(fmt::format("the last DOF, {}, is below the first, {}", last + 1, first + 1));
  return (2U << last) - (1U << first);
}

Support::Kind support_kind_of(const Card& card) {
  const std::string_view type = card.value("TYPE").text();
  if (card.has("FIXED")) return Support::Kind::current;
  if (type == "VELOCITY") return Support::Kind::velocity;
  return type == "ACCELERATION" ? Support::Kind::acceleration : Support::Kind::displacement;
}

AmplitudeUse amplitude_use_of(const Card& card) {
  if (card.has("TIME DELAY") && !card.has("AMPLITUDE")) {
    card.fail("TIME DELAY shifts an amplitude, and this card has none\nAdd AMPLITUDE=..., or remove it.");
  }
  return {name_in(card.value("AMPLITUDE")), real_parameter(card, "TIME DELAY", 0)};
}

template <class Line>
std::vector<Line>& lines_for(const Card& card, Lines<Line>& lines) {
  if (card.value("OP").text() == "NEW") lines.renews = true;
  return lines.lines;
}

double magnitude_in(const Card& card, const Row& row) {
  if (row[2].empty() && !card.has("AMPLITUDE")) {
    card.sources().notify(
        Severity::warning, row.place(),
        fmt::format("a *{} line has no magnitude, so its load is zero", card.keyword().name));
  }
  return row[2].real_or_zero("the magnitude");
}

/// A type of distributed load, and what follows its magnitude.
struct LoadLabel {
  enum class Data { none, levels, direction, axis };

  std::string_view name;
  DistributedLoad::Type type;
  Data data = Data::none;
  Point direction{};
  double sign = 1;

  [[nodiscard]] bool has_edge() const { return name.starts_with("ED"); }
};

using LoadType = DistributedLoad::Type;

constexpr std::array<LoadLabel, 15> load_labels{{
    {"P", LoadType::pressure},
    {"HP", LoadType::hydrostatic_pressure, LoadLabel::Data::levels},
    {"VP", LoadType::viscous_pressure},
    {"GRAV", LoadType::gravity, LoadLabel::Data::direction},
    {"BX", LoadType::body_force, LoadLabel::Data::none, {1, 0, 0}},
    {"BY", LoadType::body_force, LoadLabel::Data::none, {0, 1, 0}},
    {"BZ", LoadType::body_force, LoadLabel::Data::none, {0, 0, 1}},
    {"CENTRIF", LoadType::centrifugal, LoadLabel::Data::axis},
    {"TRVEC", LoadType::traction, LoadLabel::Data::direction},
    {"TRSHR", LoadType::shear_traction, LoadLabel::Data::direction},
    {"EDLD", LoadType::edge_traction, LoadLabel::Data::direction},
    {"EDNOR", LoadType::edge_normal},
    {"EDSHR", LoadType::edge_shear},
    {"EDTRA", LoadType::edge_transverse, LoadLabel::Data::none, {}, -1},  // against the normal
    {"EDMOM", LoadType::edge_moment},
}};

/// Sets the kind of the line and its edge.
const LoadLabel& load_label_in(const Field& field, LoadLine& line) {
  const std::string typed = folded(field.text());
  const bool numbered = !typed.empty() && typed.back() >= '1' && typed.back() <= '4';
  const std::string_view stem = std::string_view(typed).substr(0, typed.size() - (numbered ? 1 : 0));
  for (std::size_t i = 0; i < load_labels.size(); ++i) {
    if (load_labels[i].name != stem || load_labels[i].has_edge() != numbered) continue;
    line.shape.edge = numbered ? typed.back() - '1' : 0;
    line.kind = 4 * static_cast<int>(i) + line.shape.edge;
    return load_labels[i];
  }
  if (typed.empty())
    field.fail(
        "the type of load is missing\nGive it after the element or set, and separate fields with commas.");
  field.fail(fmt::format(
      "the type of load {} is not supported\n{}", excerpt(typed),
      typed == "CENT" ? "Use CENTRIF, whose magnitude is the square of the angular velocity alone."
                      : "A shell takes P, HP, VP, GRAV, BX, BY, BZ, CENTRIF, TRVEC, TRSHR, and on edge n "
                        "EDLDn, EDNORn, EDSHRn, EDTRAn and EDMOMn."));
}

void read_load_data(const Row& row, LoadLabel::Data data, LoadShape& shape) {
  row.refuse_unspaced_comma();
  switch (data) {
    case LoadLabel::Data::none:
      row.expect_at_most(3, "element or set, type, magnitude");
      break;
    case LoadLabel::Data::levels:
      row.expect_at_most(5, "element or set, HP, pressure, Z of zero pressure, Z of that pressure");
      shape.zero_level = row[3].real_or_zero("the level of zero pressure");
      shape.full_level = row[4].real_or_zero("the level of the given pressure");
      break;
    case LoadLabel::Data::direction:
      row.expect_at_most(6, "element or set, type, magnitude, three components of the direction");
      shape.direction = direction_in(row, 3, "the load's direction");
      break;
    case LoadLabel::Data::axis:
      row.expect_at_most(9, "element or set, CENTRIF, omega squared, a point on the axis, its direction");
      shape.origin = point_in(row, 3, "a coordinate on the axis");
      shape.direction = direction_in(row, 6, "the direction of the axis");
      break;
  }
}

VelocityLine rotating_velocity_in(Card& card, const Row& row) {
  row.expect_at_most(5, "node or set, angular velocity, three components of a translational velocity");
  VelocityLine line{.nodes = selection_in(row[0]),
                    .value = row[1].real("the angular velocity"),
                    .translation = point_in(row, 2, "the translational velocity")};
  const Row& axis = card.required_row(6, "two points on the axis of rotation");
  axis.refuse_unspaced_comma();
  line.origin = point_in(axis, 0, "a coordinate on the axis");
  line.axis = to_point(to_vector(point_in(axis, 3, "a coordinate on the axis")) - to_vector(line.origin));
  refuse(axis, direction_fault("the axis of rotation", *line.axis));
  return line;
}

}  // namespace

void read_boundary(Card& card, Draft& draft) {
  std::vector<SupportLine>& lines =
      lines_for(card, draft.in_step() ? draft.steps.back().supports : draft.supports);
  const AmplitudeUse amplitude = amplitude_use_of(card);
  const Support::Kind kind = support_kind_of(card);
  if (card.has("AMPLITUDE") && (!draft.in_step() || card.has("FIXED"))) {
    card.fail(
        "an amplitude drives a support within a step, and not one that is FIXED\nMove the card, or remove a "
        "parameter.");
  }
  while (const Row* row = card.next_row()) {
    const Selection nodes = nodes_before_dof(*row);
    const std::string_view type = unquoted((*row)[1].text());
    if (!type.empty() && !is_digit(type.front()) && !to_real(type)) {
      lines.push_back({.nodes = nodes,
                       .dofs = named_dofs(*row),
                       .kind = draft.in_step() ? kind : Support::Kind::displacement});
      continue;
    }
    SupportLine line{.nodes = nodes, .dofs = numbered_dofs(*row), .amplitude = amplitude};
    const double value = (*row)[3].real_or_zero("the prescribed value");
    if (value != 0 && !draft.in_step()) {
      row->fail("a support before the first step can only hold its DOF at 0\nMove this line into a step.");
    }
    if (draft.in_step()) line.kind = kind;
    if (kind != Support::Kind::current) line.value = value;
    lines.push_back(line);
  }
}

void read_point_loads(Card& card, Draft& draft) {
  std::vector<LoadLine>& lines = lines_for(card, draft.steps.back().point_loads);
  const AmplitudeUse amplitude = amplitude_use_of(card);
  const LoadShape shape{.follower = card.has("FOLLOWER") && card.value("FOLLOWER").text() != "NO"};
  while (const Row* row = card.next_row()) {
    row->expect_at_most(3, "node or set, DOF, magnitude");
    lines.push_back({nodes_before_dof(*row), dof_in((*row)[1]), magnitude_in(card, *row), amplitude, shape});
  }
}

void read_distributed_loads(Card& card, Draft& draft) {
  std::vector<LoadLine>& lines = lines_for(card, draft.steps.back().distributed_loads);
  const AmplitudeUse amplitude = amplitude_use_of(card);
  while (const Row* next = card.next_row()) {
    const Row& row = *next;
    LoadLine line{.target = {.place = row.place()}, .amplitude = amplitude};
    const LoadLabel& label = load_label_in(row[1], line);
    if (!row[0].empty() || label.type != LoadType::gravity) line.target = selection_in(row[0]);
    line.magnitude = magnitude_in(card, row);
    LoadShape& shape = line.shape;
    shape.type = label.type;
    shape.direction = label.direction;
    shape.sign = label.sign;
    read_load_data(row, label.data, shape);
    // Only a general traction can keep its direction in space.
    if (label.type == LoadType::traction || label.type == LoadType::edge_traction) {
      shape.follower = card.value("FOLLOWER").text() != "NO";
    }
    if (label.has_edge() || label.name.starts_with("TR")) {
      shape.constant_resultant =
          card.has("CONSTANT RESULTANT") && card.value("CONSTANT RESULTANT").text() != "NO";
    }
    lines.push_back(line);
  }
}

void read_initial_conditions(Card& card, Draft& draft) {
  const bool rotating = card.value("TYPE").text() == "ROTATING VELOCITY";
  while (const Row* row = card.next_row()) {
    row->refuse_unspaced_comma();
    if (rotating) {
      draft.velocities.push_back(rotating_velocity_in(card, *row));
      continue;
    }
    row->expect_at_most(3, "node or set, DOF, velocity");
    draft.velocities.push_back(
        {.nodes = nodes_before_dof(*row), .dof = dof_in((*row)[1]), .value = (*row)[2].real("the velocity")});
  }
}

}  // namespace nacre::deck

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <limits>

#include "deck/handlers.hpp"
#include "model/faults.hpp"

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

/// From the deck's 1 to 6 to the model's 0 to 5.
int dof_in(const Field& field) {
  const std::int64_t number = field.integer("the DOF", std::numeric_limits<std::int64_t>::min());
  if (number < 1 || number > 6) {
    field.fail(
        fmt::format("a shell has no DOF {}\nDOFs 1 to 3 are translations, and 4 to 6 rotations.", number));
  }
  return static_cast<int>(number) - 1;
}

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
  if (row[3].real_or_zero("the prescribed value") != 0) {
    row.fail(
        "a nonzero prescribed displacement is not supported\nHold the DOF at 0, or load it with *CLOAD.");
  }
  return (2U << last) - (1U << first);
}

}  // namespace

void read_step(Card& card, Draft& draft) {
  if (draft.in_step()) {
    card.fail("*STEP comes before the last step has ended\nAdd *END STEP above this line.");
  }
  if (!draft.steps.empty()) card.fail("a second step is not supported\nKeep a single step in the deck.");
  StepCards& cards = draft.steps.emplace_back();
  cards.place = card.place();
  cards.step.name = model_name(card.value("NAME").text());
  cards.step.nonlinear_geometry = card.has("NLGEOM") && card.value("NLGEOM").text() != "NO";
  if (card.has("INC")) cards.most_increments = card.value("INC").integer("INC", 1);

  // A title may follow. A parameter that has slipped down to that line must not pass for one.
  if (const std::optional<Line> title = card.next_line()) {
    const std::string_view field = first_field(title->text);
    const std::string_view word = field.substr(0, field.find('='));
    if (word.size() > 2 && !matches(word, names_of(card.keyword().parameters)).empty()) {
      card.sources().fail(
          title->place,
          "this line looks like a parameter of *STEP, but stands where the step's title goes\n"
          "Move it to the *STEP line.");
    }
  }
}

void read_dynamic(Card& card, Draft& draft) {
  StepCards& cards = draft.steps.back();
  Step& step = cards.step;
  if (cards.procedure) card.fail("the step has *DYNAMIC twice\nRemove one.");
  if (!card.has("DIRECT")) {
    card.fail(
        "*DYNAMIC without DIRECT asks for automatic increments, which are not supported\n"
        "Write *DYNAMIC, DIRECT. The first number of the data line is then the fixed increment.");
  }
  if (const Field alpha = card.value("ALPHA"); !alpha.empty()) {
    step.alpha = alpha.real("ALPHA");
    if (const Fault fault = alpha_fault(step.alpha)) alpha.fail(*fault);
  }

  const Row& row = card.required_row(4, "time increment, time period, optional least and largest increment");
  step.increment = row[0].real("the time increment");
  if (row[1].empty())
    row.fail("the time period is missing\nGive the time increment, a comma, and the length of the step.");
  step.period = row[1].real("the time period");
  // The bounds have no effect on a fixed increment, but one that makes no sense betrays a split number.
  const double least = row[2].real_or_zero("the least increment");
  static_cast<void>(row[3].real_or_zero("the largest increment"));
  if (row.size() > 2 && (row.is_spaced() || least > std::min(step.increment, step.period))) {
    row.refuse_split_number(0);
    row.refuse_split_number(1);
  }
  if (const Fault fault = time_fault(step)) row.fail(*fault);
  if (step.increment > step.period) {
    card.sources().notify(
        Severity::warning, row.place(),
        "the time increment, which comes first, is above the period: the step is one increment");
  }
  cards.procedure = card.place();
}

void read_boundary(Card& card, Draft& draft) {
  std::vector<SupportLine>& supports = draft.in_step() ? draft.steps.back().supports : draft.supports;
  while (const Row* row = card.next_row()) {
    const Selection nodes = nodes_before_dof(*row);
    const std::string_view type = unquoted((*row)[1].text());
    const bool named = !type.empty() && !is_digit(type.front()) && !to_real(type);
    supports.push_back({.nodes = nodes, .dofs = named ? named_dofs(*row) : numbered_dofs(*row)});
  }
}

void read_point_loads(Card& card, Draft& draft) {
  while (const Row* next = card.next_row()) {
    const Row& row = *next;
    row.expect_at_most(3, "node or set, DOF, magnitude");
    draft.steps.back().loads.push_back({.nodes = nodes_before_dof(row),
                                        .dof = dof_in(row[1]),
                                        .magnitude = row[2].real_or_zero("the magnitude")});
    if (row[2].empty()) {
      card.sources().notify(Severity::warning, row.place(),
                            "a *CLOAD line has no magnitude, so its load is zero");
    }
  }
}

void read_output(Card& card, Draft& draft) {
  card.skip_data();
  if (card.has("HISTORY") || !card.has("FREQUENCY")) return;
  const std::int64_t frequency = card.value("FREQUENCY").integer("FREQUENCY", 0);
  const std::int64_t interval = frequency == 0 ? max_increments : frequency;
  draft.frame_interval = std::min(interval, draft.frame_interval.value_or(interval));
}

void read_end_step(Card& /*card*/, Draft& draft) {
  draft.steps.back().ended = true;
}

}  // namespace nacre::deck

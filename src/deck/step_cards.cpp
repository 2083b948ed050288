#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

StepCards& start_procedure(const Card& card, Draft& draft, Procedure procedure) {
  StepCards& cards = draft.steps.back();
  if (cards.procedure) {
    card.fail(fmt::format("the step has {}\nRemove one, or give each a *STEP of its own.",
                          cards.step.procedure == procedure ? fmt::format("*{} twice", card.keyword().name)
                                                            : "two procedures"));
  }
  cards.procedure = card.place();
  cards.step.procedure = procedure;
  return cards;
}

constexpr std::string_view time_layout = "time increment, time period, optional least and largest increment";

/// `largest_share` of the period is the largest automatic increment, unless the row gives that.
void read_times(const Card& card, const Row& row, double largest_share, Step& step) {
  row.expect_at_most(4, time_layout);
  const bool is_direct = card.has("DIRECT");
  step.period = row[1].real_or_zero("the time period");
  if (step.period == 0 && step.procedure == Procedure::statics) step.period = 1;
  step.increment = row[0].real_or_zero("the time increment");
  if (step.increment == 0 && (!is_direct || step.procedure == Procedure::statics))
    step.increment = step.period;
  const double least = row[2].real_or_zero("the least increment");
  const double largest = row[3].real_or_zero("the largest increment");
  // A bound that makes no sense betrays a split number.
  if (row.size() > 2 && (row.is_spaced() || least > std::min(step.increment, step.period))) {
    for (std::size_t i = 0; i < 3; ++i) row.refuse_split_number(i);
  }
  if (!is_direct) step.automatic = AutomaticIncrements{.smallest = least, .largest = largest};
  refuse(row, time_fault(step));
  if (step.increment > step.period) {
    card.sources().notify(Severity::warning, row.place(),
                          fmt::format("the time increment, which comes first, is above the period{}",
                                      is_direct ? ": the step is one increment" : ""));
  }
  if (is_direct) return;
  AutomaticIncrements& automatic = *step.automatic;
  if (largest == 0) automatic.largest = std::max(largest_share * step.period, least);
  step.increment = std::min({step.increment, step.period, automatic.largest});
  automatic.smallest = std::min(least, step.increment);
}

void read_error_control(const Card& card, bool wants_fidelity, Step& step) {
  const bool has_tolerance = card.has("HAFTOL") || card.has("HALFINC SCALE FACTOR");
  if (has_tolerance && (!step.automatic || card.has("NOHAF"))) {
    card.fail("a half-increment tolerance does not go with DIRECT or NOHAF\nRemove one of them.");
  }
  if (!step.automatic) return;
  step.automatic->controls_error = wants_fidelity && !card.has("NOHAF");
  for (const std::string_view name : {"HAFTOL", "HALFINC SCALE FACTOR"}) {
    refuse(card, positive_fault(name, real_parameter(card, name, 1)));
  }
  if (has_tolerance && !wants_fidelity) {
    card.sources().notify(
        Severity::note, card.place(),
        "the half-increment tolerance has no effect: this APPLICATION follows convergence alone");
  } else if (card.has("HALFINC SCALE FACTOR")) {
    card.sources().notify(
        Severity::note, card.place(),
        "HALFINC SCALE FACTOR leaves the increments to the solver's own estimate of the error");
  } else if (has_tolerance) {
    step.automatic->half_increment_force = real_parameter(card, "HAFTOL", 0);
  }
}

/// Blank, zero and below all stand for no bound.
std::optional<double> frequency_bound_in(const Field& field, std::string_view what) {
  const double value = field.real_or_zero(what);
  return value > 0 ? std::optional(value) : std::nullopt;
}

}  // namespace

void read_step(Card& card, Draft& draft) {
  if (draft.in_step()) {
    card.fail("*STEP comes before the last step has ended\nAdd *END STEP above this line.");
  }
  StepCards& cards = draft.steps.emplace_back();
  cards.place = card.place();
  cards.step.name = model_name(card.value("NAME").text());
  if (card.has("NLGEOM")) cards.nonlinear_geometry = card.value("NLGEOM").text() != "NO";
  if (card.has("AMPLITUDE")) cards.ramps = card.value("AMPLITUDE").text() == "RAMP";
  cards.is_perturbation = card.has("PERTURBATION");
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

void read_static(Card& card, Draft& draft) {
  StepCards& cards = start_procedure(card, draft, Procedure::statics);
  cards.ramps = cards.ramps.value_or(true);
  const Row* row = card.next_row();
  read_times(card, row != nullptr ? *row : Row(card.sources()), 1, cards.step);
}

void read_dynamic(Card& card, Draft& draft) {
  StepCards& cards = start_procedure(card, draft, Procedure::dynamic);
  Step& step = cards.step;
  const bool is_quasi_static = card.value("APPLICATION").text() == "QUASI-STATIC";
  const bool is_moderate = card.value("APPLICATION").text() == "MODERATE DISSIPATION";
  const bool wants_fidelity = !is_quasi_static && !is_moderate;
  cards.ramps = cards.ramps.value_or(is_quasi_static);
  step.backward_euler = is_quasi_static;
  step.solves_initial_acceleration =
      card.has("INITIAL") ? card.value("INITIAL").text() == "YES" : wants_fidelity;
  if (is_quasi_static && card.has("ALPHA")) {
    card.fail("ALPHA has no meaning in a QUASI-STATIC step, which uses backward Euler\nRemove one of them.");
  }
  step.alpha = real_parameter(card, "ALPHA", is_moderate ? -0.41421 : step.alpha);
  refuse(card, alpha_fault(step.alpha));

  const Row& row = card.required_row(4, time_layout);
  if (row[1].empty()) {
    row.fail("the time period is missing\nGive the time increment, a comma, and the length of the step.");
  }
  read_times(card, row, is_quasi_static ? 1 : is_moderate ? 0.1 : 0.01, step);
  read_error_control(card, wants_fidelity, step);
}

void read_frequency(Card& card, Draft& draft) {
  StepCards& cards = start_procedure(card, draft, Procedure::frequency);
  cards.is_perturbation = true;
  ModeRequest& modes = cards.step.modes;
  const std::string_view solver = card.value("EIGENSOLVER").text();
  const bool by_mass = card.has("NORMALIZATION")
                           ? card.value("NORMALIZATION").text() == "MASS"
                           : solver == "AMS" || (card.has("SIM") && card.value("SIM").text() != "NO");
  if (by_mass) modes.scaling = ModeRequest::Scaling::unit_mass;

  const Row& row = card.required_row(7, "number of modes, optional lowest and highest frequency");
  row.refuse_unspaced_comma();
  const std::int64_t count = row[0].empty() ? 0 : row[0].integer("the number of modes", 0);
  modes.count = static_cast<int>(std::min<std::int64_t>(count, std::numeric_limits<int>::max()));
  if (solver != "SUBSPACE") modes.lowest_hz = frequency_bound_in(row[1], "the lowest frequency");
  modes.highest_hz = frequency_bound_in(row[solver == "SUBSPACE" ? 1 : 2], "the highest frequency");
  refuse(row, modes_fault(modes));
}

void read_end_step(Card& /*card*/, Draft& draft) {
  draft.steps.back().ended = true;
}

}  // namespace nacre::deck

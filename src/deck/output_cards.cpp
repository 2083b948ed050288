#include <fmt/core.h>

#include <algorithm>

#include "deck/handlers.hpp"
#include "model/variables.hpp"

namespace nacre::deck {
namespace {

Rate rate_of(const Card& card) {
  Rate rate;
  if (card.has("FREQUENCY")) rate.frequency = card.value("FREQUENCY").integer("FREQUENCY", 0);
  if (card.has("NUMBER INTERVAL"))
    rate.intervals = card.value("NUMBER INTERVAL").integer("NUMBER INTERVAL", 0);
  if (rate.intervals == 0) rate = {.frequency = 0};
  if (card.has("TIME INTERVAL")) {
    rate.time_interval = card.value("TIME INTERVAL").real("TIME INTERVAL");
    refuse(card, positive_fault("TIME INTERVAL", *rate.time_interval));
  }
  return rate;
}

OutputCard& add_output(std::string_view keyword, Draft& draft) {
  return draft.outputs.emplace_back(
      OutputCard{.keyword = keyword, .step = draft.steps.size() - (draft.in_step() ? 1 : 0)});
}

/// Empty if the card names variables, and none of them exists.
std::optional<VariableList> variable_list_of(Card& card) {
  VariableList list;
  const std::string_view keyword = card.keyword().name;
  if (keyword.starts_with("NODE")) list = {VariableList::Subject::nodes, name_in(card.value("NSET"))};
  if (keyword.starts_with("EL")) list = {VariableList::Subject::elements, name_in(card.value("ELSET"))};
  Words unknown;
  while (const Row* row = card.next_row_of_words()) {
    for (std::size_t i = 0; i < row->size(); ++i) {
      const Field field = (*row)[i];
      if (field.empty() || field.is_number()) continue;  // a section point
      if (const std::string name = folded(field.text()); fields_of_variable(name)) {
        list.variables.push_back(name);
      } else {
        unknown.push_back(field.text());
      }
    }
  }
  if (!unknown.empty()) {
    card.sources().notify(Severity::note, card.place(),
                          fmt::format("there is no output for {}", listed(unknown)));
  }
  if (card.has("VARIABLE")) {
    list.variables.clear();
  } else if (list.variables.empty() && !unknown.empty() && list.subject != VariableList::Subject::energies) {
    return {};
  }
  return list;
}

}  // namespace

void read_output(Card& card, Draft& draft) {
  card.skip_data();
  OutputCard& output = add_output("OUTPUT", draft);
  output.is_history = card.has("HISTORY");
  output.adds = card.value("OP").text() == "ADD";
  output.wants_all = card.has("VARIABLE");
  output.rate = rate_of(card);
}

void read_output_variables(Card& card, Draft& draft) {
  const std::size_t step = draft.steps.size() - (draft.in_step() ? 1 : 0);
  const auto is_open = [&](const OutputCard& output) {
    return output.keyword == "OUTPUT" || output.step != step;
  };
  const auto last = std::find_if(draft.outputs.rbegin(), draft.outputs.rend(), is_open);
  OutputCard& output =
      last != draft.outputs.rend() && last->step == step ? *last : add_output("OUTPUT", draft);
  if (auto list = variable_list_of(card)) output.lists.push_back(std::move(*list));
}

void read_print_or_file(Card& card, Draft& draft) {
  OutputCard& output = add_output(card.keyword().name, draft);
  output.is_history = output.keyword.ends_with("PRINT");
  output.rate = rate_of(card);
  if (auto list = variable_list_of(card)) output.lists.push_back(std::move(*list));
}

}  // namespace nacre::deck

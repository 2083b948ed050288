#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "deck/carry_over.hpp"
#include "deck/text.hpp"
#include "model/faults.hpp"

namespace nacre::deck {
namespace {

using Subject = VariableList::Subject;

std::optional<double> time_interval_of(const Rate& rate, const Step& step) {
  if (step.procedure == Procedure::frequency) return {};
  if (rate.intervals) return step.period / static_cast<double>(*rate.intervals);
  return rate.time_interval;
}

/// The finest rate of the cards holds, and all the variables that any of them lists.
void set_frames(const std::vector<const OutputCard*>& cards, Step& step) {
  std::optional<std::int64_t> interval;
  std::set<std::string> variables;
  bool wants_all = false;
  for (const OutputCard* card : cards) {
    if (card->is_history) continue;
    if (const auto frequency = card->rate.frequency) {
      interval = std::min(*frequency == 0 ? max_increments : *frequency, interval.value_or(max_increments));
    }
    if (const auto time = time_interval_of(card->rate, step)) {
      step.frame_time_interval = std::min(*time, step.frame_time_interval.value_or(*time));
    }
    wants_all = wants_all || card->wants_all;
    for (const VariableList& list : card->lists) {
      if (list.subject == Subject::energies) continue;
      wants_all = wants_all || list.variables.empty();
      variables.insert(list.variables.begin(), list.variables.end());
    }
  }
  if (step.procedure != Procedure::frequency) {
    step.frame_interval =
        std::min(interval.value_or(1), step.automatic ? max_increments : step.increment_count());
  }
  if (!wants_all) step.frame_variables.assign(variables.begin(), variables.end());
}

/// Histories count increments. With automatic ones, only every increment is sure to be as fine as a time.
std::int64_t history_interval_of(const Rate& rate, const Step& step) {
  const std::optional<double> time = time_interval_of(rate, step);
  if (!time || step.automatic) return time ? 1 : rate.frequency.value_or(1);
  return static_cast<std::int64_t>(
      std::clamp(*time / step.increment * (1 + 1e-9), 1.0, double{max_increments}));
}

/// A set that does not exist has no members here, since no output request stops a run.
std::vector<Index> members_of(const VariableList& list, Builder& builder) {
  const bool of_nodes = list.subject == Subject::nodes;
  Catalogue& catalogue = of_nodes ? builder.nodes : builder.elements;
  if (list.set.text.empty()) {
    std::vector<Index> all(of_nodes ? builder.model.nodes.size() : builder.model.elements.size());
    catalogue.spend(std::ssize(all), list.set.place);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  if (!catalogue.has_set(list.set.text)) {
    builder.sources.notify(Severity::warning, list.set.place,
                           fmt::format("{} set \"{}\" is not defined, so it gets no history",
                                       of_nodes ? "node" : "element", excerpt(unquoted(list.set.text))));
    return {};
  }
  const std::span<const Index> members =
      catalogue.select({.place = list.set.place, .set = list.set.text}, "output");
  return of_nodes ? std::vector(members.begin(), members.end()) : builder.shells_among(members);
}

void add_histories(const OutputCard& card, Step& step, Builder& builder) {
  const std::int64_t interval = history_interval_of(card.rate, step);
  if (interval == 0) return;
  bool wants_energies = card.wants_all;
  for (const VariableList& list : card.lists) {
    if (list.subject == Subject::energies) {
      wants_energies = true;
    } else if (std::vector<Index> members = members_of(list, builder); !members.empty()) {
      HistoryRequest& request =
          step.history.emplace_back(HistoryRequest{.interval = interval, .variables = list.variables});
      (list.subject == Subject::nodes ? request.nodes : request.elements) = std::move(members);
    }
  }
  if (wants_energies) step.history.push_back({.interval = interval});
}

}  // namespace

void ActingOutput::enter(std::span<const OutputCard> given) {
  std::set<std::pair<std::string_view, bool>> replaced;
  for (const OutputCard& card : given) {
    if (!card.adds) replaced.emplace(card.keyword, card.is_history);
  }
  std::erase_if(cards_, [&](const OutputCard* old) {
    return replaced.contains({old->keyword, old->is_history});
  });
  for (const OutputCard& card : given) cards_.push_back(&card);
}

void ActingOutput::apply(Step& step, Builder& builder) const {
  set_frames(cards_, step);
  if (step.procedure == Procedure::frequency) return;
  for (const OutputCard* card : cards_) {
    if (card->is_history) add_histories(*card, step, builder);
  }
}

}  // namespace nacre::deck

#include "deck/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "deck/limits.hpp"
#include "deck/text.hpp"
#include "model/faults.hpp"

namespace nacre::deck {

Catalogue::Catalogue(Sources& sources, std::string_view kind, std::vector<Label> labels,
                     const std::vector<Place>& places)
    : sources_(sources),
      kind_(kind),
      index_(std::move(labels)),
      names_(sources, fmt::format("{} set", kind)) {
  if (const auto repeat = index_.repeat()) {
    sources_.fail(places[repeat->second],
                  fmt::format("{} The first is at {}.", duplicate_fault(kind_, index_.label(repeat->second)),
                              sources_.where(places[repeat->first])));
  }
}

void Catalogue::define_sets(const std::vector<SetCard>& cards, std::string_view user) {
  for (const SetCard& card : cards) names_.define(card.name);  // so that a message can list them all
  std::vector<Index> added;
  for (const SetCard& card : cards) {
    added.clear();
    for (Index item = card.begin; item < card.end; ++item) added.push_back(item);
    for (const Selection& selection : card.selections) {
      const std::span<const Index> members = select(selection, user);
      added.insert(added.end(), members.begin(), members.end());
    }
    const auto number = static_cast<std::size_t>(names_.find(card.name, user));
    if (number == sets_.size()) {
      sets_.push_back({.name = model_name(card.name.text)});
      tidy_sizes_.push_back(0);
    }
    sets_[number].members.insert(sets_[number].members.end(), added.begin(), added.end());
  }
  for (Index set = 0; set < std::ssize(sets_); ++set) tidy(set);
}

void Catalogue::tidy(Index set) {
  std::vector<Index>& members = sets_[set].members;
  if (members.size() == tidy_sizes_[set]) return;
  const auto by_label = [&](Index a, Index b) { return index_.label(a) < index_.label(b); };
  if (!std::is_sorted(members.begin(), members.end(), by_label)) {
    std::vector<Label> labels;
    labels.reserve(members.size());
    for (const Index member : members) labels.push_back(index_.label(member));
    const LabelIndex sorted(std::move(labels));
    const std::vector<Index> unsorted = members;
    std::ranges::transform(sorted.order(), members.begin(), [&](Index i) { return unsorted[i]; });
  }
  members.erase(std::unique(members.begin(), members.end()), members.end());
  tidy_sizes_[set] = members.size();
}

void Catalogue::select_range(const Selection& range, std::string_view user) {
  const Label count = (range.last - range.first) / range.stride + 1;
  for (Label k = 0; k < count;) {
    const Label label = range.first + k * range.stride;
    const auto next = index_.find_at_or_above(label);
    if (!next) break;
    if (index_.label(*next) == label) selected_.push_back(*next);
    k = std::max(k + 1, (index_.label(*next) - range.first) / range.stride);  // leaps over a gap
  }
  if (selected_.empty()) {
    sources_.fail(range.place, fmt::format("{} uses {}s {} to {}, and none of them is defined", user, kind_,
                                           range.first, range.last));
  }
  if (const Label missing = count - std::ssize(selected_); missing > 0) {
    sources_.notify(Severity::warning, range.place,
                    fmt::format("the range {} to {} leaves out {} of its {} labels, which no {} has",
                                range.first, range.last, missing, count, kind_));
  }
}

std::span<const Index> Catalogue::select(const Selection& selection, std::string_view user) {
  selected_.clear();
  if (selection.set.empty() && selection.stride == 0) {
    const auto item = find(selection.first);
    if (!item) {
      sources_.fail(selection.place,
                    fmt::format("{0} uses {1} {2}, which is not defined\nAdd the {1}, or correct the label.",
                                user, kind_, selection.first));
    }
    selected_.push_back(*item);
    return selected_;
  }

  std::span<const Index> members;
  if (selection.set.empty()) {
    select_range(selection, user);
    members = selected_;
  } else {
    const Index set = names_.find({.text = selection.set, .place = selection.place}, user);
    if (set >= std::ssize(sets_)) {
      sources_.fail(selection.place, fmt::format("{} uses {} set \"{}\" before it is defined\n"
                                                 "A set within a set must come first. It is defined at {}.",
                                                 user, kind_, excerpt(unquoted(selection.set)),
                                                 sources_.where(names_.place(set))));
    }
    tidy(set);
    members = sets_[set].members;
  }
  spend(std::ssize(members), selection.place);
  return members;
}

void Catalogue::spend(std::int64_t count, Place place) {
  expansion_ += count;
  if (expansion_ <= max_expansion) return;
  sources_.fail(place, fmt::format("the deck's set names, ranges and steps expand past the limit of {} {}s",
                                   max_expansion, kind_));
}

}  // namespace nacre::deck

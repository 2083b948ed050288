#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "deck/draft.hpp"
#include "deck/names.hpp"
#include "model/label_index.hpp"

namespace nacre::deck {

/// The nodes, or the elements, of a deck: finds them by label and by set.
class Catalogue {
 public:
  /// `kind` is "node" or "element". Refuses a duplicate label.
  Catalogue(Sources& sources, std::string_view kind, std::vector<Label> labels,
            const std::vector<Place>& places);

  /// Builds the sets card by card: a set within a set brings the members that it has at that point.
  void define_sets(const std::vector<SetCard>& cards, std::string_view user);

  [[nodiscard]] std::optional<Index> find(Label label) const { return index_.find(label); }
  [[nodiscard]] bool has_set(std::string_view name) const { return names_.has(name); }

  /// Valid until the next call. `user` begins the message if a label or set is missing, as in "*CLOAD".
  [[nodiscard]] std::span<const Index> select(const Selection& selection, std::string_view user);

  [[nodiscard]] Label label(Index item) const { return index_.label(item); }
  /// Counts `count` more items against the limit of what the deck may expand to.
  void spend(std::int64_t count, Place place);

  [[nodiscard]] std::vector<Set> take_sets() { return std::move(sets_); }

 private:
  void select_range(const Selection& range, std::string_view user);
  void tidy(Index set);

  Sources& sources_;
  std::string_view kind_;
  LabelIndex index_;
  Names names_;
  std::vector<Set> sets_;
  std::vector<std::size_t> tidy_sizes_;  ///< how many leading members of each set are in order
  std::vector<Index> selected_;
  std::int64_t expansion_ = 0;
};

}  // namespace nacre::deck

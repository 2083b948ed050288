#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "deck/draft.hpp"
#include "deck/sources.hpp"

namespace nacre::deck {

/// The names of one kind of thing, numbered as they are defined. Case, blanks and quotes do not count.
class Names {
 public:
  Names(const Sources& sources, std::string kind) : sources_(sources), kind_(std::move(kind)) {}

  /// The number that the name has already, or else the next one.
  Index define(const Name& name);

  /// The next number. Fails if the name has one already.
  Index define_once(const Name& name);

  [[nodiscard]] bool has(std::string_view name) const;

  /// Fails if it is not defined. `user` begins the message, as in "*CLOAD".
  [[nodiscard]] Index find(const Name& name, std::string_view user) const;

  /// Where the name was first defined.
  [[nodiscard]] Place place(Index number) const { return definitions_[number].place; }

 private:
  const Sources& sources_;
  std::string kind_;
  std::vector<Name> definitions_;
  std::map<std::string, Index> numbers_;
};

}  // namespace nacre::deck

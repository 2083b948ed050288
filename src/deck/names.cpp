#include "deck/names.hpp"

#include <fmt/core.h>

#include "deck/text.hpp"

namespace nacre::deck {

Index Names::define(const Name& name) {
  const auto [entry, is_new] =
      numbers_.try_emplace(folded(name.text), static_cast<Index>(definitions_.size()));
  if (is_new) definitions_.push_back(name);
  // Abaqus tells quoted names apart by case and blanks, so merging these two could change the model.
  if (const Name& first = definitions_[entry->second]; model_name(first.text) != model_name(name.text)) {
    sources_.fail(name.place,
                  fmt::format("{} \"{}\" differs only in case or blanks from \"{}\", defined at {}\n"
                              "Spell them alike if they are one, or rename one of them.",
                              kind_, excerpt(model_name(name.text)), excerpt(model_name(first.text)),
                              sources_.where(first.place)));
  }
  return entry->second;
}

Index Names::define_once(const Name& name) {
  const std::size_t count = definitions_.size();
  const Index number = define(name);
  if (definitions_.size() > count) return number;
  sources_.fail(name.place,
                fmt::format("{} \"{}\" is defined twice\nRename or remove one. The first is at {}.", kind_,
                            excerpt(model_name(name.text)), sources_.where(place(number))));
}

bool Names::has(std::string_view name) const {
  return !name.empty() && numbers_.contains(folded(name));
}

Index Names::find(const Name& name, std::string_view user) const {
  if (const auto entry = numbers_.find(folded(name.text)); entry != numbers_.end()) return entry->second;

  Words defined;
  for (const Name& definition : definitions_) defined.push_back(unquoted(definition.text));
  const auto guess = nearest(name.text, defined);
  sources_.fail(name.place,
                fmt::format("{} uses {} \"{}\", which is not defined\nThe deck defines {}.{}", user, kind_,
                            excerpt(unquoted(name.text)), defined.empty() ? "no " + kind_ : listed(defined),
                            guess ? fmt::format(" Did you mean {}?", *guess) : ""));
}

}  // namespace nacre::deck

#pragma once

#include <string_view>
#include <vector>

#include "deck/text.hpp"

namespace nacre::deck {

class Card;
struct Draft;

struct Parameter {
  enum class Use {
    required,     ///< NAME=value
    optional,     ///< NAME=value
    flag,         ///< NAME alone, or with one of `values`
    ignored,      ///< cannot change the answer
    unsupported,  ///< refused
  };

  std::string_view name{};
  Use use = Use::optional;
  Words values{};             ///< the words that it may be set to, unless it takes a name or a number
  std::string_view remark{};  ///< the note for one that is ignored
};

struct Keyword {
  enum class Support {
    read,
    ignored,      ///< passed over with its data lines and unlisted parameters
    unsupported,  ///< refused
  };
  enum class Placement {
    model,     ///< before the first step
    material,  ///< among the cards that follow *MATERIAL
    section,   ///< directly after *SHELL SECTION
    step,
    model_or_step,
    anywhere,
  };

  std::string_view name{};
  Support support = Support::read;
  Placement placement = Placement::anywhere;
  std::vector<Parameter> parameters{};
  bool takes_any_parameter = false;  ///< an unlisted one then gets a warning, not a refusal
  void (*handler)(Card&, Draft&) = nullptr;
  std::string_view remark{};  ///< the fix for a refusal, or the warning for a card that is ignored
};

/// Every keyword that the reader knows. schemas/keywords.json lists the same.
[[nodiscard]] const std::vector<Keyword>& keywords();

template <class Named>
[[nodiscard]] Words names_of(const std::vector<Named>& items) {
  Words names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

}  // namespace nacre::deck

#pragma once

#include <string>

#include "nacre/core/error.hpp"
#include "nacre/deck/deck.hpp"

namespace nacre::cli {

/// A message of the deck reader, which is complete as it is: "file:line: error: ...".
class DeckError : public InputError {
 public:
  using InputError::InputError;
};

[[nodiscard]] inline Deck read_deck(const std::string& file) {
  try {
    return Deck(file);
  } catch (const InputError& error) {
    throw DeckError(error.what());
  }
}

/// Does `work` on the deck's model, and traces a fault of that model back to its line.
template <class Work>
auto explaining_faults(const Deck& deck, Work work) {
  try {
    return work();
  } catch (const ModelError& error) {
    throw DeckError(deck.explain(error));
  }
}

}  // namespace nacre::cli

#pragma once

#include "deck/draft.hpp"
#include "deck/sources.hpp"

namespace nacre::deck {

/// Resolves every label and name, and so completes `draft.model` and `draft.places`.
void build_model(Draft& draft, Sources& sources);

}  // namespace nacre::deck

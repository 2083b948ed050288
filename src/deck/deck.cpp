#include "nacre/deck/deck.hpp"

#include <fmt/core.h>

#include <utility>

#include "deck/builder.hpp"
#include "deck/card.hpp"
#include "deck/draft.hpp"
#include "model/doubts.hpp"

namespace nacre {
namespace deck {
namespace {

using Placement = Keyword::Placement;

void check_placement(const Card& card, const Draft& draft, const Keyword* before) {
  const auto require = [&](bool holds, std::string_view where) {
    if (!holds) card.fail(fmt::format("*{} is out of place\nIt belongs {}.", card.keyword().name, where));
  };
  switch (card.keyword().placement) {
    case Placement::model:
      require(draft.steps.empty(), "before *STEP");
      break;
    case Placement::material:
      require(before != nullptr && (before->name == "MATERIAL" || before->placement == Placement::material),
              "among the cards that directly follow *MATERIAL");
      break;
    case Placement::section:
      require(before != nullptr && before->name == "SHELL SECTION",
              "directly after *SHELL SECTION and its data");
      break;
    case Placement::step:
      require(draft.in_step(), "after *STEP, in a step that *END STEP has not yet closed");
      break;
    case Placement::model_or_step:
      require(draft.steps.empty() || draft.in_step(), "before *END STEP");
      break;
    case Placement::anywhere:
      break;
  }
}

void pass_over(Card& card) {
  const Keyword& keyword = card.keyword();
  if (!keyword.remark.empty()) {
    card.sources().notify(Severity::warning, card.place(),
                          fmt::format("*{} is ignored: {}", keyword.name, keyword.remark));
  }
  card.skip_data();
}

Draft read_cards(Sources& sources, const std::filesystem::path& file) {
  Draft draft;
  CardStream stream(sources, file);
  const Keyword* before = nullptr;
  while (std::optional<KeywordLine> line = stream.next_keyword()) {
    Card card(std::move(*line), stream);
    const Keyword& keyword = card.keyword();
    if (keyword.support == Keyword::Support::ignored) {
      pass_over(card);
      continue;
    }
    check_placement(card, draft, before);
    if (card.has("INPUT")) stream.open_input(card);
    keyword.handler(card, draft);
    before = &keyword;
  }
  if (draft.elements.empty()) {
    sources.fail(stream.last_place(),
                 "the deck ends without any element\nAdd *ELEMENT, or *INCLUDE the mesh.");
  }
  if (draft.steps.empty()) {
    sources.notify(Severity::warning, stream.last_place(),
                   "the deck has no *STEP, so there is nothing to run");
  }
  return draft;
}

/// The whole deck, for a part that no one line defines.
Place place_of(ModelError::Part part, Index index, const SourceMap& places) {
  const auto among = [index](const std::vector<Place>& all) {
    return index >= 0 && index < std::ssize(all) ? all[index] : Place{};
  };
  switch (part) {
    case ModelError::Part::node:
      return among(places.nodes);
    case ModelError::Part::element:
      return among(places.elements);
    case ModelError::Part::material:
      return among(places.materials);
    case ModelError::Part::section:
      return among(places.sections);
    case ModelError::Part::step:
      return among(places.steps);
    case ModelError::Part::load:
      return among(places.loads);
    case ModelError::Part::orientation:
      return among(places.orientations);
    case ModelError::Part::normal:
      return among(places.normals);
    case ModelError::Part::mass:
      return among(places.masses);
    case ModelError::Part::spring:
      return among(places.springs);
    case ModelError::Part::amplitude:
      return among(places.amplitudes);
    case ModelError::Part::model:
      break;
  }
  return {};
}

}  // namespace
}  // namespace deck

struct Deck::Contents {
  deck::Sources sources;
  deck::SourceMap places;
  Model model;
};

Deck::Deck(const std::filesystem::path& file) : contents_(std::make_unique<Contents>()) {
  deck::Draft draft = deck::read_cards(contents_->sources, file);
  deck::build_model(draft, contents_->sources);
  contents_->model = std::move(draft.model);
  contents_->places = std::move(draft.places);
  try {
    validate(contents_->model);
  } catch (const ModelError& error) {
    throw InputError(explain(error));
  }
  for (const Doubt& doubt : doubts_about(contents_->model)) {
    contents_->sources.notify(Severity::warning, deck::place_of(doubt.part, doubt.index, contents_->places),
                              doubt.text);
  }
}

Deck::Deck(Deck&&) noexcept = default;
Deck& Deck::operator=(Deck&&) noexcept = default;
Deck::~Deck() = default;

const Model& Deck::model() const {
  return contents_->model;
}

const std::vector<Notice>& Deck::notices() const {
  return contents_->sources.notices();
}

std::string Deck::explain(const ModelError& error) const {
  return contents_->sources.error_message(deck::place_of(error.part(), error.index(), contents_->places),
                                          error.what());
}

}  // namespace nacre

#include "deck/amplitudes.hpp"

#include "model/faults.hpp"

namespace nacre::deck {

Amplitudes::Amplitudes(Builder& builder) : builder_(builder), names_(builder.sources, "amplitude") {
  for (const AmplitudeCard& card : builder.draft.amplitudes) {
    names_.define_once(card.name);
    builder.model.amplitudes.push_back(card.amplitude);
    builder.places.amplitudes.push_back(card.name.place);
  }
}

Amplitudes::Scaled Amplitudes::resolve(double magnitude, const AmplitudeUse& use, std::string_view user) {
  if (use.name.text.empty()) return {.magnitude = magnitude};
  const Index number = names_.find(use.name, user);
  const AmplitudeCard& card = builder_.draft.amplitudes[number];
  if (card.is_absolute) magnitude = 1;
  if (use.delay == 0) return {magnitude, number};

  std::vector<Amplitude>& amplitudes = builder_.model.amplitudes;
  const auto [entry, is_new] =
      delayed_.try_emplace({number, use.delay}, static_cast<Index>(amplitudes.size()));
  if (is_new) {
    builder_.nodes.spend(std::ssize(card.amplitude.points), use.name.place);
    Amplitude& copy = amplitudes.emplace_back(card.amplitude);
    builder_.places.amplitudes.push_back(use.name.place);
    if (copy.shape == Amplitude::Shape::periodic || copy.shape == Amplitude::Shape::decay) {
      copy.start += use.delay;
    } else {
      for (auto& point : copy.points) point[0] += use.delay;
    }
    if (const Fault fault = amplitude_fault(copy)) builder_.sources.fail(use.name.place, *fault);
  }
  return {magnitude, entry->second};
}

double Amplitudes::value_at(const StepEnd& end, double magnitude, const Variation& variation, bool rounded) {
  if (!variation.amplitude) return magnitude;
  const Amplitude& amplitude = builder_.model.amplitudes[*variation.amplitude];
  const AmplitudeCurve& curve =
      curves_.try_emplace({*variation.amplitude, rounded}, amplitude, rounded).first->second;
  return magnitude * curve.at(amplitude.of_total_time ? end.total_time : end.step_time, false).value;
}

bool Amplitudes::goes_on(const Variation& variation) const {
  return variation.amplitude && builder_.model.amplitudes[*variation.amplitude].of_total_time;
}

}  // namespace nacre::deck

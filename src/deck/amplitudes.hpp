#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "deck/builder.hpp"
#include "deck/names.hpp"
#include "model/amplitude.hpp"

namespace nacre::deck {

/// When a step ends, in both measures of time.
struct StepEnd {
  double step_time = 0, total_time = 0;
};

/// Gives the model its amplitudes, and finds them by name.
class Amplitudes {
 public:
  struct Scaled {
    double magnitude = 0;
    std::optional<Index> amplitude{};
  };

  explicit Amplitudes(Builder& builder);

  /// A line's magnitude and amplitude as the model has them. A delay makes a shifted copy of the amplitude.
  [[nodiscard]] Scaled resolve(double magnitude, const AmplitudeUse& use, std::string_view user);

  /// What a magnitude has become at the end of its step.
  [[nodiscard]] double value_at(const StepEnd& end, double magnitude, const Variation& variation,
                                bool rounded = false);
  /// Whether the variation has an amplitude that goes on in later steps.
  [[nodiscard]] bool goes_on(const Variation& variation) const;

 private:
  Builder& builder_;
  Names names_;
  std::map<std::pair<Index, double>, Index> delayed_;
  std::map<std::pair<Index, bool>, AmplitudeCurve> curves_;
};

}  // namespace nacre::deck

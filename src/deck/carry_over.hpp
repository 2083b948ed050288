#pragma once

#include <string_view>
#include <vector>

#include "deck/amplitudes.hpp"

// A deck's step gives only what changes, and a model's step lists all that acts. Each class below holds what
// acts of one kind: `enter` applies a step's lines to it, and `leave` turns it into what the next step finds.

namespace nacre::deck {

/// The loads of one keyword. A line replaces those of earlier steps that have its type and that spell their
/// node, element or set as it does.
class ActingLoads {
 public:
  struct Load {
    const LoadLine* line = nullptr;
    double magnitude = 0;
    Variation variation{};
    double reached = 0;  ///< at the end of the last step
  };

  void enter(const Lines<LoadLine>& given, bool ramps, std::string_view keyword, Amplitudes& amplitudes);
  void leave(const StepEnd& end, Amplitudes& amplitudes);

  [[nodiscard]] const std::vector<Load>& loads() const { return loads_; }

 private:
  std::vector<Load> loads_;
};

/// A line replaces what earlier steps said of its nodes' DOFs.
class ActingSupports {
 public:
  void enter(const Lines<SupportLine>& given, Procedure procedure, bool ramps, Builder& builder,
             Amplitudes& amplitudes);
  void leave(const StepEnd& end, Procedure procedure, Amplitudes& amplitudes);

  /// Ascending by node and DOF.
  [[nodiscard]] std::vector<Support> supports() const;

 private:
  struct Held {
    Support support{};
    Place place{};
    double reached = 0;  ///< the velocity or acceleration at the end of the last step
  };

  [[nodiscard]] static std::vector<Held> expanded(const std::vector<SupportLine>& lines, Builder& builder,
                                                  Amplitudes& amplitudes);

  std::vector<Held> held_;
};

/// A step's first card of a kind replaces those of that kind from earlier steps.
class ActingOutput {
 public:
  void enter(std::span<const OutputCard> given);
  /// Gives a step that has its times the frames and histories that are asked for.
  void apply(Step& step, Builder& builder) const;

 private:
  std::vector<const OutputCard*> cards_;
};

}  // namespace nacre::deck

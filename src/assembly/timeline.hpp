#pragma once

#include <vector>

#include "model/amplitude.hpp"
#include "nacre/model/model.hpp"

namespace nacre {

/// The step time at which a step ends.
[[nodiscard]] double duration_of(const Step& step);

/// An amplitude as a function of the step's time.
class StepCurve {
 public:
  StepCurve(const Amplitude& amplitude, bool rounded, double step_start)
      : amplitude_(&amplitude),
        curve_(amplitude, rounded),
        shift_(amplitude.of_total_time ? step_start : 0) {}

  [[nodiscard]] Course at(double time) const { return curve_.at(shift_ + time, time == 0); }
  [[nodiscard]] Course integrated(double time) const { return curve_.integrated(shift_, shift_ + time); }
  /// Also enough times on a curved shape to follow it, up to the step's end.
  void add_corners(double duration, std::vector<double>& times) const;

 private:
  const Amplitude* amplitude_;
  AmplitudeCurve curve_;
  double shift_;
};

/// constant + factor × a shape of the timeline
struct Magnitude {
  double constant = 0, factor = 0;
  Index shape = 0;

  [[nodiscard]] Magnitude times(double scale) const { return {scale * constant, scale * factor, shape}; }
};

/// The ways in which the loads of a step vary: its ramp, and the amplitudes that they use.
class Timeline {
 public:
  Timeline(const Model& model, const Step& step, double step_start);

  [[nodiscard]] Magnitude add(double magnitude, const Variation& variation);
  void set_time(double time);
  [[nodiscard]] Course operator[](const Magnitude& magnitude) const {
    const Course& shape = shapes_[magnitude.shape];
    return {magnitude.constant + magnitude.factor * shape.value, magnitude.factor * shape.rate,
            magnitude.factor * shape.second_rate};
  }
  void add_corners(std::vector<double>& times) const;

 private:
  const Model& model_;
  double start_, duration_;
  std::vector<Index> shape_of_;  ///< by amplitude; 0 until it is used
  std::vector<StepCurve> curves_;
  std::vector<Course> shapes_;  ///< the ramp, and then the curves
};

}  // namespace nacre

#include "assembly/timeline.hpp"

namespace nacre {

double duration_of(const Step& step) {
  if (step.procedure == Procedure::frequency) return 0;
  return step.automatic ? step.period : step.time_after(step.increment_count());
}

void StepCurve::add_corners(std::vector<double>& times) const {
  for (const double corner : curve_.corners()) times.push_back(corner - shift_);
}

Timeline::Timeline(const Model& model, const Step& step, double step_start)
    : model_(model),
      start_(step_start),
      duration_(duration_of(step)),
      shape_of_(model.amplitudes.size()),
      shapes_(1) {}

Magnitude Timeline::add(double magnitude, const Variation& variation) {
  if (!variation.amplitude) {
    const double from = variation.ramp_from.value_or(magnitude);
    return {from, magnitude - from};
  }
  Index& shape = shape_of_[*variation.amplitude];
  if (shape == 0) {
    shape = static_cast<Index>(shapes_.size());
    shapes_.emplace_back();
    curves_.emplace_back(model_.amplitudes[*variation.amplitude], false, start_);
  }
  return {0, magnitude, shape};
}

void Timeline::set_time(double time) {
  if (duration_ > 0) shapes_[0] = {time / duration_, 1 / duration_, 0};
  for (std::size_t i = 0; i < curves_.size(); ++i) shapes_[i + 1] = curves_[i].at(time);
}

void Timeline::add_corners(std::vector<double>& times) const {
  for (const StepCurve& curve : curves_) curve.add_corners(times);
}

}  // namespace nacre

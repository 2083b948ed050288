#pragma once

#include "solve/recent_vectors.hpp"

namespace nacre {

/// Forecasts the next increment of q by linear prediction: the combination of earlier increments that
/// best gave the last one is applied again, one step on. It is exact for a few vibration modes of any
/// frequency, whereas a polynomial amplifies those that the time step does not resolve.
class Forecast {
 public:
  Forecast(const Layout& layout, int depth) : layout_(&layout), increments_(layout, depth) {}

  void restart() { increments_.clear(); }
  void record(std::span<const double> increment);
  /// False if nothing has been recorded.
  bool predict(std::span<double> increment) const;

 private:
  const Layout* layout_;
  RecentVectors increments_;
  GramMatrix gram_;
  ByAge weights_{};
};

}  // namespace nacre

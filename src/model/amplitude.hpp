#pragma once

#include <array>
#include <vector>

#include "nacre/model/loads.hpp"

namespace nacre {

/// A function of time at one instant.
struct Course {
  double value = 0, rate = 0, second_rate = 0;
};

/// A valid amplitude, as a function of its own time. Calls do not allocate, and take O(log points).
class AmplitudeCurve {
 public:
  /// `rounded` applies the smoothing of a table.
  AmplitudeCurve(const Amplitude& amplitude, bool rounded);

  /// At a corner, the rates are those after it if `opening`, and those before it otherwise.
  [[nodiscard]] Course at(double time, bool opening) const;
  /// The motion from rest at `from` that has the curve as its acceleration: `rate` is the curve's integral up
  /// to `time`, and `value` the integral of that.
  [[nodiscard]] Course integrated(double from, double time) const;
  /// The times, ascending, at which the curve changes its formula.
  [[nodiscard]] const std::vector<double>& corners() const { return corners_; }

 private:
  /// A polynomial in (t - start) / width, with the integrals of the table from its first point to `start`.
  struct Piece {
    double start = 0, width = 1;
    std::array<double, 6> coefficients{};
    double integral = 0, second_integral = 0;

    [[nodiscard]] Course at(double time) const;
    [[nodiscard]] Course integrated(double time) const;
  };

  void join_points(double smoothing);
  void append(double start, double end, const std::array<double, 6>& coefficients);
  /// How many corners lie before `time`.
  [[nodiscard]] std::size_t rank(double time, bool opening) const;
  /// As `integrated`, from the first corner.
  [[nodiscard]] Course primitive(double time) const;

  Amplitude amplitude_;
  std::vector<double> corners_;
  std::vector<Piece> pieces_;  ///< of a table: one before each corner, and one after the last
};

}  // namespace nacre

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "model/amplitude.hpp"

namespace nacre {
namespace {

using doctest::Approx;
using Shape = Amplitude::Shape;

const Amplitude peak{.points = {{1, 2}, {3, 6}, {4, 0}}};

TEST_CASE("a table is linear between its points and constant outside, with two slopes at a corner") {
  const AmplitudeCurve curve(peak, false);
  CHECK(curve.corners() == std::vector<double>{1, 3, 4});
  CHECK(curve.at(-5, true).value == 2);
  CHECK(curve.at(2.5, true).value == 5);
  CHECK(curve.at(9, true).value == 0);
  CHECK(curve.at(3, false).rate == 2);
  CHECK(curve.at(3, true).rate == -6);
  CHECK(AmplitudeCurve({.points = {{1, 2}}}, true).at(0, true).value == 2);
}

TEST_CASE("rounding replaces an inner corner by a parabola, over a share of the shorter interval") {
  const AmplitudeCurve curve(peak, true);
  CHECK(curve.corners() == std::vector<double>{1, 2.75, 3.25, 4});
  // The slope falls by 8 over 0.5, and the parabola passes 8 x 0.25 / 4 below the corner.
  CHECK(curve.at(3, true).value == 5.5);
  CHECK(curve.at(3, true).second_rate == -16);
}

TEST_CASE("the other shapes follow their formulas") {
  const AmplitudeCurve smooth({.shape = Shape::smooth_step, .points = {{1, 2}, {5, 3}}}, true);
  CHECK(smooth.at(2, true).value == Approx(2 + 10.0 / 64 - 15.0 / 256 + 6.0 / 1024));
  const AmplitudeCurve series({.shape = Shape::periodic,
                               .points = {{1, 2}, {3, 4}},
                               .start = 1,
                               .offset = 5,
                               .circular_frequency = 3},
                              false);
  CHECK(series.at(1, false).value == 5);
  CHECK(series.at(1, true).value == 9);
  CHECK(series.at(2, true).value ==
        Approx(5 + std::cos(3) + 2 * std::sin(3) + 3 * std::cos(6) + 4 * std::sin(6)));
  const AmplitudeCurve decay({.shape = Shape::decay, .start = 1, .offset = 5, .height = 2, .decay_time = 4},
                             false);
  CHECK(decay.at(0, true).value == 5);
  CHECK(decay.at(3, true).value == Approx(5 + 2 * std::exp(-0.5)));
}

TEST_CASE("rates and integrals agree with differences, and a table has no jump") {
  std::mt19937 random(1);
  const auto uniform = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / 0x1p32;
  };
  for (int trial = 0; trial < 200; ++trial) {
    Amplitude amplitude{.shape = static_cast<Shape>(trial % 4),
                        .smoothing = 0.25 * (trial % 3),
                        .start = uniform(0, 2),
                        .offset = uniform(-1, 1),
                        .circular_frequency = uniform(1, 3),
                        .height = 2,
                        .decay_time = uniform(1, 2)};
    for (double time = 0; time < 4; time += trial % 5 == 0 ? 0.7 : uniform(0.3, 1))
      amplitude.points.push_back({time, uniform(-1, 1)});
    const AmplitudeCurve curve(amplitude, true);
    const double from = uniform(-1, 2), h = 1e-5;
    REQUIRE(std::ranges::is_sorted(curve.corners()));
    REQUIRE(curve.integrated(from, from).value == 0);
    REQUIRE(curve.integrated(from, from).rate == 0);
    for (const double corner : curve.corners()) {
      REQUIRE(curve.integrated(from, corner - 1e-9).value ==
              Approx(curve.integrated(from, corner + 1e-9).value));
      REQUIRE(curve.integrated(from, corner - 1e-9).rate ==
              Approx(curve.integrated(from, corner + 1e-9).rate));
      if (trial % 4 < 2) REQUIRE(curve.at(corner, false).value == Approx(curve.at(corner, true).value));
    }
    for (double t = uniform(-1, 0); t < 5; t += 0.37) {
      if (std::ranges::any_of(curve.corners(), [&](double corner) { return std::abs(corner - t) < 2 * h; }))
        continue;
      const auto check_rates = [&](const Course& before, const Course& now, const Course& after) {
        REQUIRE(now.rate == Approx((after.value - before.value) / (2 * h)));
        REQUIRE(now.second_rate == Approx((after.rate - before.rate) / (2 * h)));
      };
      check_rates(curve.at(t - h, true), curve.at(t, true), curve.at(t + h, true));
      check_rates(curve.integrated(from, t - h), curve.integrated(from, t), curve.integrated(from, t + h));
    }
  }
}

}  // namespace
}  // namespace nacre

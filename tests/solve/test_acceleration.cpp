#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include "solve/anderson.hpp"
#include "solve/forecast.hpp"

using namespace nacre;

namespace {

struct Rows {
  [[nodiscard]] Vector noise() {
    Vector x(layout.rows());
    for (double& entry : x) entry = std::uniform_real_distribution(-1.0, 1.0)(engine);
    return x;
  }

  Team team{2};
  Layout layout{std::vector(300, all_free), team, chosen_instruction_set()};
  std::mt19937 engine{7};
};

double distance(const Vector& a, const Vector& b) {
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, std::abs(a[i] - b[i]));
  return most;
}

}  // namespace

// On a linear problem Anderson's method is GMRES, which ends after as many steps as there are eigenvalues.
TEST_CASE_FIXTURE(Rows,
                  "Anderson solves a problem with three eigenvalues, on which plain iteration diverges") {
  constexpr std::array eigenvalues{0.5, 1.5, 3.0};
  Anderson anderson(layout, 5);
  for (int problem = 0; problem < 2; ++problem) {
    const Vector solution = noise();
    Vector x(layout.rows());
    Vector f(layout.rows());
    anderson.restart();
    for (int step = 0; step < 4; ++step) {
      CHECK(distance(x, solution) > 1e-3);
      for (std::size_t i = 0; i < x.size(); ++i) f[i] = eigenvalues[i % 3] * (solution[i] - x[i]);
      anderson.accelerate(f);
      for (std::size_t i = 0; i < x.size(); ++i) x[i] += f[i];
    }
    CHECK(distance(x, solution) < 1e-11);
  }
}

TEST_CASE_FIXTURE(Rows, "the forecast is exact for two modes, even one with under three steps a period") {
  const std::array shapes{noise(), noise(), noise(), noise()};
  const auto increment = [&](int n) {
    Vector x(layout.rows());
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] = shapes[0][i] * std::sin(0.3 * n) + shapes[1][i] * std::cos(0.3 * n) +
             std::pow(0.9, n) * (shapes[2][i] * std::sin(2.5 * n) + shapes[3][i] * std::cos(2.5 * n));
    }
    return x;
  };
  Forecast forecast(layout, 8);
  Vector guess(layout.rows());
  CHECK_FALSE(forecast.predict(guess));
  for (int n = 0; n < 20; ++n) {
    forecast.record(increment(n));
    REQUIRE(forecast.predict(guess));
    if (n >= 4) CHECK(distance(guess, increment(n + 1)) < 1e-10);
  }
  forecast.restart();
  CHECK_FALSE(forecast.predict(guess));
}

#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "nacre/analysis/simulation.hpp"
#include "verification/grid.hpp"

namespace nacre {

using verification::Grid, verification::rectangle, verification::steel;

/// Runs a model and keeps all that it reports.
struct Recording : Observer {
  explicit Recording(Model model, RunOptions options = {.threads = 1})
      : summary(Simulation(std::move(model), std::move(options)).run(*this)) {}
  Recording(Model model, Policy policy) : Recording(std::move(model), {policy, 1}) {}

  void on_notice(const Notice& notice) override { notices += notice.text + "\n"; }
  void on_frame(const Frame& frame) override {
    increments.push_back(frame.increment);
    for (std::size_t field = 0; field < fields.size(); ++field) {
      fields[field].emplace_back(frame.fields[field].begin(), frame.fields[field].end());
    }
  }

  /// By frame and node.
  using History = std::vector<std::vector<Point>>;
  [[nodiscard]] const History& operator[](Field field) const {
    return fields[static_cast<std::size_t>(field)];
  }
  [[nodiscard]] std::string failure() const { return summary.failure.value_or(""); }

  std::string notices;
  std::vector<Increment> increments;
  std::array<History, 8> fields;
  RunSummary summary;
};

/// The largest difference over the largest value. `node_in_b` maps a's nodes to b's.
inline double gap(const Recording::History& a, const Recording::History& b,
                  const std::function<std::size_t(std::size_t)>& node_in_b = std::identity{}) {
  REQUIRE(a.size() == b.size());
  double difference = 0;
  double amplitude = 0;
  for (std::size_t frame = 0; frame < a.size(); ++frame) {
    for (std::size_t node = 0; node < a[frame].size(); ++node) {
      const Vector3 value = to_vector(a[frame][node]);
      difference = std::max(difference, length(value - to_vector(b[frame][node_in_b(node)])));
      amplitude = std::max(amplitude, length(value));
    }
  }
  return difference / amplitude;
}

/// What the contract asks of two runs that passed the same gates.
inline void check_same_motion(const Recording& a, const Recording& b,
                              const std::function<std::size_t(std::size_t)>& node_in_b = std::identity{}) {
  REQUIRE(a.failure() == "");
  REQUIRE(b.failure() == "");
  for (const Field field : {Field::displacement, Field::rotation})
    CHECK(gap(a[field], b[field], node_in_b) < 1e-8);
  for (const Field field : {Field::velocity, Field::angular_velocity}) {
    CHECK(gap(a[field], b[field], node_in_b) < 1e-6);
  }
}

/// A clamped curved panel, pushed off centre by about twice its thickness.
inline Grid pushed_panel(int n, int increments) {
  Grid panel(
      n, n,
      [](double a, double b) {
        return Vector3{a, 2 * std::sin((b - 0.5) / 2), 2 * std::cos((b - 0.5) / 2)};
      },
      steel(), 0.004);
  for (const int side : {0, n}) {
    panel.fix_column(side);
    panel.fix_row(side);
  }
  for (const int i : {0, 1}) {
    for (const int j : {0, 1}) panel.load(panel.node(n / 2 + i, n / 2 + j), 2, -2000);
  }
  panel.run_for(increments, 8e-5);
  return panel;
}

}  // namespace nacre

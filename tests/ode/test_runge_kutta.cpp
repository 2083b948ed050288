#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "nacre/core/error.hpp"
#include "ode/explicit_stepper.hpp"

namespace nacre {
namespace {

using Row = ButcherTable::Row;

double dot(const Row& x, const Row& y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
}

/// A rooted tree, as its elementary weight at each stage and its density.
struct Tree {
  Row weights;
  double density;
};

/// The trees with 1, 2, ... `order` nodes, some more than once. Each is a smaller tree with another
/// grafted onto its root.
std::vector<std::vector<Tree>> trees_up_to(int order, const ButcherTable& table) {
  std::vector<std::vector<Tree>> trees(order + 1);
  trees[1].push_back({{}, 1});
  trees[1][0].weights.fill(1);
  for (int nodes = 2; nodes <= order; ++nodes) {
    for (int kept = 1; kept < nodes; ++kept) {
      for (const Tree& stem : trees[kept]) {
        for (const Tree& branch : trees[nodes - kept]) {
          Tree tree{stem.weights, stem.density / kept * nodes * branch.density};
          for (int i = 0; i < table.stages; ++i) tree.weights[i] *= dot(table.a[i], branch.weights);
          trees[nodes].push_back(tree);
        }
      }
    }
  }
  return trees;
}

/// The largest defect of b·weights = 1/density.
double defect(const ButcherTable& table, const std::vector<Tree>& trees) {
  double worst = 0;
  for (const Tree& tree : trees) {
    worst = std::max(worst, std::abs(dot(table.b, tree.weights) - 1 / tree.density));
  }
  return worst;
}

TEST_CASE("every table meets the conditions of its order, and misses one of the next") {
  for (const ButcherTable& table : butcher_tables) {
    CAPTURE(table.name);
    const auto trees = trees_up_to(table.order + 1, table);
    for (int nodes = 1; nodes <= table.order; ++nodes) CHECK(defect(table, trees[nodes]) < 1e-14);
    CHECK(defect(table, trees.back()) > 1e-5);
    for (int i = 0; i < table.stages; ++i) {
      CHECK(std::abs(dot(table.a[i], trees[1][0].weights) - table.c[i]) < 1e-14);
    }
  }
}

TEST_CASE("the stepper shows each table's order on a nonlinear system that depends on time") {
  // y = (exp(sin t), exp(-sin t))
  const Derivative f = [](double t, std::span<const double> y, std::span<double> rate) {
    rate[0] = std::cos(t) * y[0] * y[0] * y[1];
    rate[1] = -std::cos(t) / y[0];
  };
  for (const ButcherTable& table : butcher_tables) {
    CAPTURE(table.name);
    const auto error_with = [&](int steps) {
      std::vector y{1.0, 1.0};
      ExplicitStepper stepper(table, y.size());
      for (int n = 0; n < steps; ++n) stepper.step(f, 1.0 * n / steps, 1.0 / steps, y);
      return std::hypot(y[0] - std::exp(std::sin(1.0)), y[1] - std::exp(-std::sin(1.0)));
    };
    CHECK(std::abs(std::log2(error_with(64) / error_with(128)) - table.order) < 0.25);
  }
}

TEST_CASE("the explicit stepper refuses an implicit table") {
  constexpr ButcherTable backward_euler{
      .name = "backward Euler", .stages = 1, .order = 1, .c = {1}, .a = {{{1}}}, .b = {1}};
  CHECK_THROWS_AS(ExplicitStepper(backward_euler, 1), InputError);
}

}  // namespace
}  // namespace nacre

#include <doctest/doctest.h>

#include <limits>
#include <set>

#include "linalg/problem.hpp"

namespace nacre::test {

TEST_CASE("a pattern has the blocks of its cliques and the diagonal, on nodes with a free row") {
  const Mesh mesh = Mesh().add_grid(7, 5, 0.4).scramble(2);
  const Problem p(mesh);
  std::set<std::pair<Index, Index>> coupled;
  for (std::size_t k = 0; k < mesh.quads.size(); ++k) {
    for (std::size_t i = 0; i < 4; ++i) coupled.emplace(mesh.quads[k], mesh.quads[k / 4 * 4 + i]);
  }
  Index count = 0;
  for (Index a = 0; a < p.layout.nodes(); ++a) {
    CHECK(p.pattern.row_start()[a] == count);
    for (Index b = 0; b < p.layout.nodes(); ++b) {
      const bool exists = mesh.free[a] != 0 && mesh.free[b] != 0 && (a == b || coupled.contains({a, b}));
      CHECK(p.pattern.find(a, b) == (exists ? count++ : -1));
    }
  }
  CHECK(std::ssize(p.pattern.columns()) == count);
}

TEST_CASE("finish, norm, product and backward error follow their definitions") {
  for (const InstructionSet set : supported_instruction_sets()) {
    Problem p(Mesh().add_grid(18, 14, 0.1).scramble(1), 2, set);
    p.fill({.skew = 0.3});
    Vector row_sums(p.layout.rows());
    double on_fixed = 0;
    p.for_entries([&](Index i, Index j, double entry) {
      row_sums[i] += std::abs(entry);
      if (!p.layout.is_free(i / 6, i % 6) || !p.layout.is_free(j / 6, j % 6)) on_fixed += std::abs(entry);
    });
    CHECK(on_fixed == 0);
    const double norm = std::ranges::max(row_sums);
    CHECK(p.matrix.norm() == doctest::Approx(norm).epsilon(1e-14));

    Vector x = p.noise(1);
    const std::size_t row = std::ranges::max_element(x) - x.begin();
    x[row] = -2;
    Vector rhs = p.times(x);
    p.matrix.multiply(x, p.x);
    CHECK(relative_error(p.x, rhs) < 1e-14);

    const double defect = rhs[row] + 1000;
    rhs[row] = -1000;
    CHECK(backward_error(p.matrix, x, rhs, p.x) ==
          doctest::Approx(defect / (2 * norm + 1000)).epsilon(1e-13));
    CHECK(p.x[row] == doctest::Approx(defect));
    const Vector zero(x.size());
    CHECK(backward_error(p.matrix, zero, zero, p.x) == 0);
  }
}

TEST_CASE("no entry that is not finite hides from a norm") {
  for (const InstructionSet set : supported_instruction_sets()) {
    for (const double bad : {std::numeric_limits<double>::infinity(), std::nan("")}) {
      Problem p(Mesh().add_grid(2, 2), 1, set);
      p.fill({});
      const Vector good = p.noise(1);
      for (std::size_t i = 0; i < good.size(); ++i) {
        Vector spoilt = good;
        spoilt[i] = bad;
        CHECK(std::isnan(backward_error(p.matrix, spoilt, good, p.x)));
        CHECK(std::isnan(backward_error(p.matrix, good, spoilt, p.x)));
        CHECK(p.solve(spoilt) == LinearStatus::not_converged);
      }
      for (int e = 0; e < block_size; ++e) {
        p.fill({});
        p.matrix.block(e)[e] = bad;
        p.matrix.finish();
        CHECK_FALSE(std::isfinite(p.matrix.norm()));
        CHECK(p.solve(good) == LinearStatus::not_converged);
        CHECK(p.solver->factorise(p.matrix) == Definiteness::singular);
      }
    }
  }
}

}  // namespace nacre::test

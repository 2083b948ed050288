#include <doctest/doctest.h>

#include "linalg/problem.hpp"
#include "linalg/shifted_pencil.hpp"

using namespace nacre;

TEST_CASE("a signed factor counts the eigenvalues below its shift and solves, on every instruction set") {
  for (const InstructionSet set : supported_instruction_sets()) {
    // Each of the two parts has six uniform motions, with the eigenvalue 1.
    test::Problem problem(test::Mesh().add_grid(45, 45).add_grid(3, 2), 2, set);
    problem.fill({});
    BlockMatrix identity(problem.pattern);
    for (Index node = 0; node < problem.layout.nodes(); ++node) {
      for (int i = 0; i < node_dofs; ++i) identity.block(problem.pattern.find(node, node))[7 * i] = 1;
    }
    identity.finish();
    ShiftedPencil pencil(problem.matrix, identity);
    CHECK(pencil.factorise(0.999) == 0);
    CHECK(pencil.factorise(1.001) == 12);
    CHECK(pencil.factorise(2 * problem.matrix.norm()) == static_cast<Index>(problem.layout.rows()));

    constexpr double inside = 1.5;
    REQUIRE(pencil.factorise(inside).value_or(0) > 12);
    const Vector expected = problem.noise(1);
    Vector x = problem.times(expected);
    for (std::size_t row = 0; row < x.size(); ++row) x[row] -= inside * expected[row];
    pencil.solve(x, x);
    CHECK(test::relative_error(x, expected) < 1e-7);
  }
}

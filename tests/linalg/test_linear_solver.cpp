#include <doctest/doctest.h>

#include "linalg/problem.hpp"

namespace nacre::test {
namespace {

/// Solves for a manufactured solution and returns the relative error.
double solve_error(Problem& p, double unit = 1) {
  const Vector expected = p.noise(7, unit);
  const Vector rhs = p.times(expected);
  REQUIRE(p.solve(rhs) == LinearStatus::solved);
  Vector defect(rhs.size());
  CHECK(backward_error(p.matrix, p.x, rhs, defect) <= 1e-12);
  double on_fixed = 0;
  for (Index i = 0; i < std::ssize(p.x); ++i)
    on_fixed += p.layout.is_free(i / 6, i % 6) ? 0 : std::abs(p.x[i]);
  CHECK(on_fixed == 0);
  return relative_error(p.x, expected);
}

double back_solve_error(Problem& p, double unit = 1) {
  const Vector expected = p.noise(8, unit);
  p.solver->precondition(p.times(expected), p.x);
  return relative_error(p.x, expected);
}

Mesh random_mesh(unsigned seed) {
  std::mt19937 random(seed);
  const auto size = [&] { return static_cast<Index>(1 + random() % 22); };
  Mesh mesh;
  for (unsigned part = 0; part <= seed % 3; ++part) {
    const Index across = size();
    mesh.add_grid(across, size(), 0.15 * (seed % 4), seed);
  }
  return mesh.scramble(seed);
}

std::array<double, 9> rotation_about(int axis, double angle) {
  std::array<double, 9> r{};
  const int a = (axis + 1) % 3;
  const int b = (axis + 2) % 3;
  r[3 * axis + axis] = 1;
  r[3 * a + a] = r[3 * b + b] = std::cos(angle);
  r[3 * a + b] = std::sin(angle);
  r[3 * b + a] = -std::sin(angle);
  return r;
}

Vector turned(const Problem& p, const std::vector<NodeTurn>& turns, const Vector& v, bool transpose) {
  Vector result(v.size());
  for (Index row = 0; row < std::ssize(v); ++row) {
    if (!p.layout.is_free(row / 6, row % 6)) continue;
    const auto& t = row % 6 < 3 ? turns[row / 6].translation : turns[row / 6].rotation;
    const int i = row % 3;
    for (int j = 0; j < 3; ++j) result[row] += t[transpose ? 3 * i + j : 3 * j + i] * v[row - i + j];
  }
  return result;
}

}  // namespace

TEST_CASE("one back-solve has single precision on random meshes and masks") {
  for (const InstructionSet set : supported_instruction_sets()) {
    for (unsigned seed = 0; seed < 24; ++seed) {
      CAPTURE(seed);
      Problem p(random_mesh(seed), 1, set);
      p.fill({.seed = seed});
      REQUIRE(p.solver->factorise(p.matrix) == Definiteness::positive);
      CHECK(back_solve_error(p) < 1e-5);
      CHECK(solve_error(p) < 1e-10);
      CHECK(p.solver->work().factorisations == 1);
      CHECK(p.solver->work().back_solves <= 3);
    }
  }
}

TEST_CASE("unsymmetric and indefinite matrices are solved") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    Problem p(random_mesh(seed + 30));
    p.fill({.skew = 0.01, .seed = seed});
    CHECK(solve_error(p) < 1e-10);
    CHECK(p.solver->work().factorisations == 1);

    // The symmetric part is the same and definite, but no guide to the matrix.
    p.fill({.skew = 30, .seed = seed});
    CHECK(solve_error(p) < 1e-8);
    const auto factorisations = p.solver->work().factorisations;
    CHECK(solve_error(p) < 1e-8);
    CHECK(p.solver->work().factorisations == factorisations);

    for (const double shift : {-0.4, -5.0}) {
      p.fill({.shift = shift, .skew = 0.01, .seed = seed});
      CHECK(solve_error(p) < 1e-7);
      CHECK(p.solver->factorise(p.matrix) == Definiteness::indefinite);
      CHECK(back_solve_error(p) < 1e-7);
    }
    p.fill({.seed = seed});
    CHECK(p.solver->factorise(p.matrix) == Definiteness::positive);
    CHECK(back_solve_error(p) < 1e-5);
  }
}

TEST_CASE("tiny systems are solved") {
  for (const FreeMask mask : {0b000000, 0b000001, 0b100000, 0b001010, 0b111111}) {
    for (const double shift : {3.0, -3.0}) {
      Problem p(Mesh{.free = {mask}}, 2);
      p.fill({.shift = shift});
      CHECK(solve_error(p) < 1e-11);
      CHECK(p.solver->factorise(p.matrix) ==
            (shift > 0 || mask == 0 ? Definiteness::positive : Definiteness::indefinite));
      CHECK(back_solve_error(p) < 1e-6);
      CHECK(std::isfinite(p.solver->work().factorisation_cost));
    }
  }
  Problem empty{Mesh{}};
  empty.fill({});
  CHECK(empty.solve({}) == LinearStatus::solved);

  Problem no_diagonal(Mesh{.free = {0b11}});
  no_diagonal.matrix.block(0)[1] = 2;
  no_diagonal.matrix.block(0)[6] = -4;
  no_diagonal.matrix.finish();
  CHECK(solve_error(no_diagonal) < 1e-14);
}

TEST_CASE("a zero right-hand side gives exact zeros without any work") {
  Problem p(random_mesh(5));
  p.fill({});
  const Vector zero(p.x.size());
  p.x = p.noise(1);
  CHECK(p.solve(zero) == LinearStatus::solved);
  CHECK(p.x == zero);
  CHECK_FALSE(p.solver->has_factor());
  p.solver->factorise(p.matrix);
  p.x = p.noise(1);
  p.solver->precondition(zero, p.x);
  CHECK(p.x == zero);
}

TEST_CASE("the magnitudes of the matrix and the right-hand side do not matter") {
  Problem p(random_mesh(4));
  for (const double shift : {1.0, -5.0}) {
    for (const double unit : {1e-120, 1e-30, 1e30, 1e120}) {
      p.fill({.shift = shift, .unit = unit});
      p.solver->forget();
      for (const double size : {1e-150, 1e-30, 1.0, 1e30, 1e150}) {
        CHECK(solve_error(p, size) < 1e-8);
        CHECK(back_solve_error(p, size) < 1e-5);
      }
    }
  }
}

TEST_CASE("rows of very different magnitude are each solved in their own scale") {
  for (const double shift : {1.0, -5.0}) {
    Problem p(random_mesh(4));
    p.fill({.shift = shift});
    Vector scale = p.noise(3, 15);
    for (double& entry : scale) entry = std::pow(10.0, entry);
    const Vector expected = p.noise(4);
    Vector rhs = p.times(expected);
    for (std::size_t i = 0; i < rhs.size(); ++i) rhs[i] *= scale[i];
    p.for_entries([&](Index i, Index j, double& entry) { entry *= scale[i] * scale[j]; });
    p.matrix.finish();
    REQUIRE(p.solve(rhs) == LinearStatus::solved);
    for (std::size_t i = 0; i < rhs.size(); ++i) p.x[i] *= scale[i];
    CHECK(relative_error(p.x, expected) < 1e-4);
  }
}

TEST_CASE("a singular matrix is reported, with or without a kept factor") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const auto size = static_cast<Index>(1 + 2 * seed);
    Mesh mesh = Mesh().add_grid(size, size);
    // Leaves one null vector or six.
    if (seed % 2 == 0) mesh.free[0] = 1;
    Problem p(mesh);
    for (const double kept_shift : {0.0, 1e-3, 1e-10}) {
      p.fill({.shift = kept_shift, .seed = seed});
      CHECK(p.solver->factorise(p.matrix) ==
            (kept_shift > 0 ? Definiteness::positive : Definiteness::singular));
      p.fill({.shift = 0, .seed = seed});
      CHECK(p.solve(p.noise(seed)) == LinearStatus::singular);
      CHECK_FALSE(p.solver->has_factor());
    }
  }
  Problem zero(Mesh{.free = {0b11}});
  zero.fill({.shift = 0});
  CHECK(zero.solve(zero.noise(1)) == LinearStatus::singular);
  zero.matrix.block(0)[0] = 1;
  zero.matrix.finish();
  CHECK(zero.solve(zero.noise(1)) == LinearStatus::singular);
}

TEST_CASE("condition numbers up to 1e14 are solved as far as they allow, in a storage that is remembered") {
  for (const double shift : {1e-5, 1e-8, 1e-10, 1e-13}) {
    CAPTURE(shift);
    Problem p(Mesh().add_grid(20, 15));
    p.fill({.shift = shift});
    // A uniform motion is the softest mode, and the shift is its eigenvalue.
    REQUIRE(p.solve(Vector(p.x.size(), shift)) == LinearStatus::solved);
    CHECK(relative_error(p.x, Vector(p.x.size(), 1.0)) < std::max(1e-4, 1e-14 / shift));
    // Only a factorisation shows that floats will not do.
    const int first = shift < 1e-7 ? 2 : 1;
    CHECK(p.solver->work().factorisations == first);
    CHECK(p.solver->factorise(p.matrix) == Definiteness::positive);
    CHECK(p.solver->work().factorisations == first + 1);
  }
}

TEST_CASE("an unreachable tolerance is reported") {
  Problem p(random_mesh(4));
  p.fill({});
  CHECK(p.solver->solve(p.matrix, p.noise(1), 1e-25, p.x) == LinearStatus::not_converged);
}

TEST_CASE("a factor is kept while that is cheaper, and no longer") {
  Problem p(Mesh().add_grid(24, 24));
  for (int step = 0; step < 10; ++step) {
    p.fill({.shift = 1 + 1e-3 * step});
    CHECK(solve_error(p) < 1e-10);
  }
  CHECK(p.solver->work().factorisations == 1);

  // A slow drift, which never makes one solve fail.
  for (int step = 0; step < 60; ++step) {
    p.fill({.shift = 1 + 1e-2 * step});
    CHECK(solve_error(p) < 1e-10);
  }
  CHECK(p.solver->work().factorisations > 1);
  CHECK(p.solver->work().factorisations < 8);
}

TEST_CASE("a turned factor acts as T F⁻¹ Tᵀ on the free rows, until the next factorisation") {
  for (const double shift : {1.0, -5.0}) {
    Problem p(random_mesh(7), 2);
    p.fill({.shift = shift});
    p.solver->factorise(p.matrix);
    std::vector<NodeTurn> turns(p.layout.nodes());
    for (Index node = 0; node < p.layout.nodes(); ++node) {
      turns[node] = {rotation_about(node % 3, 0.1 * node), rotation_about(node / 3 % 3, 1 - 0.2 * node)};
    }
    const Vector rhs = p.noise(1);
    REQUIRE(p.solve(turned(p, turns, rhs, true)) == LinearStatus::solved);
    const Vector expected = turned(p, turns, p.x, false);
    p.solver->turn(turns);
    p.solver->precondition(rhs, p.x);
    CHECK(relative_error(p.x, expected) < 1e-5);

    // These turns have nothing to do with the matrix, so a solve must get rid of them.
    CHECK(solve_error(p) < 1e-8);
    CHECK(back_solve_error(p) < 1e-5);
  }
}

TEST_CASE("the bits do not depend on the number of threads") {
  const Mesh mesh = Mesh().add_grid(36, 30, 0.02).add_grid(14, 14).add_grid(1, 40).scramble(3);
  for (const InstructionSet set : supported_instruction_sets()) {
    const auto solutions = [&](int threads) {
      Problem p(mesh, threads, set);
      std::vector<Vector> all;
      for (const double shift : {1.0, 1.1, -0.4}) {
        p.fill({.shift = shift, .skew = 0.01});
        CHECK(solve_error(p) < 1e-7);
        all.push_back(p.x);
        p.solver->precondition(all.back(), p.x);
        all.push_back(p.x);
      }
      return all;
    };
    const auto serial = solutions(1);
    CHECK(solutions(2) == serial);
    CHECK(solutions(3) == serial);
  }
}

}  // namespace nacre::test

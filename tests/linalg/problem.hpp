#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "linalg/linear_solver.hpp"

namespace nacre::test {

struct Mesh {
  std::vector<FreeMask> free{};
  std::vector<Index> quads{};

  /// Adds a part of its own, with a share of its quadrilaterals missing.
  Mesh& add_grid(Index across, Index along, double holes = 0, unsigned seed = 1) {
    std::mt19937 random(seed);
    const auto first = static_cast<Index>(free.size());
    free.resize(first + (across + 1) * (along + 1), all_free);
    for (Index j = 0; j < along; ++j) {
      for (Index i = 0; i < across; ++i) {
        if (std::bernoulli_distribution(holes)(random)) continue;
        const Index corner = first + j * (across + 1) + i;
        quads.insert(quads.end(), {corner, corner + 1, corner + across + 2, corner + across + 1});
      }
    }
    return *this;
  }

  /// Shuffles the nodes, fixes some of their rows and joins a few distant ones.
  Mesh& scramble(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Index> number(free.size());
    std::iota(number.begin(), number.end(), 0);
    std::ranges::shuffle(number, random);
    for (Index& node : quads) node = number[node];
    for (unsigned i = 0; i < 4 * (seed % 3); ++i) quads.push_back(number[random() % number.size()]);
    for (FreeMask& mask : free) {
      const auto kind = random() % 10;
      if (kind < 3) mask = kind == 0 ? 0 : random() & all_free;
    }
    return *this;
  }
};

/// A random spring between every two coupled nodes, so that any uniform motion is a null vector; plus
/// `shift` on the diagonal and a skew part. All of it scales with `unit`.
struct Springs {
  double shift = 1;
  double skew = 0;
  double unit = 1;
  unsigned seed = 1;
};

struct Problem {
  explicit Problem(const Mesh& mesh, int threads = 1, InstructionSet set = chosen_instruction_set())
      : team(threads),
        layout(mesh.free, team, set),
        pattern(layout, mesh.quads, 4),
        matrix(pattern),
        solver(make_krylov_solver(pattern)),
        x(layout.rows()) {}

  /// Calls `visit(row, column, entry)` on every stored entry.
  template <class Visit>
  void for_entries(const Visit& visit) {
    for (Index node = 0; node < layout.nodes(); ++node) {
      for (Index k = pattern.row_start()[node]; k < pattern.row_start()[node + 1]; ++k) {
        for (int e = 0; e < block_size; ++e) {
          visit(6 * node + e % 6, 6 * pattern.columns()[k] + e / 6, matrix.block(k)[e]);
        }
      }
    }
  }

  void fill(const Springs& springs) {
    std::mt19937 random(springs.seed);
    std::uniform_real_distribution<double> uniform(-1, 1);
    matrix.set_zero();
    for (Index a = 0; a < layout.nodes(); ++a) {
      for (Index k = pattern.row_start()[a]; k < pattern.row_start()[a + 1]; ++k) {
        const Index b = pattern.columns()[k];
        if (b <= a) continue;
        std::array<double, node_dofs> v{};
        for (double& entry : v) entry = uniform(random);
        double* aa = matrix.block(pattern.find(a, a));
        double* bb = matrix.block(pattern.find(b, b));
        double* ba = matrix.block(pattern.find(b, a));
        for (int e = 0; e < block_size; ++e) {
          const double stiffness = v[e % 6] * v[e / 6] + (e % 7 == 0 ? 0.5 : 0);
          const double skew = springs.skew * uniform(random);
          aa[e] += stiffness;
          bb[e] += stiffness;
          matrix.block(k)[e] = skew - stiffness;
          ba[6 * (e % 6) + e / 6] = -skew - stiffness;
        }
      }
    }
    for_entries([&](Index i, Index j, double& entry) {
      entry = springs.unit * (entry + (i == j ? springs.shift : 0));
    });
    matrix.finish();
  }

  [[nodiscard]] Vector noise(unsigned seed, double unit = 1) const {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> uniform(-unit, unit);
    Vector values(layout.rows());
    for (Index i = 0; i < std::ssize(values); ++i)
      values[i] = layout.is_free(i / 6, i % 6) ? uniform(random) : 0;
    return values;
  }

  /// The product with the matrix, by the definition and not by the library.
  [[nodiscard]] Vector times(const Vector& values) {
    Vector product(values.size());
    for_entries([&](Index i, Index j, double entry) { product[i] += entry * values[j]; });
    return product;
  }

  LinearStatus solve(const Vector& rhs) { return solver->solve(matrix, rhs, 1e-12, x); }

  Team team;
  Layout layout;
  BlockPattern pattern;
  BlockMatrix matrix;
  std::unique_ptr<LinearSolver> solver;
  Vector x;
};

/// In the infinity norm; NaN if an entry is.
inline double relative_error(const Vector& found, const Vector& expected) {
  double error = 0;
  double size = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (std::isnan(found[i])) return found[i];
    error = std::max(error, std::abs(found[i] - expected[i]));
    size = std::max(size, std::abs(expected[i]));
  }
  return error == 0 ? 0 : error / size;
}

}  // namespace nacre::test

#include <numeric>
#include <random>

#include "assembly/equations.hpp"

// Derivatives of the assembled system against central differences, on a mesh of several patches with
// curvature, a fold, triangles, offsets, damping, partial supports, and every kind of load, spring and mass.

using namespace nacre;

namespace {

void add_every_term(Grid& grid) {
  using Type = DistributedLoad::Type;
  Model& model = grid.model;
  model.amplitudes = {
      {.shape = Amplitude::Shape::periodic, .points = {{0.7, 0.4}}, .start = -1, .circular_frequency = 1.3}};
  for (int type = 0; type <= static_cast<int>(Type::edge_moment); ++type) {
    for (const bool follower : {true, false}) {
      grid.step().distributed_loads.push_back({.type = static_cast<Type>(type),
                                               .elements = {3 * type + 1, 50 + type},
                                               .magnitude = type < 8 ? 3 : 0.1,
                                               .variation{.amplitude = 0},
                                               .direction = {1, 2, 3},
                                               .edge = 1,
                                               .zero_level = 5,
                                               .full_level = -1,
                                               .follower = follower});
    }
  }
  for (int dof = 0; dof < 6; ++dof) {
    grid.step().loads.push_back({grid.node(4, 1 + dof), dof, 0.05, {.amplitude = 0}, true});
    grid.step().loads.push_back({grid.node(6, 1 + dof), dof, 0.05, {.amplitude = 0}});
    model.springs.push_back({900 + dof,
                             Spring::Kind::between_dofs,
                             {grid.node(2, dof), grid.node(9, dof)},
                             {dof, (dof + 2) % 6},
                             0.3,
                             dof == 0 ? 0.2 : 0});
  }
  model.springs.push_back({910, Spring::Kind::axial, {grid.node(3, 3), grid.node(7, 8)}, {}, 20, 2});
  model.springs.push_back({911, Spring::Kind::grounded, {grid.node(8, 2)}, {4}, 0, 0.1});
  model.masses = {{912, grid.node(8, 2), 0.1, {0.03, 0.02, 0.04, 0.005, -0.004, 0.002}, 0.5}};
}

Model awkward_model(bool nonlinear) {
  const auto surface = [](double a, double b) {
    const double wobble = 0.01 * std::sin(40 * a + 25 * b);
    return Vector3{3 * a + wobble, 2 * b, 0.3 * a * b + 0.2 * a * a + 1.5 * std::max(b - 0.5, 0.0)};
  };
  Grid grid(12, 8, surface, elastic(900, 0.3, 2), 0.1, verification::Meshing::mixed);
  grid.model.materials.push_back(grid.model.materials[0]);
  grid.model.materials[1].mass_damping = 3;
  grid.model.materials[1].stiffness_damping = 0.02;
  grid.model.sections.insert(grid.model.sections.end(), {{.thickness = 0.1, .offset = 0.3}, {1, 0.1}});
  for (Element& element : grid.model.elements) element.section = static_cast<Index>(element.label / 50);
  grid.fix_column(0, {0, 2, 3});
  grid.fix(grid.node(0, 0));
  for (int dof = 0; dof < 6; ++dof) grid.load_tip(dof, 0.1 - 0.035 * dof);
  add_every_term(grid);
  grid.step().nonlinear_geometry = nonlinear;
  return grid.model;
}

double norm(const Vector& x) {
  return std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
}

Vector plus(Vector x, double factor, const Vector& y) {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] += factor * y[i];
  return x;
}

struct Moving : Equations {
  explicit Moving(bool nonlinear) : Equations(awkward_model(nonlinear)) {
    state.position = plus(random(0.05, 0), 1, random(0, 0.45));
    state.velocity = random(1, 1);
    state.acceleration = random(1, 1);
  }

  Vector random(double u, double phi) {
    Vector x(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      const int dof = static_cast<int>(row % node_dofs);
      if (!mesh.layout().is_free(static_cast<Index>(row / node_dofs), dof)) continue;
      x[row] = (dof < 3 ? u : phi) * std::uniform_real_distribution(-1.0, 1.0)(engine);
    }
    return x;
  }

  void move(const MotionState& from, const TangentWeights& weights, double size, const Vector& direction) {
    state.position = plus(from.position, size * weights.position, direction);
    state.velocity = plus(from.velocity, size * weights.velocity, direction);
    state.acceleration = plus(from.acceleration, size * weights.acceleration, direction);
  }

  const Vector& psi() {
    evaluate();
    system.refresh_round();
    system.measure(0, scales);
    return scales.psi;
  }

  std::mt19937 engine{7};
  Scales scales{mesh.layout()};
};

}  // namespace

TEST_CASE("N5: K_eff is the derivative of the residual") {
  for (const bool nonlinear : {true, false}) {
    Moving shell(nonlinear);
    const MotionState at = shell.state;
    // The first increment makes the stiffness dominate, the last one the inertia.
    for (const double h : {10.0, 0.1, 0.001}) {
      const TangentWeights weights = HhtScheme::of(-0.05).weights(h);
      shell.state = at;
      shell.evaluate();
      shell.system.tangent(weights, shell.matrix);
      for (const auto& [u, phi] : {std::pair{1, 0}, {0, 1}, {1, 1}}) {
        Vector direction = shell.random(u, phi);
        direction = plus(Vector(shell.rows), 1 / norm(direction), direction);
        Vector action(shell.rows);
        shell.matrix.multiply(direction, action);
        int passing_in_a_row = 0;
        for (int j = 10; j <= 18 && passing_in_a_row < 2; j += 2) {
          const double size = std::ldexp(1.0, -j);
          shell.move(at, weights, size, direction);
          const Vector ahead = shell.evaluate();
          shell.move(at, weights, -size, direction);
          const Vector difference = plus(ahead, -1, shell.evaluate());
          const double error = norm(plus(action, -0.5 / size, difference)) / norm(action);
          passing_in_a_row = error <= 1e-6 ? passing_in_a_row + 1 : 0;
        }
        CAPTURE(nonlinear);
        CAPTURE(h);
        CHECK(passing_in_a_row == 2);
      }
    }
  }
}

TEST_CASE("N3: the hidden defects are the time derivatives of psi, and A_alg its slope along Z") {
  for (const bool nonlinear : {true, false}) {
    Moving shell(nonlinear);
    shell.state.position = plus(Vector(shell.rows), 0.3, shell.state.position);
    std::vector<PsiDerivatives> derivatives(shell.mesh.layout().nodes());
    Vector shift(shell.rows);
    // Newton's method with A_alg reaches psi = 0 this fast only if A_alg is right.
    for (int pass = 0; pass < 12; ++pass) {
      shell.system.slide(shift, shell.state.position, shell.state.velocity);
      const Vector& psi = shell.psi();
      (void)shell.system.audit(shell.scales, derivatives);
      for (std::size_t row = 0; row < shell.rows; ++row) {
        const double z = shell.scales.null_basis[row];
        shift[row] = z == 0 ? 0 : -z * psi[row / node_dofs] / derivatives[row / node_dofs].stiffness;
      }
    }
    REQUIRE(norm(shift) < 1e-12);

    const MotionState at = shell.state;
    const auto psi_at = [&](double time) {
      shell.state.position = plus(plus(at.position, time, at.velocity), time * time / 2, at.acceleration);
      shell.system.set_time(time);
      return shell.psi();
    };
    constexpr double time = 1e-4;  // truncation and round-off are then both near 1e-8
    const Vector before = psi_at(-time);
    const Vector after = psi_at(time);
    const Vector now = psi_at(0);
    int null_nodes = 0;
    for (std::size_t node = 0; node < derivatives.size(); ++node) {
      if (shell.scales.nullity[node] == Nullity::none) continue;
      ++null_nodes;
      const auto& [rate, second_rate, stiffness, scale] = derivatives[node];
      CHECK(std::abs((after[node] - before[node]) / (2 * time) - rate.value) < 1e-6 * rate.size);
      CHECK(std::abs((after[node] - 2 * now[node] + before[node]) / (time * time) - second_rate.value) <
            1e-6 * second_rate.size);
    }
    CHECK(null_nodes == 12 * 8 - 1);  // all but the supported column, the fold and the rotary inertia
  }
}

TEST_CASE("N2: no row of the residual exceeds its uncancelled scale") {
  Moving shell(true);
  for (const bool is_damping_alone : {false, true}) {
    if (is_damping_alone) shell.state.position = shell.state.acceleration = Vector(shell.rows);
    shell.psi();
    for (std::size_t row = 0; row < shell.rows; ++row) {
      CHECK(std::abs(shell.residual[row]) <= shell.scales.plain[row] * (1 + 1e-12));
    }
  }
}

TEST_CASE("N6: the audit's damping is the force that the velocities add to the inertia") {
  Moving shell(true);
  shell.psi();
  ShellElements elements(shell.mesh, shell.system.pattern());
  Vector moving(shell.rows);
  Vector still(shell.rows);
  REQUIRE_FALSE(elements.residual(shell.system.arrays(), moving));
  const auto audit = elements.audit(shell.system.arrays());
  Vector inertia(shell.rows);
  Vector damping(shell.rows);
  for (Index node = 0; node < std::ssize(audit); ++node) {
    set_values(audit[node].inertia, inertia, node);
    set_values(audit[node].damping, damping, node);
  }
  shell.state.velocity = shell.state.acceleration = still;
  shell.evaluate();
  REQUIRE_FALSE(elements.residual(shell.system.arrays(), still));
  CHECK(norm(plus(plus(plus(moving, -1, still), -1, inertia), -1, damping)) < 1e-12 * norm(damping));
}

TEST_CASE("N2: on one element the scales are |M||a| and |K| max(|q|, |q_n|)") {
  Grid grid(
      1, 1,
      [](double a, double b) {
        return Vector3{a + 0.2 * b, b + 0.1 * a * b, 0.1 * a * b};
      },
      elastic(900, 0.3), 0.1);
  Equations shell(grid.model);
  Scales scales(shell.mesh.layout());
  Vector x(shell.rows);
  for (std::size_t row = 0; row < shell.rows; ++row)
    x[row] = 0.1 * std::sin(1.0 + 3.0 * static_cast<double>(row));
  const auto check = [&](const TangentWeights& weights, const Vector& found) {
    shell.evaluate();
    shell.system.tangent(weights, shell.matrix);
    shell.system.refresh_round();
    shell.system.measure(0, scales);
    for (int row = 0; row < 24; ++row) {
      double expected = 0;
      for (int column = 0; column < 24; ++column) {
        const double* block = shell.matrix.block(shell.system.pattern().find(row / 6, column / 6));
        expected += std::abs(block[6 * (column % 6) + row % 6] * x[column]);
      }
      CHECK(std::abs(found[row] - expected) <= 1e-12 * expected);
    }
  };
  shell.state.acceleration = x;
  check({.acceleration = 1}, scales.plain);
  shell.state.acceleration = Vector(shell.rows);
  shell.state.position = x;
  check({.position = 1}, scales.round);
}

TEST_CASE("the turns carry the stiffness at rest into that after a rigid rotation") {
  Model model = awkward_model(true);
  model.steps[0].supports.clear();
  model.steps[0].loads.clear();
  model.steps[0].distributed_loads.clear();
  model.springs.clear();
  Equations shell(model);
  const auto rotate_rigidly = [&](const Vector3& phi) {
    for (Index node = 0; node < shell.mesh.layout().nodes(); ++node) {
      set_values({quaternion_of(phi).change_of(shell.mesh.positions()[node]), phi}, shell.state.position,
                 node);
    }
    shell.evaluate();
    shell.system.tangent({.position = 1}, shell.matrix);
  };
  rotate_rigidly({0.3, -0.8, 0.5});
  shell.system.set_turn_origin();
  const BlockMatrix before = shell.matrix;
  rotate_rigidly({-1.1, 0.4, 1.7});
  const NodeTurn turn = shell.system.turns()[0];
  const auto turned = [&](const Vector& x) {
    const auto product = [](const std::array<double, 9>& a, const Vector3& b) {
      return b.x * read3(a.data()) + b.y * read3(&a[3]) + b.z * read3(&a[6]);
    };
    Vector y(shell.rows);
    for (Index node = 0; node < shell.mesh.layout().nodes(); ++node) {
      set_values(
          {product(turn.translation, values_at(x, node).u), product(turn.rotation, values_at(x, node).phi)},
          y, node);
    }
    return y;
  };
  const auto energy = [&](const BlockMatrix& matrix, const Vector& x) {
    Vector force(shell.rows);
    matrix.multiply(x, force);
    return std::inner_product(x.begin(), x.end(), force.begin(), 0.0);
  };
  Vector x(shell.rows);
  for (std::size_t row = 0; row < shell.rows; ++row) x[row] = std::sin(static_cast<double>(row * row));
  CHECK(energy(shell.matrix, turned(x)) == doctest::Approx(energy(before, x)).epsilon(1e-11));
}

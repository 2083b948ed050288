#include <numbers>

#include "analysis/recording.hpp"
#include "core/rotation.hpp"

using namespace nacre;

namespace {

using std::numbers::pi;

/// A stubby free plate about the origin, soft enough for an increment to resolve its vibration.
Grid block(double youngs_modulus) {
  return {2, 2,
          [](double a, double b) {
            return Vector3{a - 0.5, 0.6 * (b - 0.5), 0};
          },
          verification::elastic(youngs_modulus, 0.3), 0.25};
}

void spin(Grid& grid, const Vector3& omega) {
  for (Index node = 0; node < std::ssize(grid.model.nodes); ++node) {
    const Point velocity = to_point(cross(omega, to_vector(grid.model.nodes[node].position)));
    for (int k = 0; k < 3; ++k) {
      grid.model.initial_velocities.push_back({node, k, velocity[k]});
      grid.model.initial_velocities.push_back({node, 3 + k, to_point(omega)[k]});
    }
  }
}

/// The motion over a time, in 20 frames.
Recording run_for(Grid grid, double time, int increments, Policy policy = Policy::standard) {
  grid.run_for(increments, time / increments);
  grid.step().frame_interval = increments / 20;
  Recording run(grid.model, policy);
  REQUIRE(run.failure() == "");
  return run;
}

void check_second_order(const Grid& grid, double time, int increments) {
  const std::array runs{run_for(grid, time, increments), run_for(grid, time, 2 * increments),
                        run_for(grid, time, 4 * increments)};
  for (const Field field : {Field::displacement, Field::velocity}) {
    CHECK(std::log2(gap(runs[0][field], runs[1][field]) / gap(runs[1][field], runs[2][field])) >= 1.8);
  }
}

}  // namespace

TEST_CASE("a spinning plate's rotation grows through whole turns, whichever rotations are fixed") {
  Grid plate = block(1e7);
  spin(plate, {2 * pi, 0, 0});
  std::vector<int> fixed;
  SUBCASE("none") {}
  SUBCASE("one, so that phi is wrapped") {
    fixed = {4};
  }
  SUBCASE("two") {
    fixed = {4, 5};
  }
  for (const int dof : fixed) plate.fix(plate.node(1, 1), {dof});
  const Recording run = run_for(plate, 2.5, 2000);
  for (int frame = 0; frame <= 20; ++frame) {
    const double angle = 2 * pi * frame / 8;
    for (const Point& rotation : run[Field::rotation][frame]) {
      CHECK(std::abs(rotation[0] - angle) < 1e-3);
    }
    CHECK(std::abs(run[Field::displacement][frame][8][2] - 0.3 * std::sin(angle)) < 1e-3);
  }
}

TEST_CASE("no node of a wobbling flap loses a turn") {
  Grid flap(8, 2, rectangle(1, 0.2), steel(), 0.01);
  flap.fix_column(0, {0, 1, 2});
  for (int j = 0; j <= 2; ++j) flap.load(flap.node(0, j), 4, j == 1 ? 25 : 12.5);
  flap.load(flap.node(8, 2), 2, 1);
  flap.run_for(1200, 2e-3);
  const Recording run(flap.model);
  REQUIRE(run.failure() == "");
  // A rigid flap under the moment alone turns by M t² / (2 I), with I = m L² / 3; the force adds 2 % at most.
  const double angle = 50 * 2.4 * 2.4 / (2 * 15.7 / 3);
  for (const Point& rotation : run[Field::rotation].back()) CHECK(std::abs(rotation[1] / angle - 1) < 0.02);
}

TEST_CASE("a tumbling plate follows Euler's equations") {
  Grid plate = block(1e7);
  const Vector3 omega{3, 4, 1};
  spin(plate, omega);
  const Recording run = run_for(plate, 2, 2000);

  // The angular momentum of the rigid box, I = m (b² + c²)/12 about each of its axes, stays fixed in space.
  const auto momentum = [&](int frame) {
    const Quaternion<double> turn = [&] {
      const Vector3 phi = to_vector(run[Field::rotation][frame][4]);
      const double angle = length(phi);
      return Quaternion<double>{std::cos(angle / 2), angle > 0 ? std::sin(angle / 2) / angle * phi : phi};
    }();
    // The drill's own rate has no inertia behind it, so the body's spin is taken from its edges.
    const auto edge_rate = [&](int from, int to, double size) {
      const auto& velocity = run[Field::velocity][frame];
      return (1 / size) * (to_vector(velocity[to]) - to_vector(velocity[from]));
    };
    const auto axes = by_columns([&](int k) { return axis<double>(k) + turn.change_of(axis<double>(k)); });
    const Vector3 body{dot(edge_rate(1, 7, 0.6), axes[2]), -dot(edge_rate(3, 5, 1), axes[2]),
                       dot(edge_rate(3, 5, 1), axes[1])};
    return times(axes, Vector3{(0.36 + 0.0625) * body.x, (1 + 0.0625) * body.y, 1.36 * body.z});
  };
  const Vector3 initial{0.4225 * omega.x, 1.0625 * omega.y, 1.36 * omega.z};
  for (int frame = 0; frame <= 20; ++frame) CHECK(length(momentum(frame) - initial) < 1e-3 * length(initial));
}

TEST_CASE("the order stays two across changes of chart") {
  Grid plate = block(30);
  SUBCASE("re-based") {
    spin(plate, {1.5, 2, 0.5});
  }
  SUBCASE("wrapped") {
    spin(plate, {2, 1, 0});
    plate.fix(plate.node(1, 1), {5});
  }
  check_second_order(plate, 2, 2000);
}

TEST_CASE("after a change of chart, the policies agree to the time error") {
  Grid plate = block(30);
  spin(plate, {1.5, 2, 0.5});
  const Recording strict = run_for(plate, 0.9, 400, Policy::strict);
  const Recording finer = run_for(plate, 0.9, 800, Policy::strict);
  const Recording rebased = run_for(plate, 0.9, 400);
  REQUIRE(length(to_vector(strict[Field::rotation][20][4])) > 2);
  CHECK(rebased.summary.worst_gates[Gate::moment_balance] < 1e-8);
  for (const Field field : {Field::displacement, Field::rotation}) {
    CHECK(gap(strict[field], rebased[field]) < gap(strict[field], finer[field]));
  }
}

#include "verification/reduced_solution.hpp"

#include "ode/explicit_stepper.hpp"
#include "verification/probe.hpp"
#include "verification/turning.hpp"

namespace nacre::verification {
namespace {

/// Of a free node: three translations and two swings.
constexpr int coordinates = 5;

struct FreeNode {
  int row;            ///< its first in q
  Mat3<double> axes;  ///< two across the director, then the director

  /// The swing s and the twist theta are Gibbs vectors, tan(angle/2) times the axis. They compose to
  /// g = s + theta d + theta s × d, and phi = 2 g atan|g| / |g|.
  [[nodiscard]] Path rotation(const Taylor& s1, const Taylor& s2, const Taylor& theta) const {
    const Path g =
        (s1 + theta * s2) * path(axes[0]) + (s2 - theta * s1) * path(axes[1]) + theta * path(axes[2]);
    const Taylor square = dot(g, g);
    if (!(square.value < 0.1))
      throw Error("a rotation of the reference solution is too large for its series");
    Taylor sum;
    for (int k = 16; k >= 0; --k) sum = 2.0 / (2 * k + 1) - square * sum;
    return sum * g;
  }
};

/// In the states here, q, v and a are a vector of coordinates or twists and its two rates.
class ReducedShell {
 public:
  explicit ReducedShell(const Model& model) : shell_(model) {
    for (Index node = 0; node < shell_.nodes(); ++node) {
      if (shell_.mesh.layout().free()[shell_.mesh.order().node_of[node]] == 0) continue;
      const Vector3 d = shell_.director(node);
      const Vector3 across = normalised(cross(d, axis<double>(std::abs(d.x) < 0.5 ? 0 : 1)));
      nodes_.push_back({node_dofs * node, {across, cross(d, across), d}});
    }
    twists_ = Column::Zero(count());
  }

  [[nodiscard]] int size() const { return coordinates * count(); }

  /// Tᵀ(M (T y'' + T' y') + c + f - F) = 0 with T = dq/dy. The twists' rates move no mass, and are left out.
  Column acceleration(const Column& y, const Column& rate) {
    const State twists = State::at_rest(solve_twists(y));
    const State coasting = expand({y, rate, 0 * y}, twists);
    Dense t = Dense::Zero(shell_.rows(), size());
    for (int k = 0; k < coordinates; ++k) {
      Column direction = 0 * y;
      for (int i = 0; i < count(); ++i) direction[coordinates * i + k] = 1;
      const Column change = expand({y, direction, 0 * y}, twists).v;
      for (int i = 0; i < count(); ++i) {
        t.col(coordinates * i + k).segment<node_dofs>(nodes_[i].row) =
            change.segment<node_dofs>(nodes_[i].row);
      }
    }
    return -solve_positive(congruent(shell_.mass(coasting.q), t),
                           product(t.transpose(), shell_.residual(coasting)));
  }

  /// The twists' rates are central differences over ±dt.
  Motion motion(const Column& y, const Column& rate, double dt) {
    const Column second = acceleration(y, rate);
    const auto twists_at = [&](double time) {
      return solve_twists(y + time * rate + time * time / 2 * second);
    };
    const Column before = twists_at(-dt);
    const Column after = twists_at(dt);
    const Column now = twists_at(0);
    const State state =
        expand({y, rate, second}, {now, (after - before) / (2 * dt), (after - 2 * now + before) / (dt * dt)});
    const auto rows = [&](const Column& x) {
      const Vector ordered = shell_.in_mesh_order(x);
      return std::vector(ordered.begin(), ordered.end());
    };
    return {rows(state.q), rows(state.v), rows(state.a)};
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(nodes_.size()); }

  [[nodiscard]] State expand(const State& y, const State& twists) const {
    const auto entry = [](const State& of, int i) { return Taylor(of.q[i], of.v[i], of.a[i]); };
    State state = shell_.rest();
    const auto write = [&](const Path& values, int row) {
      write3(part(values, &Taylor::value), &state.q[row]);
      write3(part(values, &Taylor::first), &state.v[row]);
      write3(part(values, &Taylor::second), &state.a[row]);
    };
    for (int i = 0; i < count(); ++i) {
      const auto own = [&](int k) { return entry(y, coordinates * i + k); };
      write({own(0), own(1), own(2)}, nodes_[i].row);
      write(nodes_[i].rotation(own(3), own(4), entry(twists, i)), nodes_[i].row + 3);
    }
    return state;
  }

  /// The static force that does work on each twist.
  Column twist_forces(const Column& y, const Column& twists) {
    const State state = expand(State::at_rest(y), {twists, Column::Ones(count()), 0 * twists});
    const Column work = shell_.residual(State::at_rest(state.q)).cwiseProduct(state.v);
    Column forces(count());
    for (int i = 0; i < count(); ++i) forces[i] = work.segment<node_dofs>(nodes_[i].row).sum();
    return forces;
  }

  /// By the chord method, from the last twists. Each one's force depends on no other.
  Column solve_twists(const Column& y) {
    constexpr double nudge = 1e-7;
    Column forces = twist_forces(y, twists_);
    const Column slopes = (twist_forces(y, twists_.array() + nudge) - forces) / nudge;
    for (int pass = 0; pass < 20; ++pass) {
      const Column change = forces.cwiseQuotient(slopes);
      twists_ -= change;
      if (change.norm() <= 1e-13) return twists_;
      forces = twist_forces(y, twists_);
    }
    throw Error("the twists of the reference solution do not converge");
  }

  Probe shell_;
  std::vector<FreeNode> nodes_;
  Column twists_;
};

}  // namespace

std::vector<Motion> solve_reduced(const Model& model, double duration, int steps) {
  ReducedShell shell(model);
  const int n = shell.size();
  const Derivative derivative = [&](double /*t*/, std::span<const double> y, std::span<double> rate) {
    Column::Map(rate.data(), n) = Column::Map(&y[n], n);
    Column::Map(&rate[n], n) = shell.acceleration(Column::Map(y.data(), n), Column::Map(&y[n], n));
  };
  const double h = duration / steps;
  std::vector<double> y(2 * n);
  ExplicitStepper stepper(dormand_prince5, y.size());
  std::vector<Motion> motions;
  for (int step = 0;; ++step) {
    motions.push_back(shell.motion(Column::Map(y.data(), n), Column::Map(&y[n], n), h / 8));
    if (step == steps) return motions;
    stepper.step(derivative, step * h, h, y);
  }
}

}  // namespace nacre::verification

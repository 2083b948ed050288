#pragma once

#include "element/shell_constants.hpp"

// The deformed element and its forces. Strains are formed from changes, as Δa·b + A·Δb, so
// that rest gives exact zeros and tiny motions keep their relative accuracy. In the linearised
// problem (`nonlinear` = 0) the current geometry is the reference one.

namespace nacre::NACRE_ISA::shell {

/// Forces on the corners' positions and on their directors; or motions of the two.
template <class Shape>
struct CornerPairs {
  typename Shape::Vectors position, director;

  [[nodiscard]] NACRE_INLINE typename Shape::Modes modes() const {
    return modes_of<Shape>(Shape::surface_modes(position), director);
  }
};

/// The drill strain of one corner, times 2 |x_r × x_s|: chi = y_s·t_r - y_r·t_s.
struct Twist {
  Vec y_r, y_s;  ///< the shape's `DrillGradient`
  Vec t_r, t_s;  ///< the reference x_r and x_s, turned with the node
  Pack chi;

  /// The derivative of y_s·p - y_r·q by a spin of p and q.
  [[nodiscard]] NACRE_INLINE Vec spin_gradient(const Vec& p, const Vec& q) const {
    return cross(p, y_s) - cross(q, y_r);
  }
};

/// The derivative of corner i's y_s·p - y_r·q by the position of corner j.
template <class Shape>
NACRE_INLINE Vec position_gradient(const Constants<Shape>& c, int i, int j, const Vec& p, const Vec& q) {
  const auto shares = c.drill_gradient.shares(i, j);
  return shares.s * p - shares.r * q;
}

/// The mass times a motion of the positions and directors.
template <class Shape>
NACRE_INLINE CornerPairs<Shape> apply_mass(const Constants<Shape>& c, const CornerPairs<Shape>& motion) {
  CornerPairs<Shape> result;
  NACRE_UNROLL
  for (int i = 0; i < Shape::corners; ++i) {
    Vec position = c.mass[0](i, 0) * motion.position[0] + c.mass[1](i, 0) * motion.director[0];
    Vec director = c.mass[1](i, 0) * motion.position[0] + c.mass[2](i, 0) * motion.director[0];
    NACRE_UNROLL
    for (int j = 1; j < Shape::corners; ++j) {
      position = position + c.mass[0](i, j) * motion.position[j] + c.mass[1](i, j) * motion.director[j];
      director = director + c.mass[1](i, j) * motion.position[j] + c.mass[2](i, j) * motion.director[j];
    }
    result.position[i] = position;
    result.director[i] = director;
  }
  return result;
}

template <class Shape>
class State {
 public:
  static constexpr int corners = Shape::corners;
  using Modes = typename Shape::Modes;
  using Strains = typename Shape::Strains;
  using Pairs = CornerPairs<Shape>;

  NACRE_INLINE State(const Part<Shape>& part, const NodeArrays& nodes)
      : c(part.constants()), coupling(part.coupling()), nonlinear(nodes.trial.nonlinear) {
    Pairs changes;
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      motions[i] = part.read(nodes.motions, i);
      changes.position[i] = motions[i].displacement;
      changes.director[i] = motions[i].rotation.change_of(c.directors[i], nonlinear);
      directors[i] = c.directors[i] + nonlinear * changes.director[i];
    }
    Modes reference = c.reference_modes();
    Modes change = changes.modes();
    measure_twists(reference, change);
    if (coupling != nullptr) {
      coupling->lift(reference);
      coupling->lift(change);
    }
    NACRE_UNROLL
    for (int k = 0; k < Shape::mode_count; ++k) modes[k] = reference[k] + nonlinear * change[k];
    strains = strains_of(change, reference);
    apply_section(strains.data(), stresses.data());
  }

  /// H times strains, or times a column of their derivatives. `is_bending` promises that the membrane
  /// strains are zero without a coupling, and then leaves their stresses unset.
  template <class Value>
  NACRE_INLINE void apply_section(const Value* e, Value* product, bool is_bending = false) const {
    constexpr int plane = Shape::first_bending;
    if (!is_bending || coupling != nullptr) c.membrane.multiply(e, product);
    c.bending.multiply(e + plane, product + plane);
    c.shear.multiply(e + Shape::first_shear, product + Shape::first_shear);
    if (coupling == nullptr) return;
    for (int i = 0; i < plane; ++i) {
      for (int j = 0; j < plane; ++j) {
        product[i] += coupling->h[i][j] * e[plane + j];
        product[plane + j] += coupling->h[i][j] * e[i];
      }
    }
  }

  /// Of `stresses`, this is the derivative of the strain energy.
  [[nodiscard]] NACRE_INLINE Pairs forces(const Strains& of) const {
    Modes on;
    NACRE_UNROLL
    for (Vec& force : on) force = Vec{};
    NACRE_UNROLL
    for (const StrainTerm& term : Shape::strain_terms) {
      const Pack stress = term.weight * of[term.strain];
      on[term.a] += stress * modes[term.b];
      if (term.a != term.b) on[term.b] += stress * modes[term.a];
    }
    if (coupling != nullptr) {
      NACRE_UNROLL
      for (int k = 0; k < Shape::d_0; ++k) on[corners + k] += coupling->rise * on[k];
    }
    Pairs result;
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      const auto from = [&](int first, int end) {
        Vec sum = Shape::share(first, i) * on[first];
        NACRE_UNROLL
        for (int mode = first + 1; mode < end; ++mode) sum += Shape::share(mode, i) * on[mode];
        return sum;
      };
      result.position[i] = from(0, Shape::d_0);
      result.director[i] = from(Shape::d_0, Shape::mode_count);
    }
    return result;
  }

  /// The derivative of the drill energy.
  [[nodiscard]] NACRE_INLINE PerCorner<Shape, CornerLoad<Pack>> drill_loads() const {
    PerCorner<Shape, CornerLoad<Pack>> loads;
    PerCorner<Shape, Gradient<Vec>> on_gradients;
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      const Pack torque = c.drill * twists[i].chi;
      const Vec p = torque * twists[i].t_r;
      const Vec q = torque * twists[i].t_s;
      loads[i].phi = twists[i].spin_gradient(p, q);
      on_gradients[i] = {-1.0 * q, p};
    }
    const typename Shape::Vectors on_corners = c.drill_gradient.forces(on_gradients);
    NACRE_UNROLL
    for (int j = 0; j < corners; ++j) loads[j].u = on_corners[j];
    return loads;
  }

  /// The second time derivative of corner i's director, for an angular acceleration `alpha`.
  [[nodiscard]] NACRE_INLINE Vec director_acceleration(int i, const Vec& alpha) const {
    const Vec& omega = motions[i].spin.omega;
    return cross(alpha, directors[i]) + cross(nonlinear * omega, cross(omega, directors[i]));
  }

  /// M a + c
  [[nodiscard]] NACRE_INLINE Pairs inertia_forces() const {
    Pairs accelerations;
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      accelerations.position[i] = motions[i].acceleration;
      accelerations.director[i] = director_acceleration(i, motions[i].spin.alpha);
    }
    return apply_mass(c, accelerations);
  }

  [[nodiscard]] NACRE_INLINE Pairs velocities(const Part<Shape>& part, const NodeArrays& nodes) const {
    Pairs result;
    for (int i = 0; i < corners; ++i) {
      result.position[i] = part.read(nodes.trial.velocity, i).u;
      result.director[i] = cross(motions[i].spin.omega, directors[i]);
    }
    return result;
  }

  /// The rates of `modes`.
  [[nodiscard]] NACRE_INLINE Modes rates(const Pairs& velocity) const {
    Modes result = velocity.modes();
    if (coupling != nullptr) coupling->lift(result);
    return result;
  }

  /// beta H e'
  [[nodiscard]] NACRE_INLINE Strains viscous_stresses(const Pairs& velocity) const {
    Strains strain_rates = strains_of(rates(velocity), modes);
    NACRE_UNROLL
    for (Pack& rate : strain_rates) rate *= c.stiffness_damping;
    Strains result;
    apply_section(strain_rates.data(), result.data());
    return result;
  }

  /// From here on the stresses hold the viscous ones, and the accelerations alpha times the velocities.
  NACRE_INLINE void add_damping(const Pairs& velocity) {
    const Strains viscous = viscous_stresses(velocity);
    NACRE_UNROLL
    for (int k = 0; k < Shape::strain_count; ++k) stresses[k] += viscous[k];
    for (int i = 0; i < corners; ++i) {
      motions[i].acceleration += c.mass_damping * velocity.position[i];
      motions[i].spin.alpha += c.mass_damping * motions[i].spin.omega;
    }
  }

  [[nodiscard]] NACRE_INLINE CornerLoad<Pack> load_at(int i, const Pairs& pairs) const {
    return {pairs.position[i], cross(directors[i], pairs.director[i])};
  }

  /// G: the derivative of corner i's director by phi.
  [[nodiscard]] NACRE_INLINE Mat director_derivative(int i, const Mat& jacobian) const {
    return by_columns([&](int k) { return cross(jacobian[k], directors[i]); });
  }

  const Constants<Shape>& c;
  const Coupling<Shape>* coupling;
  double nonlinear;
  PerCorner<Shape, NodeMotion<Pack>> motions;
  typename Shape::Vectors directors;
  Modes modes;  ///< of the mid-surface
  Strains strains, stresses;
  PerCorner<Shape, Twist> twists;

 private:
  /// The strains of a change from `before` to `modes`; or their rates, if `before` is `modes`.
  [[nodiscard]] NACRE_INLINE Strains strains_of(const Modes& change, const Modes& before) const {
    Strains result;
    NACRE_UNROLL
    for (Pack& strain : result) strain = Pack{};
    NACRE_UNROLL
    for (const StrainTerm& term : Shape::strain_terms) {
      result[term.strain] += (term.a == term.b ? 0.5 : 1.0) * term.weight *
                             (dot(change[term.a], modes[term.b]) + dot(before[term.a], change[term.b]));
    }
    return result;
  }

  NACRE_INLINE void measure_twists(const Modes& reference, const Modes& change) {
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      const Gradient<Vec> y = c.drill_gradient.at(i, reference);
      const Gradient<Vec> dy = c.drill_gradient.at(i, change);
      const Vec dt_r = motions[i].rotation.change_of(reference[x_r], nonlinear);
      const Vec dt_s = motions[i].rotation.change_of(reference[x_s], nonlinear);
      const Vec t_r = reference[x_r] + nonlinear * dt_r;
      const Vec t_s = reference[x_s] + nonlinear * dt_s;
      twists[i] = {y.r + nonlinear * dy.r, y.s + nonlinear * dy.s, t_r, t_s,
                   (dot(dy.s, t_r) + dot(y.s, dt_r)) - (dot(dy.r, t_s) + dot(y.r, dt_s))};
    }
  }
};

}  // namespace nacre::NACRE_ISA::shell

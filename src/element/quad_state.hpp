#pragma once

#include "element/quad_geometry.hpp"

// The deformed quadrilateral and its forces. Strains are formed from changes, as Δa·b + A·Δb, so
// that rest gives exact zeros and tiny motions keep their relative accuracy. In the linearised
// problem (`nonlinear` = 0) the current geometry is the reference one.

namespace nacre::NACRE_ISA::quad {

/// Forces on the corners' positions and on their directors; or motions of the two.
struct CornerPairs {
  PerCorner<Vec> position, director;
};

/// The drill strain of one corner, times 2 |x_r × x_s|: chi = y_s·t_r - y_r·t_s.
struct Twist {
  Vec y_r, y_s;  ///< the surface's gradient: the centre's, plus twice the hourglass mode's
  Vec t_r, t_s;  ///< the reference x_r and x_s, turned with the node
  Pack chi;

  /// The derivative of y_s·p - y_r·q by a spin of p and q.
  [[nodiscard]] NACRE_INLINE Vec spin_gradient(const Vec& p, const Vec& q) const {
    return cross(p, y_s) - cross(q, y_r);
  }
};

/// The derivative of corner i's y_s·p - y_r·q by the position of corner j.
NACRE_INLINE Vec position_gradient(const Constants& c, int i, int j, const Vec& p, const Vec& q) {
  const Pack twice = 2.0 * c.hourglass_share(j);
  return (share(x_s, j) + corner_r[i] * twice) * p - (share(x_r, j) + corner_s[i] * twice) * q;
}

/// H times strains, or times a column of their derivatives.
template <class Value>
NACRE_INLINE void apply_section(const Constants& c, const Value* strains, Value* stresses) {
  c.membrane.multiply(strains, stresses);
  c.bending.multiply(strains + first_bending, stresses + first_bending);
  c.shear.multiply(strains + first_shear, stresses + first_shear);
}

/// The mass times a motion of the positions and directors.
NACRE_INLINE CornerPairs apply_mass(const Constants& c, const CornerPairs& motion) {
  CornerPairs result;
  NACRE_UNROLL
  for (int i = 0; i < corners; ++i) {
    Vec position = c.mass[0](i, 0) * motion.position[0] + c.mass[1](i, 0) * motion.director[0];
    Vec director = c.mass[1](i, 0) * motion.position[0] + c.mass[2](i, 0) * motion.director[0];
    NACRE_UNROLL
    for (int j = 1; j < corners; ++j) {
      position = position + c.mass[0](i, j) * motion.position[j] + c.mass[1](i, j) * motion.director[j];
      director = director + c.mass[1](i, j) * motion.position[j] + c.mass[2](i, j) * motion.director[j];
    }
    result.position[i] = position;
    result.director[i] = director;
  }
  return result;
}

class State {
 public:
  NACRE_INLINE State(const Part& part, const NodeArrays& nodes)
      : c(part.constants()), nonlinear(nodes.trial.nonlinear) {
    PerCorner<Vec> displacements;
    PerCorner<Vec> director_changes;
    for (int i = 0; i < corners; ++i) {
      motions[i] = part.read(nodes.motions, i);
      displacements[i] = motions[i].displacement;
      director_changes[i] = motions[i].rotation.change_of(c.directors[i], nonlinear);
      directors[i] = c.directors[i] + nonlinear * director_changes[i];
    }
    const Modes reference = c.reference_modes();
    const Modes change = modes_of(displacements, director_changes);
    NACRE_UNROLL
    for (int k = 0; k < mode_count; ++k) modes[k] = reference[k] + nonlinear * change[k];

    NACRE_UNROLL
    for (Pack& strain : strains) strain = Pack{};
    NACRE_UNROLL
    for (const StrainTerm& term : strain_terms) {
      strains[term.strain] += (term.a == term.b ? 0.5 : 1.0) *
                              (dot(change[term.a], modes[term.b]) + dot(reference[term.a], change[term.b]));
    }
    apply_section(c, strains.data(), stresses.data());
    measure_twists(reference, change);
  }

  /// The derivative of the strain energy.
  [[nodiscard]] NACRE_INLINE CornerPairs physical_forces() const {
    Modes forces;
    NACRE_UNROLL
    for (Vec& force : forces) force = Vec{};
    NACRE_UNROLL
    for (const StrainTerm& term : strain_terms) {
      forces[term.a] += stresses[term.strain] * modes[term.b];
      if (term.a != term.b) forces[term.b] += stresses[term.strain] * modes[term.a];
    }
    CornerPairs result;
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      const auto from = [&](Mode mode) { return share(mode, i) * forces[mode]; };
      result.position[i] = from(x_r) + from(x_s) + from(x_d);
      result.director[i] = from(d_0) + from(d_r) + from(d_s) + from(d_d);
    }
    return result;
  }

  /// The derivative of the drill energy.
  [[nodiscard]] NACRE_INLINE PerCorner<CornerLoad<Pack>> drill_loads() const {
    PerCorner<CornerLoad<Pack>> loads;
    Vec along_r{};
    Vec along_s{};
    Vec on_hourglass{};
    NACRE_UNROLL
    for (int i = 0; i < corners; ++i) {
      const Pack torque = c.drill * twists[i].chi;
      const Vec p = torque * twists[i].t_r;
      const Vec q = torque * twists[i].t_s;
      loads[i].phi = twists[i].spin_gradient(p, q);
      along_s += p;
      along_r -= q;
      on_hourglass += corner_r[i] * p - corner_s[i] * q;
    }
    NACRE_UNROLL
    for (int j = 0; j < corners; ++j) {
      loads[j].u =
          share(x_r, j) * along_r + share(x_s, j) * along_s + (2.0 * c.hourglass_share(j)) * on_hourglass;
    }
    return loads;
  }

  /// The second time derivative of corner i's director, for an angular acceleration `alpha`.
  [[nodiscard]] NACRE_INLINE Vec director_acceleration(int i, const Vec& alpha) const {
    const Vec& omega = motions[i].spin.omega;
    return cross(alpha, directors[i]) + cross(nonlinear * omega, cross(omega, directors[i]));
  }

  /// M a + c
  [[nodiscard]] NACRE_INLINE CornerPairs inertia_forces() const {
    CornerPairs accelerations;
    for (int i = 0; i < corners; ++i) {
      accelerations.position[i] = motions[i].acceleration;
      accelerations.director[i] = director_acceleration(i, motions[i].spin.alpha);
    }
    return apply_mass(c, accelerations);
  }

  [[nodiscard]] NACRE_INLINE CornerLoad<Pack> load_at(int i, const CornerPairs& forces) const {
    return {forces.position[i], cross(directors[i], forces.director[i])};
  }

  /// G: the derivative of corner i's director by phi.
  [[nodiscard]] NACRE_INLINE Mat director_derivative(int i, const Mat& jacobian) const {
    return by_columns([&](int k) { return cross(jacobian[k], directors[i]); });
  }

  const Constants& c;
  double nonlinear;
  PerCorner<NodeMotion<Pack>> motions;
  PerCorner<Vec> directors;
  Modes modes;
  Strains strains, stresses;
  PerCorner<Twist> twists;

 private:
  NACRE_INLINE void measure_twists(const Modes& reference, const Modes& change) {
    const Vec hourglass = 2.0 * c.hourglass(reference);
    const Vec hourglass_change = 2.0 * c.hourglass(change);
    for (int i = 0; i < corners; ++i) {
      const Vec y_r = reference[x_r] + corner_s[i] * hourglass;
      const Vec y_s = reference[x_s] + corner_r[i] * hourglass;
      const Vec dy_r = change[x_r] + corner_s[i] * hourglass_change;
      const Vec dy_s = change[x_s] + corner_r[i] * hourglass_change;
      const Vec dt_r = motions[i].rotation.change_of(reference[x_r], nonlinear);
      const Vec dt_s = motions[i].rotation.change_of(reference[x_s], nonlinear);
      const Vec t_r = reference[x_r] + nonlinear * dt_r;
      const Vec t_s = reference[x_s] + nonlinear * dt_s;
      twists[i] = {y_r + nonlinear * dy_r, y_s + nonlinear * dy_s, t_r, t_s,
                   (dot(dy_s, t_r) + dot(y_s, dt_r)) - (dot(dy_r, t_s) + dot(y_r, dt_s))};
    }
  }
};

}  // namespace nacre::NACRE_ISA::quad

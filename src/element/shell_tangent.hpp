#pragma once

#include "element/shell_state.hpp"

// The exact derivative of an element's forces, conjugate to (u, phi).

namespace nacre::NACRE_ISA::shell {

/// A 6 x 6 block; the first letter names the rows' channel and the second the columns'.
struct Block {
  Mat uu, up, pu, pp;
};

/// |K_e|: block (i, j) for j <= i.
template <class Shape>
using Magnitudes = std::array<Block, Shape::corners*(Shape::corners + 1) / 2>;

NACRE_INLINE Block transposed(const Block& k) {
  return {nacre::transposed(k.uu), nacre::transposed(k.pu), nacre::transposed(k.up), nacre::transposed(k.pp)};
}

NACRE_INLINE void add_identity(const Pack& value, Mat& a) {
  a[0].x += value;
  a[1].y += value;
  a[2].z += value;
}

NACRE_INLINE void add_outer(const Vec& a, const Vec& b, Mat& sum) {
  sum[0] += b.x * a;
  sum[1] += b.y * a;
  sum[2] += b.z * a;
}

template <class Shape>
class Tangent {
 public:
  static constexpr int corners = Shape::corners;

  NACRE_INLINE Tangent(const Part<Shape>& part, const NodeArrays& nodes, const State<Shape>& state)
      : state_(state), first_turned_(state.coupling != nullptr ? 0 : Shape::first_bending) {
    const CornerPairs<Shape> forces = state.forces(state.stresses);
    for (int i = 0; i < corners; ++i) {
      Corner& corner = corners_[i];
      corner.chart = part.read(nodes.charts, i).jacobian;
      corner.jacobian = corner.chart.matrix();
      corner.g = state.director_derivative(i, corner.jacobian);
      differentiate_strains(i, state.modes, corner.g, corner.b);
      apply_section(corner.b, corner.hb);
      differentiate_twists(i, forces.director[i]);
    }
  }

  /// Block (i, j) of K_e, the Hessian of the strain and drill energy.
  [[nodiscard]] NACRE_INLINE Block internal(int i, int j) const {
    const Corner& row = corners_[i];
    const Corner& column = corners_[j];
    const Pack& drill = state_.c.drill;
    Block k = product(row.b, column.hb);
    NACRE_UNROLL
    for (int n = 0; n < corners; ++n) add_outer(row.chi_u[n], drill * column.chi_u[n], k.uu);
    add_outer(row.chi_u[j], drill * column.chi_phi, k.up);
    add_outer(drill * row.chi_phi, column.chi_u[i], k.pu);

    const Pack positions = stress_between(i, j, false);
    Pack forward = stress_between(i, j, true);
    Pack backward = stress_between(j, i, true);
    if (state_.coupling != nullptr) {  // the mid-surface is at u + rise d
      const Pack& rise = state_.coupling->rise;
      const Pack directors = rise * (forward + backward + rise * positions);
      NACRE_UNROLL
      for (int n = 0; n < 3; ++n) k.pp[n] += directors * transposed_times(row.g, column.g[n]);
      forward += rise * positions;
      backward += rise * positions;
    }
    add_identity(positions, k.uu);
    const Mat up = position_by_rotation(i, j, forward);
    const Mat pu = nacre::transposed(position_by_rotation(j, i, backward));
    NACRE_UNROLL
    for (int n = 0; n < 3; ++n) {
      k.up[n] += up[n];
      k.pu[n] += pu[n];
    }
    if (i == j) {
      add_outer(row.chi_phi, drill * row.chi_phi, k.pp);
      NACRE_UNROLL
      for (int n = 0; n < 3; ++n) k.pp[n] += row.turning[n];
    }
    return k;
  }

  /// Must come before `weighted`.
  NACRE_INLINE void differentiate_motion(const Part<Shape>& part, const NodeArrays& nodes,
                                         const TangentWeights& weights) {
    position_weight_ = weights.position;
    is_damped_ = part.is_damped();
    mass_weight_ = weights.acceleration + weights.velocity * state_.c.mass_damping;
    const double nonlinear = state_.nonlinear;
    const CornerPairs<Shape> forces = state_.inertia_forces();
    PerCorner<Shape, Mat> director_rates;
    for (int i = 0; i < corners; ++i) {
      Corner& corner = corners_[i];
      const SpinDerivatives<Pack> change = part.read(nodes.derivatives, i);
      const auto& [omega, alpha] = state_.motions[i].spin;
      const Vec& d = state_.directors[i];
      for (int k = 0; k < 3; ++k) {
        const Vec dd = (nonlinear * weights.position) * corner.g[k];
        director_rates[i][k] = cross(change.omega[k], d) + cross(omega, dd);
        const Vec centripetal = cross(change.omega[k], cross(omega, d)) + cross(omega, director_rates[i][k]);
        corner.w[k] = cross(change.alpha[k] + state_.c.mass_damping * change.omega[k], d) + cross(alpha, dd) +
                      nonlinear * centripetal;
        corner.inertia_turning[k] = weights.position * turned_moment(corner, k, cross(d, forces.director[i]),
                                                                     cross(corner.g[k], forces.director[i]));
      }
    }
    if (is_damped_)
      differentiate_viscosity(state_.rates(state_.velocities(part, nodes)), director_rates, weights);
  }

  /// Block (i, j) of the whole weighted tangent, given that of K_e.
  [[nodiscard]] NACRE_INLINE CornerBlock<Pack> weighted(int i, int j, const Block& k) const {
    const Corner& row = corners_[i];
    const Corner& column = corners_[j];
    const auto& mass = state_.c.mass;
    const Mat g_transposed = nacre::transposed(row.g);
    Mat uu = by_columns([&](int n) { return position_weight_ * k.uu[n]; });
    add_identity(mass_weight_ * mass[0](i, j), uu);
    CornerBlock<Pack> block;
    NACRE_UNROLL
    for (int n = 0; n < 3; ++n) {
      block[n] = {uu[n], position_weight_ * k.pu[n] + (mass_weight_ * mass[1](i, j)) * g_transposed[n]};
      block[3 + n] = {position_weight_ * k.up[n] + mass[1](i, j) * column.w[n],
                      position_weight_ * k.pp[n] + mass[2](i, j) * transposed_times(row.g, column.w[n])};
      if (i == j) block[3 + n].phi += row.inertia_turning[n];
    }
    if (!is_damped_) return block;
    const Block viscous = product(row.b, viscous_[j]);
    NACRE_UNROLL
    for (int n = 0; n < 3; ++n) {
      block[n] = {block[n].u + viscous.uu[n], block[n].phi + viscous.pu[n]};
      block[3 + n] = {block[3 + n].u + viscous.up[n], block[3 + n].phi + viscous.pp[n]};
    }
    return block;
  }

 private:
  using Modes = typename Shape::Modes;

  /// The derivatives of all strains or stresses by one corner's u and phi.
  struct Rows {
    std::array<Vec, Shape::strain_count> u, phi;
  };

  struct Corner {
    Jacobian<Pack> chart;
    Mat jacobian, g;
    Rows b, hb;                     ///< of the strains, and H times those
    typename Shape::Vectors chi_u;  ///< each corner's chi, by this corner's u
    Vec chi_phi;                    ///< this corner's chi, by its phi
    Mat torque_r, torque_s;         ///< kd chi times the derivatives of t_r and t_s by phi
    Mat turning;                    ///< the derivative of this corner's moment by its phi, at fixed stresses
    Mat w;                          ///< the weighted derivative of the director's acceleration
    Mat inertia_turning;
  };

  [[nodiscard]] NACRE_INLINE Block product(const Rows& b, const Rows& hb) const {
    Mat uu{Vec{}, Vec{}, Vec{}};
    Mat up = uu, pu = uu, pp = uu;
    for (int k = 0; k < first_turned_; ++k) add_outer(b.u[k], hb.u[k], uu);
    for (int k = first_turned_; k < Shape::strain_count; ++k) {
      add_outer(b.u[k], hb.u[k], uu);
      add_outer(b.phi[k], hb.u[k], pu);
    }
    for (int k = first_turned_; k < Shape::strain_count; ++k) {
      add_outer(b.u[k], hb.phi[k], up);
      add_outer(b.phi[k], hb.phi[k], pp);
    }
    return {uu, up, pu, pp};
  }

  NACRE_INLINE void apply_section(const Rows& b, Rows& hb) const {
    state_.apply_section(b.u.data(), hb.u.data());
    state_.apply_section(b.phi.data(), hb.phi.data(), true);
  }

  /// The derivative of Jᵀm by component k of phi, given that of m.
  [[nodiscard]] NACRE_INLINE Vec turned_moment(const Corner& corner, int k, const Vec& moment,
                                               const Vec& moment_change) const {
    return state_.nonlinear * (transposed_times(corner.jacobian, moment_change) +
                               corner.chart.transposed_rate_times(axis<Pack>(k), moment));
  }

  /// By corner i, whose director has the derivative `g`. The result is linear in both `modes` and `g`.
  NACRE_INLINE void differentiate_strains(int i, const Modes& modes, const Mat& g, Rows& b) const {
    NACRE_UNROLL
    for (int k = 0; k < Shape::strain_count; ++k) b.u[k] = b.phi[k] = Vec{};
    NACRE_UNROLL
    for (const StrainTerm& term : Shape::strain_terms) {
      b.u[term.strain] += term.weight * Shape::share(term.a, i) * modes[term.b];
      if (term.a == term.b) continue;
      (term.b < Shape::d_0 ? b.u : b.phi)[term.strain] +=
          term.weight * Shape::share(term.b, i) * modes[term.a];
    }
    if (state_.coupling != nullptr) {
      for (int k = 0; k < Shape::strain_count; ++k) b.phi[k] += state_.coupling->rise * b.u[k];
    }
    for (int k = first_turned_; k < Shape::strain_count; ++k) b.phi[k] = transposed_times(g, b.phi[k]);
  }

  /// The strain rates are B(modes) v, and their derivative by q is B(rates). `director_rates` are the
  /// weighted derivatives of the directors' velocities.
  NACRE_INLINE void differentiate_viscosity(const Modes& rates, const PerCorner<Shape, Mat>& director_rates,
                                            const TangentWeights& weights) {
    const Pack& beta = state_.c.stiffness_damping;
    const double by_position = state_.nonlinear * weights.position;
    for (int i = 0; i < corners; ++i) {
      std::array<Rows, 2> terms;
      for (int n = 0; n < 2; ++n)
        differentiate_strains(i, n == 0 ? state_.modes : rates, n == 0 ? director_rates[i] : corners_[i].g,
                              terms[n]);
      auto& [sum, moved] = terms;
      for (int k = 0; k < Shape::strain_count; ++k) {
        sum.u[k] = beta * (weights.velocity * sum.u[k] + by_position * moved.u[k]);
        sum.phi[k] = beta * (sum.phi[k] + by_position * moved.phi[k]);
      }
      apply_section(sum, viscous_[i]);
    }
  }

  NACRE_INLINE void differentiate_twists(int i, const Vec& director_force) {
    Corner& corner = corners_[i];
    const Twist& twist = state_.twists[i];
    for (int n = 0; n < corners; ++n) {
      corner.chi_u[n] = position_gradient(state_.c, n, i, state_.twists[n].t_r, state_.twists[n].t_s);
    }
    const Vec spin_gradient = twist.spin_gradient(twist.t_r, twist.t_s);
    corner.chi_phi = transposed_times(corner.jacobian, spin_gradient);
    const Pack torque = state_.nonlinear * state_.c.drill * twist.chi;
    const Vec moment = cross(state_.directors[i], director_force) + torque * spin_gradient;
    for (int k = 0; k < 3; ++k) {
      corner.torque_r[k] = torque * cross(corner.jacobian[k], twist.t_r);
      corner.torque_s[k] = torque * cross(corner.jacobian[k], twist.t_s);
      corner.turning[k] = turned_moment(
          corner, k, moment,
          cross(corner.g[k], director_force) + twist.spin_gradient(corner.torque_r[k], corner.torque_s[k]));
    }
  }

  /// The stress that joins the mid-surface at corner i with the mid-surface or the director at corner j.
  [[nodiscard]] NACRE_INLINE Pack stress_between(int i, int j, bool director) const {
    Pack sum{};
    NACRE_UNROLL
    for (const StrainTerm& term : Shape::strain_terms) {
      if ((term.b >= Shape::d_0) != director) continue;
      double weight = Shape::share(term.a, i) * Shape::share(term.b, j);
      if (!director && term.a != term.b) weight += Shape::share(term.b, i) * Shape::share(term.a, j);
      sum += term.weight * weight * state_.stresses[term.strain];
    }
    return state_.nonlinear * sum;
  }

  /// The derivative of the force on corner i by the phi of corner j, at fixed stresses.
  [[nodiscard]] NACRE_INLINE Mat position_by_rotation(int i, int j, const Pack& stress) const {
    const Corner& column = corners_[j];
    return by_columns([&](int k) {
      return stress * column.g[k] + position_gradient(state_.c, j, i, column.torque_r[k], column.torque_s[k]);
    });
  }

  const State<Shape>& state_;
  int first_turned_;  ///< the strains and stresses before it do not depend on the rotations
  bool is_damped_ = false;
  double position_weight_ = 0;
  Pack mass_weight_{};
  PerCorner<Shape, Corner> corners_;
  PerCorner<Shape, Rows> viscous_;  ///< the weighted derivatives of the viscous stresses
};

}  // namespace nacre::NACRE_ISA::shell

#pragma once

#include "element/quad_state.hpp"

// The exact derivative of the quadrilateral's forces, conjugate to (u, phi).

namespace nacre::NACRE_ISA::quad {

/// A 6 x 6 block; the first letter names the rows' channel and the second the columns'.
struct Block {
  Mat uu, up, pu, pp;
};

/// |K_e|: block (i, j) for j <= i.
using Magnitudes = std::array<Block, corners*(corners + 1) / 2>;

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

class Tangent {
 public:
  NACRE_INLINE Tangent(const Part& part, const NodeArrays& nodes, const State& state) : state_(state) {
    const CornerPairs forces = state.physical_forces();
    for (int i = 0; i < corners; ++i) {
      Corner& corner = corners_[i];
      corner.chart = part.read(nodes.charts, i).jacobian;
      corner.jacobian = corner.chart.matrix();
      corner.g = state.director_derivative(i, corner.jacobian);
      differentiate_strains(i);
      differentiate_twists(i, forces.director[i]);
    }
  }

  /// Block (i, j) of K_e, the Hessian of the strain and drill energy.
  [[nodiscard]] NACRE_INLINE Block internal(int i, int j) const {
    const Corner& row = corners_[i];
    const Corner& column = corners_[j];
    const Pack& drill = state_.c.drill;
    Block k{product<0>(row.b_u, column.hb_u), product<first_bending>(row.b_u, column.hb_phi),
            product<first_bending>(row.b_phi, column.hb_u), product<first_bending>(row.b_phi, column.hb_phi)};
    for (int n = 0; n < corners; ++n) add_outer(row.chi_u[n], drill * column.chi_u[n], k.uu);
    add_outer(row.chi_u[j], drill * column.chi_phi, k.up);
    add_outer(drill * row.chi_phi, column.chi_u[i], k.pu);

    add_identity(stress_between(i, j, false), k.uu);
    const Mat up = position_by_rotation(i, j);
    const Mat pu = nacre::transposed(position_by_rotation(j, i));
    NACRE_UNROLL
    for (int n = 0; n < 3; ++n) {
      k.up[n] += up[n];
      k.pu[n] += pu[n];
    }
    if (i == j) {
      add_outer(row.chi_phi, drill * row.chi_phi, k.pp);
      for (int n = 0; n < 3; ++n) k.pp[n] += row.turning[n];
    }
    return k;
  }

  /// Must come before `weighted`.
  NACRE_INLINE void differentiate_inertia(const Part& part, const NodeArrays& nodes,
                                          const TangentWeights& weights) {
    weights_ = weights;
    const double nonlinear = state_.nonlinear;
    const CornerPairs forces = state_.inertia_forces();
    for (int i = 0; i < corners; ++i) {
      Corner& corner = corners_[i];
      const SpinDerivatives<Pack> change = part.read(nodes.derivatives, i);
      const auto& [omega, alpha] = state_.motions[i].spin;
      const Vec& d = state_.directors[i];
      for (int k = 0; k < 3; ++k) {
        const Vec dd = (nonlinear * weights.position) * corner.g[k];
        const Vec centripetal = cross(change.omega[k], cross(omega, d)) +
                                cross(omega, cross(change.omega[k], d) + cross(omega, dd));
        corner.w[k] = cross(change.alpha[k], d) + cross(alpha, dd) + nonlinear * centripetal;
        corner.inertia_turning[k] = weights.position * turned_moment(corner, k, cross(d, forces.director[i]),
                                                                     cross(corner.g[k], forces.director[i]));
      }
    }
  }

  /// Block (i, j) of the whole weighted tangent, given that of K_e.
  [[nodiscard]] NACRE_INLINE CornerBlock<Pack> weighted(int i, int j, const Block& k) const {
    const Corner& row = corners_[i];
    const Corner& column = corners_[j];
    const auto& mass = state_.c.mass;
    const Mat g_transposed = nacre::transposed(row.g);
    Mat uu = by_columns([&](int n) { return weights_.position * k.uu[n]; });
    add_identity(weights_.acceleration * mass[0](i, j), uu);
    CornerBlock<Pack> block;
    NACRE_UNROLL
    for (int n = 0; n < 3; ++n) {
      block[n] = {uu[n],
                  weights_.position * k.pu[n] + (weights_.acceleration * mass[1](i, j)) * g_transposed[n]};
      block[3 + n] = {weights_.position * k.up[n] + mass[1](i, j) * column.w[n],
                      weights_.position * k.pp[n] + mass[2](i, j) * transposed_times(row.g, column.w[n])};
      if (i == j) block[3 + n].phi += row.inertia_turning[n];
    }
    return block;
  }

 private:
  using StrainRows = std::array<Vec, strain_count>;

  struct Corner {
    Jacobian<Pack> chart;
    Mat jacobian, g;
    StrainRows b_u, b_phi;    ///< the strains' derivatives by this corner's u and phi
    StrainRows hb_u, hb_phi;  ///< H times those
    PerCorner<Vec> chi_u;     ///< each corner's chi, by this corner's u
    Vec chi_phi;              ///< this corner's chi, by its phi
    Mat torque_r, torque_s;   ///< kd chi times the derivatives of t_r and t_s by phi
    Mat turning;              ///< the derivative of this corner's moment by its phi, at fixed stresses
    Mat w;                    ///< the weighted derivative of the director's acceleration
    Mat inertia_turning;
  };

  /// Membrane strains do not depend on the rotations, so their rows are skipped from `first` on.
  template <int first>
  NACRE_INLINE static Mat product(const StrainRows& b, const StrainRows& hb) {
    Mat sum{Vec{}, Vec{}, Vec{}};
    for (int k = first; k < strain_count; ++k) add_outer(b[k], hb[k], sum);
    return sum;
  }

  /// The derivative of Jᵀm by component k of phi, given that of m.
  [[nodiscard]] NACRE_INLINE Vec turned_moment(const Corner& corner, int k, const Vec& moment,
                                               const Vec& moment_change) const {
    return state_.nonlinear * (transposed_times(corner.jacobian, moment_change) +
                               corner.chart.transposed_rate_times(axis<Pack>(k), moment));
  }

  NACRE_INLINE void differentiate_strains(int i) {
    Corner& corner = corners_[i];
    NACRE_UNROLL
    for (int k = 0; k < strain_count; ++k) corner.b_u[k] = corner.b_phi[k] = Vec{};
    NACRE_UNROLL
    for (const StrainTerm& term : strain_terms) {
      corner.b_u[term.strain] += share(term.a, i) * state_.modes[term.b];
      if (term.a == term.b) continue;
      (term.b < d_0 ? corner.b_u : corner.b_phi)[term.strain] += share(term.b, i) * state_.modes[term.a];
    }
    for (int k = first_bending; k < strain_count; ++k) {
      corner.b_phi[k] = transposed_times(corner.g, corner.b_phi[k]);
    }
    apply_section(state_.c, corner.b_u.data(), corner.hb_u.data());
    state_.c.bending.multiply(&corner.b_phi[first_bending], &corner.hb_phi[first_bending]);
    state_.c.shear.multiply(&corner.b_phi[first_shear], &corner.hb_phi[first_shear]);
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

  /// The stress that joins the position of corner i with the position or the director of corner j.
  [[nodiscard]] NACRE_INLINE Pack stress_between(int i, int j, bool director) const {
    Pack sum{};
    NACRE_UNROLL
    for (const StrainTerm& term : strain_terms) {
      if ((term.b >= d_0) != director) continue;
      double weight = share(term.a, i) * share(term.b, j);
      if (!director && term.a != term.b) weight += share(term.b, i) * share(term.a, j);
      sum += weight * state_.stresses[term.strain];
    }
    return state_.nonlinear * sum;
  }

  /// The derivative of the force on corner i by the phi of corner j, at fixed stresses.
  [[nodiscard]] NACRE_INLINE Mat position_by_rotation(int i, int j) const {
    const Corner& column = corners_[j];
    const Pack stress = stress_between(i, j, true);
    return by_columns([&](int k) {
      return stress * column.g[k] + position_gradient(state_.c, j, i, column.torque_r[k], column.torque_s[k]);
    });
  }

  const State& state_;
  TangentWeights weights_;
  PerCorner<Corner> corners_;
};

}  // namespace nacre::NACRE_ISA::quad

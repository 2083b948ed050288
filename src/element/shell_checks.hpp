#pragma once

#include "element/shell_tangent.hpp"

// What the contract asks of an element: a valid state (N5), the residual's scales (N2), and
// the derivatives of psi (N3, N4).

namespace nacre::NACRE_ISA::shell {

template <class Shape>
NACRE_INLINE Pack least_jacobian(const State<Shape>& state) {
  Pack least = broadcast(__builtin_inf());
  const auto check = [&](const auto& points, const Pack& z) {
    NACRE_UNROLL
    for (const GaussPoint& at : points)
      least = lesser(least, Shape::volume_jacobian(state.modes, at.r, at.s, z));
  };
  check(Shape::checked_on_surface, Pack{});
  for (const double level : gauss3) check(Shape::checked_in_volume, level * state.c.half_thickness);
  return least;
}

template <class Shape>
NACRE_INLINE void find_faults(const Part<Shape>& part, const State<Shape>& state, ShellFault* faults) {
  const auto& reference = state.c.surface;
  const Pack g_rr = dot(reference[x_r], reference[x_r]);
  const Pack g_ss = dot(reference[x_s], reference[x_s]);
  const Pack g_rs = dot(reference[x_r], reference[x_s]);
  Pack alignment = broadcast(1);
  Pack branch = broadcast(__builtin_inf());  // a_1·t_1 + a_2·t_2, times |x_r × x_s|²
  NACRE_UNROLL
  for (int i = 0; i < Shape::corners; ++i) {
    for (int j = 0; j < i; ++j) alignment = lesser(alignment, dot(state.directors[i], state.directors[j]));
    const Twist& twist = state.twists[i];
    branch = lesser(branch, dot(twist.y_r, g_ss * twist.t_r - g_rs * twist.t_s) +
                                dot(twist.y_s, g_rr * twist.t_s - g_rs * twist.t_r));
  }
  const auto code = [](ShellFault fault) { return broadcast(static_cast<int>(fault)); };
  // An element with no drill term has no twist to keep on its branch.
  Pack fault = ((branch > 0.0) | (state.c.drill == 0.0)) ? code(ShellFault::none) : code(ShellFault::twist);
  fault = least_jacobian(state) > 0.0 ? fault : code(ShellFault::jacobian);
  fault = alignment + 1.0 > 1e-8 ? fault : code(ShellFault::opposed_directors);
  for (int lane = 0; lane < lanes; ++lane) {
    faults[part.element(lane)] = static_cast<ShellFault>(static_cast<int>(fault[lane]));
  }
}

NACRE_INLINE void add_magnitudes(const Pack& factor, const NodeValues<Pack>& values, NodeValues<Pack>& sum) {
  sum.u += factor * magnitude(values.u);
  sum.phi += factor * magnitude(values.phi);
}

/// |K_e| (reach + beta |v|)
template <class Shape>
NACRE_INLINE PerCorner<Shape, NodeValues<Pack>> round_terms(const Part<Shape>& part,
                                                            const NodeArrays& nodes) {
  const auto& magnitudes = part.template stored<Magnitudes<Shape>>(&ShellBatch::stiffness_magnitudes);
  PerCorner<Shape, NodeValues<Pack>> reach;
  PerCorner<Shape, NodeValues<Pack>> round;
  for (int i = 0; i < Shape::corners; ++i) {
    reach[i] = part.read(nodes.reach, i);
    if (part.is_damped())
      add_magnitudes(part.constants().stiffness_damping, part.read(nodes.trial.velocity, i), reach[i]);
    round[i] = {Vec{}, Vec{}};
    for (int j = 0; j <= i; ++j) {
      const Block& k = magnitudes[Symmetric<Shape::corners>::at(i, j)];
      prefetch(&k + 2);
      round[i].u += times(k.uu, reach[j].u) + times(k.up, reach[j].phi);
      round[i].phi += times(k.pu, reach[j].u) + times(k.pp, reach[j].phi);
      if (j == i) continue;
      round[j].u += transposed_times(k.uu, reach[i].u) + transposed_times(k.pu, reach[i].phi);
      round[j].phi += transposed_times(k.up, reach[i].u) + transposed_times(k.pp, reach[i].phi);
    }
  }
  return round;
}

template <class Shape>
NACRE_INLINE void write_scales(const Part<Shape>& part, const NodeArrays& nodes,
                               CornerScales<double>* output) {
  const State<Shape> state(part, nodes);
  const auto& mass = state.c.mass;
  PerCorner<Shape, Mat> jacobians;
  PerCorner<Shape, Mat> g;
  PerCorner<Shape, NodeValues<Pack>> a;  // |a| + alpha |v|
  PerCorner<Shape, Vec> g_a;             // |G| times its rotations
  CornerPairs<Shape> from_velocity;      // the accelerations that remain when a is zero
  for (int i = 0; i < Shape::corners; ++i) {
    const Jacobian<Pack> chart = part.read(nodes.charts, i).jacobian;
    const NodeValues<Pack> velocity = part.read(nodes.trial.velocity, i);
    const NodeValues<Pack> acceleration = part.read(nodes.trial.acceleration, i);
    jacobians[i] = chart.matrix();
    g[i] = state.director_derivative(i, jacobians[i]);
    a[i] = {magnitude(acceleration.u), magnitude(acceleration.phi)};
    if (part.is_damped()) add_magnitudes(state.c.mass_damping, velocity, a[i]);
    g_a[i] = times(magnitude(g[i]), a[i].phi);
    from_velocity.position[i] = Vec{};
    from_velocity.director[i] = state.director_acceleration(i, chart.rate_times(velocity.phi, velocity.phi));
  }
  const CornerPairs<Shape> c = apply_mass(state.c, from_velocity);
  const CornerPairs<Shape> physical = state.forces(state.stresses);
  const PerCorner<Shape, CornerLoad<Pack>> drill = state.drill_loads();
  const PerCorner<Shape, NodeValues<Pack>> round = round_terms(part, nodes);
  CornerPairs<Shape> viscous;
  if (part.is_damped()) viscous = state.forces(state.viscous_stresses(state.velocities(part, nodes)));

  for (int i = 0; i < Shape::corners; ++i) {
    const Vec physical_moment = transposed_times(g[i], physical.director[i]);
    const Vec drill_moment = transposed_times(jacobians[i], drill[i].phi);
    NodeValues<Pack> plain{magnitude(c.position[i]) + magnitude(physical.position[i]) + magnitude(drill[i].u),
                           magnitude(transposed_times(g[i], c.director[i])) + magnitude(physical_moment) +
                               magnitude(drill_moment)};
    if (part.is_damped())
      add_magnitudes(broadcast(1), {viscous.position[i], transposed_times(g[i], viscous.director[i])}, plain);
    Vec coupled{};
    for (int j = 0; j < Shape::corners; ++j) {
      const Mat rotary = by_columns([&](int k) { return magnitude(transposed_times(g[i], g[j][k])); });
      plain.u += mass[0](i, j) * a[j].u + magnitude(mass[1](i, j)) * g_a[j];
      plain.phi += mass[2](i, j) * times(rotary, a[j].phi);
      coupled += magnitude(mass[1](i, j)) * a[j].u;
    }
    plain.phi += transposed_times(magnitude(g[i]), coupled);
    part.write(CornerScales<Pack>{plain, round[i], physical_moment + drill_moment, {}}, output, i);
  }
}

NACRE_INLINE void add_product(const Vec& a, const Vec& b, Tally<Pack>& tally) {
  tally.value += dot(a, b);
  tally.size += dot(magnitude(a), magnitude(b));
}

/// Corner i's drill moment about the director d is p = kd chi sigma, where sigma, the derivative of
/// chi by a spin about d, has the form of chi with d × t in place of t.
template <class Shape>
NACRE_INLINE void differentiate_drill_moment(const State<Shape>& state, int i, const Vec& d,
                                             const Jacobian<Pack>& chart,
                                             const PerCorner<Shape, NodeValues<Pack>>& v,
                                             const PerCorner<Shape, NodeValues<Pack>>& a,
                                             const typename Shape::Modes& rates, CornerAudit<Pack>& audit) {
  const Constants<Shape>& c = state.c;
  const Twist& twist = state.twists[i];
  const Vec s_r = state.nonlinear * cross(d, twist.t_r);
  const Vec s_s = state.nonlinear * cross(d, twist.t_s);
  const Vec chi_spin = twist.spin_gradient(twist.t_r, twist.t_s);
  const Pack sigma = dot(d, chi_spin);

  // The gradient of p is that of y_s·p_r - y_r·p_s, with p_r and p_s turning with the node.
  const Vec p_r = c.drill * (sigma * twist.t_r + twist.chi * s_r);
  const Vec p_s = c.drill * (sigma * twist.t_s + twist.chi * s_s);
  const Vec p_spin = twist.spin_gradient(p_r, p_s);
  audit.p_stiffness = dot(p_spin, d);
  audit.drill_scale = c.drill * sigma * sigma;

  Tally<Pack> first{};
  Tally<Pack> second{};
  const Vec by_phi = chart.transposed().times(p_spin);
  add_product(by_phi, v[i].phi, first);
  add_product(by_phi, a[i].phi, second);
  NACRE_UNROLL
  for (int j = 0; j < Shape::corners; ++j) {
    const Vec by_u = position_gradient(c, i, j, p_r, p_s);
    add_product(by_u, v[j].u, first);
    add_product(by_u, a[j].u, second);
  }

  // The terms quadratic in the velocity.
  const Vec omega = state.nonlinear * state.motions[i].spin.omega;
  const auto [rate_r, rate_s] = c.drill_gradient.at(i, rates);
  const Vec turn_r = cross(omega, p_r);
  const Vec turn_s = cross(p_s, omega);
  add_product(p_spin, chart.rate_times(v[i].phi, v[i].phi), second);
  add_product(2.0 * rate_s, turn_r, second);
  add_product(2.0 * rate_r, turn_s, second);
  add_product(twist.y_s, cross(omega, turn_r), second);
  add_product(twist.y_r, cross(omega, turn_s), second);
  const Pack chi_rate = dot(rate_s, twist.t_r) - dot(rate_r, twist.t_s) + dot(omega, chi_spin);
  const Pack sigma_rate = dot(rate_s, s_r) - dot(rate_r, s_s) + dot(omega, twist.spin_gradient(s_r, s_s));
  const Pack both = 2.0 * c.drill * chi_rate * sigma_rate;
  audit.p_rate = first;
  audit.p_second_rate = {second.value + both, second.size + magnitude(both)};
}

template <class Shape>
NACRE_INLINE void write_audit(const Part<Shape>& part, const NodeArrays& nodes, CornerAudit<double>* output) {
  const State<Shape> state(part, nodes);
  PerCorner<Shape, NodeValues<Pack>> v;
  PerCorner<Shape, NodeValues<Pack>> a;
  CornerPairs<Shape> velocities;
  for (int i = 0; i < Shape::corners; ++i) {
    v[i] = part.read(nodes.trial.velocity, i);
    a[i] = part.read(nodes.trial.acceleration, i);
    velocities.position[i] = v[i].u;
    velocities.director[i] = cross(state.motions[i].spin.omega, state.directors[i]);
  }
  const typename Shape::Modes rates = velocities.modes();
  const CornerPairs<Shape> momenta = apply_mass(state.c, velocities);
  const CornerPairs<Shape> inertia = state.inertia_forces();
  CornerPairs<Shape> damping;
  if (part.is_damped()) {
    damping = state.forces(state.viscous_stresses(velocities));
    for (int i = 0; i < Shape::corners; ++i) {
      damping.position[i] += state.c.mass_damping * momenta.position[i];
      damping.director[i] += state.c.mass_damping * momenta.director[i];
    }
  }
  Pack strain_energy{};
  for (int k = 0; k < Shape::strain_count; ++k) strain_energy += 0.5 * state.strains[k] * state.stresses[k];

  for (int i = 0; i < Shape::corners; ++i) {
    CornerAudit<Pack> audit;
    audit.inertia = state.load_at(i, inertia);
    audit.damping = part.is_damped() ? state.load_at(i, damping) : CornerLoad<Pack>{Vec{}, Vec{}};
    audit.kinetic_energy = 0.5 * (dot(velocities.position[i], momenta.position[i]) +
                                  dot(velocities.director[i], momenta.director[i]));
    audit.strain_energy = strain_energy / Shape::corners;
    audit.drill_energy = 0.5 * state.c.drill * state.twists[i].chi * state.twists[i].chi;
    audit.padding = Pack{};
    differentiate_drill_moment(state, i, part.read(nodes.null_axes, i).director,
                               part.read(nodes.charts, i).jacobian, v, a, rates, audit);
    part.write(audit, output, i);
  }
}

}  // namespace nacre::NACRE_ISA::shell

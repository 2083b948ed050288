#pragma once

#include "assembly/shell_mesh.hpp"
#include "assembly/term_group.hpp"

// Loads that depend on the motion. Reference positions are relative to a term's first node, and a triangle is
// a quadrilateral that repeats its last node.

namespace nacre {

template <class Real, std::size_t count>
NACRE_INLINE std::array<Vec3<Real>, count> current_positions(const std::array<Vector3, count>& reference,
                                                             const std::array<Station<Real>, count>& at) {
  std::array<Vec3<Real>, count> positions;
  for (std::size_t i = 0; i < count; ++i)
    positions[i] = lift<Real>(reference[i]) + (at[i].shift - at[0].shift);
  return positions;
}

/// Of a point, an edge or a face; the last is twice the area that it projects.
template <class Real, std::size_t count>
Real extent_of(const std::array<Vec3<Real>, count>& x) {
  if constexpr (count == 1) {
    return Real{} + 1.0;
  } else if constexpr (count == 2) {
    return root(dot(x[1], x[1]));
  } else {
    const Vec3<Real> normal = cross(x[2], x[3] - x[1]);
    return root(dot(normal, normal));
  }
}

/// Given forces and moments on the nodes of a point, an edge or a face. They may turn with the nodes, and
/// grow with the edge or the face.
template <std::size_t node_count>
struct Traction : LawBase<node_count, Role::load> {
  static constexpr bool has_rates = node_count < 4;

  std::array<Vector3, node_count> positions{};
  std::array<NodeValues<double>, node_count> shares{};
  bool turns = false, grows = false;

  template <class Real>
  [[nodiscard]] auto forces(const std::array<Station<Real>, node_count>& at, Real size) const {
    if (grows) size = (1 / extent_of(positions)) * (size * extent_of(current_positions(positions, at)));
    std::array<NodeValues<Real>, node_count> result;
    for (std::size_t i = 0; i < node_count; ++i) {
      const auto now = [&](const Vector3& share) {
        return size * (turns ? at[i].turned(share) : lift<Real>(share));
      };
      result[i] = {now(shares[i].u), now(shares[i].phi)};
    }
    return result;
  }
};

/// p ∫ N_i x_r × x_s dr ds. This is the commonest load, so it and its stiffness are in closed form.
struct UniformPressure : LawBase<4, Role::load> {
  static constexpr int dofs = 3;
  static constexpr std::array<double, 4> r{-1, 1, 1, -1}, s{-1, -1, 1, 1};

  std::array<Vector3, 4> positions{};

  /// Four times x_r, x_s and x_d, of the surface x_0 + r x_r + s x_s + r s x_d.
  [[nodiscard]] NACRE_INLINE std::array<Vector3, 3> modes(const Stations<double>& at) const {
    const auto x = current_positions(positions, at);
    return {x[1] + (x[2] - x[3]), x[3] + (x[2] - x[1]), (x[2] - x[3]) - x[1]};
  }

  [[nodiscard]] NACRE_INLINE Forces<double> forces(const Stations<double>& at, double pressure) const {
    const auto [x_r, x_s, x_d] = modes(at);
    const Vector3 mean = (pressure / 16) * cross(x_r, x_s);
    const Vector3 by_r = (pressure / 48) * cross(x_r, x_d);
    const Vector3 by_s = (pressure / 48) * cross(x_d, x_s);
    return {{{mean - by_r - by_s, {}},
             {mean + by_r - by_s, {}},
             {mean + by_r + by_s, {}},
             {mean - by_r + by_s, {}}}};
  }

  /// A shift of corner j changes the force on corner i by w_i × shift.
  [[nodiscard]] std::array<Vector3, 4> turning(const Stations<double>& at, double pressure,
                                               std::size_t j) const {
    const auto [x_r, x_s, x_d] = modes(at);
    const Vector3 mean = (pressure / 16) * (s[j] * x_r - r[j] * x_s);
    const Vector3 by_r = (pressure / 48 * r[j]) * (s[j] * x_r - x_d);
    const Vector3 by_s = (pressure / 48 * s[j]) * (x_d - r[j] * x_s);
    return {mean - by_r - by_s, mean + by_r - by_s, mean + by_r + by_s, mean - by_r + by_s};
  }
};

/// The shape functions and their slopes at a point of a symmetric rule, which is exact for quadratics.
struct FacePoint {
  std::array<double, 4> shape, by_r, by_s;  ///< the weight is in `by_r`
};
[[nodiscard]] std::span<const FacePoint> face_points(int corners);

template <class Real>
Vec3<Real> combination(const std::array<double, 4>& weights, const std::array<Vec3<Real>, 4>& x) {
  return weights[0] * x[0] + weights[1] * x[1] + weights[2] * x[2] + weights[3] * x[3];
}

/// ∫ N_i p x_r × x_s dr ds, with p = `pressure(point, x_r × x_s)`.
template <class Real, class Pressure>
std::array<NodeValues<Real>, 4> integrate_pressure(int corners, const std::array<Vec3<Real>, 4>& x,
                                                   const Pressure& pressure) {
  std::array<NodeValues<Real>, 4> result{};
  for (const FacePoint& point : face_points(corners)) {
    const Vec3<Real> normal = cross(combination(point.by_r, x), combination(point.by_s, x));
    const Vec3<Real> force = pressure(point, normal) * normal;
    for (std::size_t i = 0; i < 4; ++i) result[i].u += point.shape[i] * force;
  }
  return result;
}

/// The magnitude is the pressure per unit of depth.
struct HydrostaticPressure : LawBase<4, Role::load> {
  static constexpr int dofs = 3;

  std::array<Vector3, 4> positions{};
  int corners = 4;
  double depth = 0;  ///< of the first node, in the reference state
  double down = -1;  ///< along Z

  template <class Real>
  [[nodiscard]] Forces<Real> forces(const Stations<Real>& at, const Real& weight) const {
    const auto x = current_positions(positions, at);
    return integrate_pressure(corners, x, [&](const FacePoint& point, const Vec3<Real>& /*normal*/) {
      const Real below = down * (at[0].shift.z + combination(point.shape, x).z) + depth;
      return plain_value(below) > 0 ? weight * below : Real{};
    });
  }
};

struct ViscousPressure : LawBase<4, Role::damping> {
  static constexpr int dofs = 3;

  std::array<Vector3, 4> positions{};
  int corners = 4;

  template <class Real>
  [[nodiscard]] Forces<Real> forces(const Stations<Real>& at, const Real& viscosity) const {
    const std::array<Vec3<Real>, 4> v{at[0].v, at[1].v, at[2].v, at[3].v};
    return integrate_pressure(
        corners, current_positions(positions, at), [&](const FacePoint& point, const Vec3<Real>& normal) {
          return -1.0 * viscosity * dot(combination(point.shape, v), normal) / root(dot(normal, normal));
        });
  }
};

/// The moment of a body force that acts off the node, through the thickness.
struct BodyMoment : LawBase<1, Role::load> {
  Vector3 arm{}, direction{};

  template <class Real>
  [[nodiscard]] Forces<Real> forces(const Stations<Real>& at, const Real& size) const {
    return {{{{}, size * cross(at[0].turned(arm), lift<Real>(direction))}}};
  }
};

/// The consistent mass times omega² and the current distance from the axis.
struct Centrifugal : LawBase<4, Role::load> {
  ShellBody body{};
  Vector3 start{};  ///< from the axis to the first node
  Vector3 direction{};

  template <class Real>
  [[nodiscard]] Forces<Real> forces(const Stations<Real>& at, const Real& omega_squared) const {
    const Vec3<Real> along = lift<Real>(direction);
    const auto outward = [&](const Vec3<Real>& x) { return omega_squared * (x - dot(x, along) * along); };
    std::array<Vec3<Real>, 4> x;
    std::array<Vec3<Real>, 4> d;
    for (std::size_t j = 0; j < 4; ++j) {
      x[j] = lift<Real>(start + body.positions[j]) + at[j].shift;
      d[j] = at[j].turned(body.directors[j]);
    }
    Forces<Real> result;
    for (std::size_t i = 0; i < 4; ++i) {
      const auto moment = [&](int k) {
        return outward(combination(body.mass[k][i], x) + combination(body.mass[k + 1][i], d));
      };
      result[i] = {moment(0), cross(d[i], moment(1))};
    }
    return result;
  }
};

}  // namespace nacre

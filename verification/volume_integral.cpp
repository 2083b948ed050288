#include "verification/volume_integral.hpp"

#include "verification/turning.hpp"

namespace nacre::verification {
namespace {

struct Abscissa {
  double at, weight;
};

/// Gauss-Legendre on [0, 1].
std::vector<Abscissa> four_points() {
  std::vector<Abscissa> points;
  for (const double inner : {-1, 1}) {
    for (const double side : {-1, 1}) {
      points.push_back({0.5 + side / 2 * std::sqrt(3.0 / 7 - inner * 2 / 7 * std::sqrt(1.2)),
                        (18 + inner * std::sqrt(30.0)) / 72});
    }
  }
  return points;
}

/// The line through a corner along its director.
struct Fibre {
  Index node;
  Vector3 reference_position, reference_director;
  Path position, director;
  Mat3<double> director_gradient;  ///< by phi
};

Fibre fibre_of(const Shell& shell, const State& state, Index node, const Vector3& d) {
  const auto motion = [&](int row) {
    return path(triple(state.q, row), triple(state.v, row), triple(state.a, row));
  };
  const int first = node_dofs * node;
  const Vector3 x = to_vector(shell.model.nodes[node].position);
  return {node,
          x,
          d,
          path(x) + shell.mesh.length_scale() * motion(first),
          turned(motion(first + 3), path(d)),
          by_columns([&](int k) {
            return part(turned(path(triple(state.q, first + 3), axis<double>(k)), path(d)), &Taylor::first);
          })};
}

/// A triangle is a quadrilateral whose last two corners are one.
using Fibres = std::array<Fibre, 4>;

struct Interpolation {
  Interpolation(double a, double b)
      : shape{(1 - a) * (1 - b), a * (1 - b), a * b, (1 - a) * b},
        by_a{b - 1, 1 - b, b, -b},
        by_b{a - 1, -a, a, 1 - a} {}

  /// Of the reference position by a, b and z.
  [[nodiscard]] Mat3<double> gradient(const Fibres& fibres, double z) const {
    Mat3<double> sum{};
    for (int i = 0; i < 4; ++i) {
      const Vector3 reference = fibres[i].reference_position + z * fibres[i].reference_director;
      sum[0] += by_a[i] * reference;
      sum[1] += by_b[i] * reference;
      sum[2] += shape[i] * fibres[i].reference_director;
    }
    return sum;
  }

  std::array<double, 4> shape, by_a, by_b;
};

/// Over the element's area, as seen along the normal at its centre.
double mean_thickness(const Model& model, const Fibres& fibres) {
  const auto normal_at = [&](const Interpolation& point) {
    const Mat3<double> gradient = point.gradient(fibres, 0);
    return cross(gradient[0], gradient[1]);
  };
  double area = 0, volume = 0;
  for (const Abscissa& a : four_points()) {
    for (const Abscissa& b : four_points()) {
      const Interpolation point(a.at, b.at);
      const double share = a.weight * b.weight * dot(normal_at(point), normal_at({0.5, 0.5}));
      area += share;
      for (int i = 0; i < 4; ++i)
        volume += share * point.shape[i] * model.nodes[fibres[i].node].thickness.value();
    }
  }
  return volume / area;
}

class Integration {
 public:
  Integration(const Shell& shell, const State& state) : ell_(shell.mesh.length_scale()) {
    sums.moments.fill(Dense::Zero(shell.nodes(), shell.nodes()));
    sums.inertia = Column::Zero(state.q.size());
  }

  /// `weight` is the density times the point's share of a, b and z.
  void add(const Fibres& fibres, const Interpolation& point, double z, double weight) {
    const std::array<double, 4>& shape = point.shape;
    const Mat3<double> gradient = point.gradient(fibres, z);
    Path x{};
    for (int i = 0; i < 4; ++i) x += shape[i] * (fibres[i].position + z * fibres[i].director);
    const double mass = weight * std::abs(dot(cross(gradient[0], gradient[1]), gradient[2]));
    const Vector3 velocity = part(x, &Taylor::first);
    const Vector3 force = mass * part(x, &Taylor::second);
    sums.kinetic_energy += mass * dot(velocity, velocity) / 2;
    sums.power += dot(force, velocity);
    sums.momentum_rate += force;
    sums.angular_momentum_rate += cross(part(x, &Taylor::value), force);
    for (int i = 0; i < 4; ++i) {
      for (int k = 0; k < 3; ++k) {
        const int row = node_dofs * fibres[i].node + k;
        sums.inertia[row] += shape[i] * ell_ * to_point(force)[k];
        sums.inertia[row + 3] += shape[i] * z * dot(force, fibres[i].director_gradient[k]);
        for (int j = 0; j < 4; ++j)
          sums.moments[k](fibres[i].node, fibres[j].node) += mass * shape[i] * shape[j] * std::pow(z, k);
      }
    }
  }

  VolumeIntegrals sums;

 private:
  double ell_;
};

}  // namespace

VolumeIntegrals integrate_volume(const Shell& shell, const State& state) {
  const std::vector<Abscissa> points = four_points();
  Integration integration(shell, state);
  const Model& model = shell.model;
  for (Index index = 0; index < std::ssize(model.elements); ++index) {
    const Element& element = model.elements[index];
    const ShellBody body = shell.mesh.body_of(index);
    Fibres fibres;
    for (int i = 0; i < 4; ++i) {
      const int corner = std::min(i, body.corners - 1);
      fibres[i] = fibre_of(shell, state, element.nodes[corner], body.directors[corner]);
    }
    const ShellSection& section = model.sections[element.section];
    std::vector<Ply> plies = section.plies;
    if (plies.empty()) plies.push_back({section.material, section.thickness});
    double nominal = 0;
    for (const Ply& ply : plies) nominal += ply.thickness;
    const double thickness = section.has_nodal_thickness ? mean_thickness(model, fibres) : nominal;

    double bottom = -(0.5 + section.offset) * thickness;
    for (const Ply& ply : plies) {
      const double height = ply.thickness * thickness / nominal;
      const double density = model.materials[ply.material].density.value() + section.added_mass / thickness;
      for (const Abscissa& a : points) {
        for (const Abscissa& b : points) {
          for (const Abscissa& level : points) {
            integration.add(fibres, {a.at, b.at}, bottom + level.at * height,
                            density * height * a.weight * b.weight * level.weight);
          }
        }
      }
      bottom += height;
    }
  }
  return integration.sums;
}

}  // namespace nacre::verification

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

/// The line through a node along its director.
struct Fibre {
  Vector3 reference_position, reference_director;
  Path position, director;
  Mat3<double> director_gradient;  ///< by phi
};

Fibre fibre_of(const Shell& shell, const State& state, Index node) {
  const auto motion = [&](int row) {
    return path(triple(state.q, row), triple(state.v, row), triple(state.a, row));
  };
  const int first = node_dofs * node;
  const Vector3 x = to_vector(shell.model.nodes[node].position);
  const Vector3 d = shell.director(node);
  return {x, d, path(x) + shell.mesh.length_scale() * motion(first), turned(motion(first + 3), path(d)),
          by_columns([&](int k) {
            return part(turned(path(triple(state.q, first + 3), axis<double>(k)), path(d)), &Taylor::first);
          })};
}

class Integration {
 public:
  Integration(const Shell& shell, const State& state) : ell_(shell.mesh.length_scale()) {
    for (Index node = 0; node < shell.nodes(); ++node) fibres_.push_back(fibre_of(shell, state, node));
    sums.moments.fill(Dense::Zero(shell.nodes(), shell.nodes()));
    sums.inertia = Column::Zero(state.q.size());
  }

  /// `weight` is the density times the point's share of a, b and z.
  void add(const std::array<Index, 4>& nodes, double a, double b, double z, double weight) {
    const std::array shape{(1 - a) * (1 - b), a * (1 - b), a * b, (1 - a) * b};
    const std::array by_a{b - 1, 1 - b, b, -b};
    const std::array by_b{a - 1, -a, a, 1 - a};
    Mat3<double> gradient{};
    Path x{};
    for (int i = 0; i < 4; ++i) {
      const Fibre& fibre = fibres_[nodes[i]];
      const Vector3 reference = fibre.reference_position + z * fibre.reference_director;
      gradient[0] += by_a[i] * reference;
      gradient[1] += by_b[i] * reference;
      gradient[2] += shape[i] * fibre.reference_director;
      x += shape[i] * (fibre.position + z * fibre.director);
    }
    const double mass = weight * std::abs(dot(cross(gradient[0], gradient[1]), gradient[2]));
    const Vector3 velocity = part(x, &Taylor::first);
    const Vector3 force = mass * part(x, &Taylor::second);
    sums.kinetic_energy += mass * dot(velocity, velocity) / 2;
    sums.power += dot(force, velocity);
    sums.momentum_rate += force;
    sums.angular_momentum_rate += cross(part(x, &Taylor::value), force);
    for (int i = 0; i < 4; ++i) {
      for (int k = 0; k < 3; ++k) {
        const int row = node_dofs * nodes[i] + k;
        sums.inertia[row] += shape[i] * ell_ * to_point(force)[k];
        sums.inertia[row + 3] += shape[i] * z * dot(force, fibres_[nodes[i]].director_gradient[k]);
        for (int j = 0; j < 4; ++j)
          sums.moments[k](nodes[i], nodes[j]) += mass * shape[i] * shape[j] * std::pow(z, k);
      }
    }
  }

  VolumeIntegrals sums;

 private:
  double ell_;
  std::vector<Fibre> fibres_;
};

}  // namespace

VolumeIntegrals integrate_volume(const Shell& shell, const State& state) {
  const std::vector<Abscissa> points = four_points();
  Integration integration(shell, state);
  for (const Element& element : shell.model.elements) {
    const auto [material, thickness] = shell.model.sections[element.section];
    const double areal_mass = shell.model.materials[material].density.value() * thickness;
    for (const Abscissa& a : points) {
      for (const Abscissa& b : points) {
        for (const Abscissa& level : points) {
          integration.add(element.nodes, a.at, b.at, (level.at - 0.5) * thickness,
                          areal_mass * a.weight * b.weight * level.weight);
        }
      }
    }
  }
  return integration.sums;
}

}  // namespace nacre::verification

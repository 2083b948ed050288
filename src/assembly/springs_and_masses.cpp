#include "assembly/terms.hpp"
#include "assembly/unknowns.hpp"

namespace nacre {
namespace {

/// A spring or a dashpot on Σ weights·(u, angles). Its moments keep their axes.
template <Role kind>
struct DofLink : LawBase<2, kind> {
  static constexpr bool has_rates = true;

  std::array<NodeValues<double>, 2> weights{};

  template <class Real>
  [[nodiscard]] Real stretch(const std::array<Station<Real>, 2>& at) const {
    const auto part = [&](int i) {
      return dot(lift<Real>(weights[i].u), kind == Role::spring ? at[i].u : at[i].v) +
             dot(lift<Real>(weights[i].phi), kind == Role::spring ? at[i].angles : at[i].omega);
    };
    return part(0) + part(1);
  }

  template <class Real>
  [[nodiscard]] auto forces(const std::array<Station<Real>, 2>& at, const Real& constant) const {
    const Real force = -1.0 * constant * stretch(at);
    const auto on = [&](int i) {
      return NodeValues<Real>{force * lift<Real>(weights[i].u), force * lift<Real>(weights[i].phi)};
    };
    return std::array{on(0), on(1)};
  }

  [[nodiscard]] double energy(const std::array<Station<double>, 2>& at) const {
    return this->magnitude.constant * stretch(at) * stretch(at) / 2;
  }
};

/// A spring or a dashpot along the current line between two nodes.
template <Role kind>
struct AxialLink : LawBase<2, kind> {
  static constexpr int dofs = 3;
  static constexpr bool has_rates = true;

  Vector3 span{};

  template <class Real>
  [[nodiscard]] Vec3<Real> line(const std::array<Station<Real>, 2>& at) const {
    return lift<Real>(span) + (at[1].shift - at[0].shift);
  }

  /// The change of length is formed from the displacements, and so keeps its digits when it is tiny.
  template <class Real>
  [[nodiscard]] Real stretch(const std::array<Station<Real>, 2>& at) const {
    const Vec3<Real> now = line(at);
    const Real size = root(dot(now, now));
    if (kind == Role::damping) return dot(now, at[1].v - at[0].v) / size;
    return dot(now + lift<Real>(span), at[1].u - at[0].u) / (size + length(span));
  }

  template <class Real>
  [[nodiscard]] auto forces(const std::array<Station<Real>, 2>& at, const Real& constant) const {
    const Vec3<Real> now = line(at);
    const Vec3<Real> pull = (constant * stretch(at) / root(dot(now, now))) * now;
    return std::array{NodeValues<Real>{pull, {}}, NodeValues<Real>{-1.0 * pull, {}}};
  }

  [[nodiscard]] double energy(const std::array<Station<double>, 2>& at) const {
    return this->magnitude.constant * stretch(at) * stretch(at) / 2;
  }
};

/// M a of a rigid body, or its gyroscopic moment, or its mass-proportional damping. The first two are terms
/// of their own, since they cancel in a free motion.
template <Role kind>
struct RigidBody : LawBase<1, kind> {
  double mass = 0;
  Mat3<double> inertia{};
  bool is_gyroscopic = false;

  /// R I Rᵀ spin
  template <class Real>
  [[nodiscard]] Vec3<Real> momentum(const Station<Real>& at, const Vec3<Real>& spin) const {
    Vec3<Real> sum{};
    for (int k = 0; k < 3; ++k) sum += dot(at.turned(axis<double>(k)), spin) * at.turned(inertia[k]);
    return sum;
  }

  template <class Real>
  [[nodiscard]] auto forces(const std::array<Station<Real>, 1>& stations, const Real& factor) const {
    const Station<Real>& at = stations[0];
    const Vec3<Real> spinning = momentum(at, kind == Role::damping || is_gyroscopic ? at.omega : at.alpha);
    const Vec3<Real> moment = is_gyroscopic ? cross(at.omega, spinning) : spinning;
    return std::array{
        NodeValues<Real>{(-mass * factor) * (kind == Role::damping ? at.v : at.a), (-1.0 * factor) * moment}};
  }

  [[nodiscard]] double energy(const std::array<Station<double>, 1>& at) const {
    if (is_gyroscopic) return 0;
    return (mass * dot(at[0].v, at[0].v) + dot(at[0].omega, momentum(at[0], at[0].omega))) / 2;
  }
};

template <Role kind>
void add_links(const ShellMesh& mesh, const Model& model, Terms& terms) {
  const double ell = mesh.length_scale();
  const auto weight = [&](int dof, double sign) {
    const Vector3 along = sign * axis<double>(dof % 3);
    return dof < 3 ? NodeValues<double>{ell * along, {}} : NodeValues<double>{{}, along};
  };
  std::vector<DofLink<kind>> on_dofs;
  std::vector<AxialLink<kind>> axial;
  for (const Spring& spring : model.springs) {
    const double constant = kind == Role::spring ? spring.stiffness : spring.damping;
    if (constant == 0) continue;
    const bool is_grounded = spring.kind == Spring::Kind::grounded;
    const std::array nodes{mesh.order().node_of[spring.nodes[0]],
                           mesh.order().node_of[spring.nodes[is_grounded ? 0 : 1]]};
    if (spring.kind == Spring::Kind::axial) {
      const auto end = [&](int i) { return to_vector(model.nodes[spring.nodes[i]].position); };
      axial.push_back({{nodes, {constant * ell * ell}}, (1 / ell) * (end(1) - end(0))});
    } else {
      on_dofs.push_back(
          {{nodes, {constant}},
           {weight(spring.dofs[0], 1), is_grounded ? NodeValues<double>{} : weight(spring.dofs[1], -1)}});
    }
  }
  terms.add(std::move(on_dofs));
  terms.add(std::move(axial));
}

template <Role kind>
void add_bodies(const ShellMesh& mesh, const Model& model, bool is_nonlinear, Terms& terms) {
  const double ell = mesh.length_scale();
  std::vector<RigidBody<kind>> bodies;
  for (const PointMass& body : model.masses) {
    const double factor = kind == Role::damping ? body.mass_damping : 1;
    if (factor == 0) continue;
    const LawBase<1, kind> base{{mesh.order().node_of[body.node]}, {factor}};
    bodies.push_back({base, body.mass * ell * ell, inertia_tensor(body)});
    if (kind == Role::inertia && is_nonlinear) bodies.push_back({base, 0, inertia_tensor(body), true});
  }
  terms.add(std::move(bodies));
}

}  // namespace

void add_springs_and_masses(const ShellMesh& mesh, const Model& model, bool is_nonlinear, Terms& terms) {
  add_links<Role::spring>(mesh, model, terms);
  add_links<Role::damping>(mesh, model, terms);
  add_bodies<Role::inertia>(mesh, model, is_nonlinear, terms);
  add_bodies<Role::damping>(mesh, model, is_nonlinear, terms);
}

}  // namespace nacre

#include <numbers>

#include "assembly/load_laws.hpp"
#include "assembly/terms.hpp"

namespace nacre {
namespace {

using Type = DistributedLoad::Type;

constexpr std::array<FacePoint, 4> quad_points = [] {
  constexpr std::array<double, 4> r{-1, 1, 1, -1};
  constexpr std::array<double, 4> s{-1, -1, 1, 1};
  std::array<FacePoint, 4> points{};
  for (std::size_t k = 0; k < 4; ++k) {
    for (std::size_t i = 0; i < 4; ++i) {
      const double along_r = (1 + std::numbers::inv_sqrt3 * r[k] * r[i]) / 2;
      const double along_s = (1 + std::numbers::inv_sqrt3 * s[k] * s[i]) / 2;
      points[k].shape[i] = along_r * along_s;
      points[k].by_r[i] = r[i] / 2 * along_s;
      points[k].by_s[i] = s[i] / 2 * along_r;
    }
  }
  return points;
}();

constexpr std::array<FacePoint, 3> triangle_points = [] {
  std::array<FacePoint, 3> points{};
  for (std::size_t k = 0; k < 3; ++k) {
    points[k] = {{1.0 / 6, 1.0 / 6, 1.0 / 6, 0}, {-1.0 / 6, 1.0 / 6, 0, 0}, {-1, 0, 1, 0}};
    points[k].shape[k] = 2.0 / 3;
  }
  return points;
}();

/// Turns each load into terms, in scaled units.
class LoadBuilder {
 public:
  LoadBuilder(const ShellMesh& mesh, const Model& model, const Step& step, Terms& terms)
      : mesh_(mesh),
        model_(model),
        is_nonlinear_(step.nonlinear_geometry),
        terms_(terms),
        ell_(mesh.length_scale()) {}

  void add(const DistributedLoad& load) {
    const Magnitude magnitude = terms_.timeline().add(load.magnitude, load.variation);
    for (const Index element : load.elements) add_to(body_of(element), load, magnitude);
    if (load.type != Type::gravity && load.type != Type::centrifugal) return;
    for (const Index index : load.masses) {
      ShellBody body{};
      body.corners = 1;
      body.nodes.fill(mesh_.order().node_of[model_.masses[index].node]);
      body.mass[0][0][0] = model_.masses[index].mass * ell_ * ell_;
      add_to(body, load, magnitude);
    }
  }

  void finish() {
    terms_.add(std::move(pressures_));
    terms_.add(std::move(hydrostatic_));
    terms_.add(std::move(viscous_));
    terms_.add(std::move(faces_));
    terms_.add(std::move(edges_));
    terms_.add(std::move(body_moments_));
    terms_.add(std::move(centrifugal_));
  }

 private:
  [[nodiscard]] ShellBody body_of(Index element) const {
    ShellBody body = mesh_.body_of(element);
    body.nodes.back() = body.nodes[body.corners - 1];
    body.positions.back() = body.positions[body.corners - 1];
    return body;
  }

  /// From a point of the model to a node.
  [[nodiscard]] Vector3 reach(const Point& from, Index node) const {
    return (1 / ell_) * (to_vector(model_.nodes[mesh_.order().model_node[node]].position) - to_vector(from));
  }

  void add_to(const ShellBody& body, const DistributedLoad& load, const Magnitude& magnitude) {
    const auto scaled = [&](int power) { return magnitude.times(std::pow(ell_, power)); };
    switch (load.type) {
      case Type::pressure:
        pressures_.push_back({{body.nodes, scaled(3)}, body.positions});
        return;
      case Type::hydrostatic_pressure: {
        const double span = (load.full_level - load.zero_level) / ell_;
        const double down = std::copysign(1.0, span);
        hydrostatic_.push_back({{body.nodes, scaled(3).times(1 / std::abs(span))},
                                body.positions,
                                body.corners,
                                down * reach({0, 0, load.zero_level}, body.nodes[0]).z,
                                down});
        return;
      }
      case Type::viscous_pressure:
        terms_.changes_tangent = terms_.changes_tangent || magnitude.factor != 0;
        viscous_.push_back({{body.nodes, scaled(4)}, body.positions, body.corners});
        return;
      case Type::traction:
      case Type::shear_traction:
        add_traction(body, load, scaled(3));
        return;
      case Type::gravity:
      case Type::body_force:
        add_body_force(body, load, scaled(load.type == Type::gravity ? -1 : 4));
        return;
      case Type::centrifugal:
        centrifugal_.push_back({{body.nodes, magnitude},
                                body,
                                reach(load.origin, body.nodes[0]),
                                normalised(to_vector(load.direction))});
        return;
      default:
        add_edge_load(body, load, scaled(load.type == Type::edge_moment ? 1 : 2));
    }
  }

  void add_body_force(const ShellBody& body, const DistributedLoad& load, const Magnitude& magnitude) {
    const Vector3 direction = normalised(to_vector(load.direction));
    for (int i = 0; i < body.corners; ++i) {
      const auto moment = [&](int k) {
        return load.type == Type::gravity ? std::reduce(body.mass[k][i].begin(), body.mass[k][i].end())
                                          : body.volume[k][i];
      };
      terms_.add_dead(body.nodes[i], moment(0) * direction, magnitude);
      if (moment(1) != 0)
        body_moments_.push_back({{{body.nodes[i]}, magnitude}, moment(1) * body.directors[i], direction});
    }
  }

  template <std::size_t count>
  void add_shares(Traction<count> term, const DistributedLoad& load, std::vector<Traction<count>>& list) {
    term.turns = load.follower && is_nonlinear_;
    term.grows = !load.constant_resultant && is_nonlinear_;
    terms_.has_followers = terms_.has_followers || term.turns;
    if (term.turns || term.grows || load.type == Type::edge_moment) {
      list.push_back(term);
      return;
    }
    for (std::size_t i = 0; i < count; ++i) terms_.add_dead(term.nodes[i], term.shares[i].u, term.magnitude);
  }

  void add_traction(const ShellBody& body, const DistributedLoad& load, const Magnitude& magnitude) {
    Traction<4> term{{body.nodes, magnitude}, body.positions};
    for (const FacePoint& point : face_points(body.corners)) {
      const Vector3 normal =
          cross(combination(point.by_r, body.positions), combination(point.by_s, body.positions));
      Vector3 direction = normalised(to_vector(load.direction));
      if (load.type == Type::shear_traction)
        direction -= dot(direction, normalised(normal)) * normalised(normal);
      if (length(direction) < 1e-6) {
        throw InputError(
            "a shear traction's direction lies along the normal of a shell that it acts on\nGive it a "
            "direction in the surface.");
      }
      for (std::size_t i = 0; i < 4; ++i)
        term.shares[i].u += (point.shape[i] * length(normal)) * normalised(direction);
    }
    add_shares(term, load, faces_);
  }

  void add_edge_load(const ShellBody& body, const DistributedLoad& load, const Magnitude& magnitude) {
    const std::array ends{load.edge, (load.edge + 1) % body.corners};
    const Vector3 edge = body.positions[ends[1]] - body.positions[ends[0]];
    Traction<2> term{{{body.nodes[ends[0]], body.nodes[ends[1]]}, magnitude}, {Vector3{}, edge}};
    for (std::size_t i = 0; i < 2; ++i) {
      const Vector3& director = body.directors[ends[i]];
      const Vector3 inward = normalised(cross(director, edge));
      const double share = length(edge) / 2;
      if (load.type == Type::edge_moment) {
        // At right angles to the director, so that it does not load the drill term.
        term.shares[i].phi = share * cross(inward, director);
        terms_.has_moments = true;
        continue;
      }
      term.shares[i].u = share * normalised(load.type == Type::edge_traction ? to_vector(load.direction)
                                            : load.type == Type::edge_normal ? inward
                                            : load.type == Type::edge_shear  ? edge
                                                                             : director);
    }
    add_shares(term, load, edges_);
  }

  const ShellMesh& mesh_;
  const Model& model_;
  bool is_nonlinear_;
  Terms& terms_;
  double ell_;
  std::vector<UniformPressure> pressures_;
  std::vector<HydrostaticPressure> hydrostatic_;
  std::vector<ViscousPressure> viscous_;
  std::vector<Traction<4>> faces_;
  std::vector<Traction<2>> edges_;
  std::vector<BodyMoment> body_moments_;
  std::vector<Centrifugal> centrifugal_;
};

}  // namespace

std::span<const FacePoint> face_points(int corners) {
  return corners == 3 ? std::span<const FacePoint>(triangle_points) : quad_points;
}

void add_distributed_loads(const ShellMesh& mesh, const Model& model, const Step& step, Terms& terms) {
  LoadBuilder builder(mesh, model, step, terms);
  for (const DistributedLoad& load : step.distributed_loads) builder.add(load);
  builder.finish();
}

}  // namespace nacre

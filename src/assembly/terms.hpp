#pragma once

#include <memory>
#include <vector>

#include "assembly/carryover.hpp"
#include "assembly/shell_mesh.hpp"
#include "assembly/term_group.hpp"

namespace nacre {

/// Every force of a step that no shell gives. Once it is complete, no call allocates.
class Terms {
 public:
  Terms(const ShellMesh& mesh, const Model& model, const Step& step, double step_start,
        const Carryover* before);

  /// For those who build the terms.
  [[nodiscard]] Timeline& timeline() { return timeline_; }
  /// A force that depends on time alone.
  void add_dead(Index node, const Vector3& direction, const Magnitude& magnitude);
  template <class Law>
  void add(std::vector<Law> terms) {
    if (!terms.empty()) groups_.push_back(std::make_unique<TermsOf<Law>>(std::move(terms), layout_.nodes()));
  }
  bool has_moments = false;      ///< that are loads, and so make the tangent unsymmetric
  bool has_followers = false;    ///< other than pressures
  bool changes_tangent = false;  ///< with time, even in the linearised problem

  void set_time(double time);
  void add_corners(std::vector<double>& times) const { timeline_.add_corners(times); }
  void evaluate(const NodeArrays& nodes, std::span<const Vector3> past_angles);
  void add_tangent(const TangentWeights& weights, BlockMatrix& matrix) const;

  [[nodiscard]] Vector3 dead_force(Index node) const { return dead_forces_[node]; }
  /// Of all but the dead forces; null if the step has no others.
  [[nodiscard]] const TermSums* sums(Index node) const { return sums_.empty() ? nullptr : &sums_[node]; }
  [[nodiscard]] NodeValues<double> load(Index node) const {
    return NodeValues<double>{dead_forces_[node], {}} +
           (sums_.empty() ? NodeValues<double>{} : sums_[node].load);
  }
  /// In the model's units, with the moment about the origin.
  [[nodiscard]] NodeValues<double> total_load() const;
  [[nodiscard]] NodeValues<double> round(Index node) const;
  /// The first two time derivatives of the node's force, without that of dead forces and point masses.
  [[nodiscard]] std::array<NodeValues<double>, 2> rates(Index node, bool with_dashpots) const;
  /// Subtracts a time derivative of the dead forces, the first or the second.
  void subtract_dead_rates(int order, std::span<double> rows) const;
  /// The moment of the node's springs against a change of its phi.
  [[nodiscard]] Vector3 spring_moment(Index node, const Vector3& change) const;
  void add_energies(Energies& energies) const;

 private:
  struct DeadForce {
    Index node;
    Vector3 direction;
    Magnitude magnitude;
  };

  const ShellMesh& mesh_;
  const Layout& layout_;
  Timeline timeline_;
  TermInput input_{};
  std::vector<Vector3> constant_forces_, dead_forces_;
  std::vector<DeadForce> varying_forces_;
  std::vector<std::unique_ptr<TermGroup>> groups_;
  std::vector<TermSums> sums_;
};

/// The sum of a step's loads at their full magnitudes, in the reference state.
[[nodiscard]] NodeValues<double> nominal_load(const ShellMesh& mesh, const Model& model, const Step& step);

/// With the fading reactions of the supports that the step has let go.
void add_nodal_loads(const ShellMesh& mesh, const Step& step, const Carryover* before, Terms& terms);
void add_distributed_loads(const ShellMesh& mesh, const Model& model, const Step& step, Terms& terms);
void add_springs_and_masses(const ShellMesh& mesh, const Model& model, bool is_nonlinear, Terms& terms);

}  // namespace nacre

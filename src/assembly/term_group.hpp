#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "assembly/station.hpp"
#include "linalg/block_matrix.hpp"

// A term is a force on a few nodes that no shell gives: a load, a spring, a dashpot or a point mass. Its law
// is written once, for any number type, and jets give every derivative.

namespace nacre {

enum class Role { load, damping, spring, inertia };

/// The spatial forces and moments that terms put on a node.
struct TermSums {
  NodeValues<double> load, damping, other;
  NodeValues<double> size;  ///< of the last two, term by term
  Vector3 twisting;         ///< the moment of the loads and springs that have rates

  [[nodiscard]] NodeValues<double> total() const { return load + damping + other; }
};

/// The terms of one law. Calls about different nodes may run at the same time.
class TermGroup {
 public:
  virtual ~TermGroup() = default;

  virtual void evaluate(const TermInput& input, const Layout& layout) = 0;
  virtual void add_forces(Index first, Index end, std::span<TermSums> sums) const = 0;
  /// The derivative of E by the rows of these nodes, with each node's J held.
  virtual void add_columns(const TermInput& input, const TangentWeights& weights, Index first, Index end,
                           BlockMatrix& matrix) const = 0;
  /// |K| reach of springs, and |C||v| of dashpots.
  virtual void add_round(const TermInput& input, Index node, NodeValues<double>& round) const = 0;
  /// The first two time derivatives of the force, of the laws that can act where there is no mass.
  virtual void add_rates(const TermInput& input, Index node, bool with_dashpots,
                         std::array<NodeValues<double>, 2>& rates) const = 0;
  /// Column `dof` of the stiffness of springs, within the node.
  virtual void add_stiffness(const TermInput& input, Index node, int dof,
                             NodeValues<double>& column) const = 0;
  virtual void add_energies(const TermInput& input, Energies& energies) const = 0;
};

/// What a law has, beside `forces(stations, magnitude)`.
template <std::size_t node_count, Role its_role>
struct LawBase {
  static constexpr std::size_t count = node_count;
  static constexpr Role role = its_role;
  static constexpr int dofs = node_dofs;    ///< 3 if rotations do not matter
  static constexpr bool has_rates = false;  ///< true if it can act where there is no mass

  template <class Real>
  using Stations = std::array<Station<Real>, count>;
  template <class Real>
  using Forces = std::array<NodeValues<Real>, count>;

  std::array<Index, count> nodes{};  ///< one may be repeated
  Magnitude magnitude{};
};

template <class Law>
class TermsOf final : public TermGroup {
 public:
  TermsOf(std::vector<Law> terms, Index nodes)
      : terms_(std::move(terms)),
        forces_(terms_.size()),
        node_start_(nodes + 1),
        ends_(terms_.size() * count) {
    // In the order of the mesh, neighbours are near in memory.
    std::ranges::stable_sort(terms_, {}, [](const Law& term) { return term.nodes[0]; });
    for (const Law& term : terms_) {
      for (const Index node : term.nodes) ++node_start_[node];
    }
    std::partial_sum(node_start_.begin(), node_start_.end(), node_start_.begin());
    for (auto end = static_cast<Index>(ends_.size()) - 1; end >= 0; --end)
      ends_[--node_start_[terms_[end / count].nodes[end % count]]] = end;
  }

  void evaluate(const TermInput& input, const Layout& layout) override {
    constexpr std::size_t chunk = 256;
    layout.team().for_each(static_cast<int>((terms_.size() + chunk - 1) / chunk), [&](int task) {
      for (std::size_t i = task * chunk; i < std::min((task + 1) * chunk, terms_.size()); ++i) {
        forces_[i] =
            terms_[i].forces(stations_of(terms_[i], input), (*input.timeline)[terms_[i].magnitude].value);
      }
    });
  }

  void add_forces(Index first, Index end, std::span<TermSums> sums) const override {
    for (Index node = first; node < end; ++node) {
      TermSums& sum = sums[node];
      for (const Index at : ends_at(node)) {
        const NodeValues<double>& force = forces_[at / count][at % count];
        (Law::role == Role::load ? sum.load : Law::role == Role::damping ? sum.damping : sum.other) += force;
        if (Law::has_rates && Law::role != Role::damping) sum.twisting += force.phi;
        if (Law::role != Role::load) sum.size += magnitude(force);
      }
    }
  }

  void add_columns(const TermInput& input, const TangentWeights& weights, Index first, Index end,
                   BlockMatrix& matrix) const override {
    for (Index node = first; node < end; ++node) {
      if (ends_at(node).empty()) continue;
      std::array<Station<double>, Law::dofs> seeds;
      for (int dof = 0; dof < Law::dofs; ++dof) seeds[dof] = input.slope(node, dof, weights);
      for (const Index at : ends_at(node)) {
        const Law& term = terms_[at / count];
        const auto stations = stations_of(term, input);
        std::array<Index, count> blocks;
        for (std::size_t i = 0; i < count; ++i) blocks[i] = matrix.pattern().find(term.nodes[i], node);
        for (int dof = 0; dof < Law::dofs; ++dof) {
          const auto column = slopes(term, input, stations, at % count, seeds[dof]);
          for (std::size_t i = 0; i < count; ++i) {
            if (blocks[i] < 0) continue;
            double* rows = matrix.block(blocks[i]) + std::ptrdiff_t{node_dofs} * dof;
            write3(read3(rows) - column[i].u, rows);
            if (Law::dofs == 3) continue;
            write3(read3(rows + 3) -
                       input.nodes.charts[term.nodes[i]].jacobian.transposed().times(column[i].phi),
                   rows + 3);
          }
        }
      }
    }
  }

  void add_round(const TermInput& input, Index node, NodeValues<double>& round) const override {
    if (!Law::has_rates || Law::role == Role::load) return;
    for (const Index at : ends_at(node)) {
      const Law& term = terms_[at / count];
      for (std::size_t j = 0; j < count; ++j) {
        for (int dof = 0; dof < Law::dofs; ++dof) {
          round += magnitude(
              slopes(term, input, stations_of(term, input), j, input.reach(term.nodes[j], dof))[at % count]);
        }
      }
    }
  }

  void add_stiffness(const TermInput& input, Index node, int dof, NodeValues<double>& column) const override {
    if (Law::role != Role::spring) return;
    for (const Index at : ends_at(node)) {
      const Law& term = terms_[at / count];
      column += slopes(term, input, stations_of(term, input), at % count,
                       input.slope(node, dof, {.position = -1}))[at % count];
    }
  }

  void add_rates(const TermInput& input, Index node, bool with_dashpots,
                 std::array<NodeValues<double>, 2>& rates) const override {
    if constexpr (Law::has_rates) {
      if (Law::role == Role::damping && !with_dashpots) return;
      using Twice = Jet<Jet<double>>;
      for (const Index at : ends_at(node)) {
        const Law& term = terms_[at / count];
        std::array<Station<Twice>, count> stations;
        for (std::size_t i = 0; i < count; ++i) {
          const auto [rate, second_rate] = input.rates(term.nodes[i]);
          stations[i] = moving(moving(input.station(term.nodes[i]), rate), moving(rate, second_rate));
        }
        const auto [value, rate, second_rate] = (*input.timeline)[term.magnitude];
        const NodeValues<Twice> force =
            term.forces(stations, Twice{{value, rate}, {rate, second_rate}})[at % count];
        rates[0] += NodeValues<double>{value_of(slope_of(force.u)), value_of(slope_of(force.phi))};
        rates[1] += NodeValues<double>{slope_of(slope_of(force.u)), slope_of(slope_of(force.phi))};
      }
    }
  }

  void add_energies(const TermInput& input, Energies& energies) const override {
    if constexpr (Law::role == Role::spring || Law::role == Role::inertia) {
      for (const Law& term : terms_) {
        (Law::role == Role::spring ? energies.strain : energies.kinetic) +=
            term.energy(stations_of(term, input));
      }
    }
  }

 private:
  static constexpr std::size_t count = Law::count;
  using Stations = std::array<Station<double>, count>;
  using Forces = std::array<NodeValues<double>, count>;

  [[nodiscard]] std::span<const Index> ends_at(Index node) const {
    return std::span(ends_).subspan(node_start_[node], node_start_[node + 1] - node_start_[node]);
  }

  NACRE_INLINE static Stations stations_of(const Law& term, const TermInput& input) {
    Stations stations;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) stations[i] = input.station(term.nodes[i]);
    return stations;
  }

  /// Of the forces, as one end moves.
  static Forces slopes(const Law& term, const TermInput& input, const Stations& at, std::size_t end,
                       const Station<double>& by) {
    const double size = (*input.timeline)[term.magnitude].value;
    Forces result;
    if constexpr (requires { term.turning(at, size, end); }) {
      const auto turning = term.turning(at, size, end);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) result[i] = {cross(turning[i], by.shift), {}};
    } else {
      std::array<Station<Jet<double>>, count> stations;
      for (std::size_t i = 0; i < count; ++i) stations[i] = moving(at[i], i == end ? by : Station<double>{});
      const auto forces = term.forces(stations, Jet<double>{size, 0});
      for (std::size_t i = 0; i < count; ++i) result[i] = {slope_of(forces[i].u), slope_of(forces[i].phi)};
    }
    return result;
  }

  std::vector<Law> terms_;
  std::vector<Forces> forces_;
  std::vector<Index> node_start_;
  std::vector<Index> ends_;  ///< by node: term × count + end
};

}  // namespace nacre

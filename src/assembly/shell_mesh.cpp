#include "assembly/shell_mesh.hpp"

#include <algorithm>

#include "assembly/directors.hpp"

namespace nacre {
namespace {

std::vector<FreeMask> free_rows(const MeshOrder& order, std::span<const Support> supports) {
  std::vector<FreeMask> free(order.model_node.size());
  std::fill_n(free.begin(), order.used_nodes, all_free);
  for (const Support& support : supports) free[order.node_of[support.node]] &= ~(1 << support.dof);
  return free;
}

double longest_edge(const Model& model) {
  double longest = 0;
  for (const Element& element : model.elements) {
    const std::span<const Index> nodes = element.corners();
    const auto corner = [&](std::size_t i) {
      return to_vector(model.nodes[nodes[i % nodes.size()]].position);
    };
    for (std::size_t i = 0; i < nodes.size(); ++i)
      longest = std::max(longest, length(corner(i + 1) - corner(i)));
  }
  return longest;
}

const ShellKernels& kernels_of(ElementType type, InstructionSet instruction_set) {
  if (type == ElementType::tri3) return kernels_for<TriangleKernels>(instruction_set);
  return kernels_for<QuadKernels>(instruction_set);
}

/// The element in a lane of the batch, which repeats its last one.
Index element_in(const ShellMesh::Batch& batch, int lane) {
  return batch.first + std::min(lane, batch.count - 1);
}

}  // namespace

ShellMesh::ShellMesh(const Model& model, std::span<const Support> supports, Policy policy, Team& team,
                     InstructionSet instruction_set)
    : order_(model),
      layout_(free_rows(order_, supports), team, instruction_set),
      sections_(model),
      length_scale_(longest_edge(model)) {
  for (const Index element : order_.model_element) {
    const std::span<const Index> nodes = model.elements[element].corners();
    for (std::size_t i = 0; i < max_corners; ++i)
      corner_nodes_.push_back(order_.node_of[nodes[std::min(i, nodes.size() - 1)]]);
  }
  for (const Index node : order_.model_node) positions_.push_back(to_vector(model.nodes[node].position));
  for (Index node = 0; node < order_.used_nodes; ++node)
    centroid_ += (1.0 / order_.used_nodes) * positions_[node];
  for (Vector3& position : positions_) position = (1 / length_scale_) * (position - centroid_);

  Directors directors(model, order_, supports);
  directors_ = std::move(directors.of_node);
  corner_directors_ = std::move(directors.of_corner);
  make_batches(model, instruction_set);
  integrate(model, policy);
}

void ShellMesh::make_batches(const Model& model, InstructionSet instruction_set) {
  const auto type_of = [&](Index element) { return model.elements[order_.model_element[element]].type; };
  std::vector<std::size_t> coupling_sizes;
  for (int patch = 0; patch < order_.patches(); ++patch) {
    patch_batches_.push_back(batches_.size());
    const Index first = order_.patch_elements[patch];
    for (Index element = first; element < order_.patch_elements[patch + 1]; ++element) {
      if (element == first || batches_.back().count == batch_size ||
          type_of(element) != type_of(element - 1)) {
        batches_.push_back({{}, &kernels_of(type_of(element), instruction_set), element});
        coupling_sizes.push_back(0);
      }
      Batch& batch = batches_.back();
      const ElasticSection<double>& section = section_of(element);
      ++batch.count;
      if (section.mass_damping != 0 || section.stiffness_damping != 0) is_damped_ = batch.is_damped = true;
      if (is_coupled(section)) coupling_sizes.back() = batch.kernels->coupling_size;
    }
  }
  patch_batches_.push_back(batches_.size());

  std::size_t constants = 0, magnitudes = 0, recoveries = 0;
  for (std::size_t k = 0; k < batches_.size(); ++k) {
    constants += batches_[k].kernels->constants_size + coupling_sizes[k];
    magnitudes += batches_[k].kernels->magnitudes_size;
    recoveries += batches_[k].kernels->recovery_size;
  }
  constants_.resize(batch_size * constants);
  magnitudes_.resize(batch_size * magnitudes);
  recoveries_.resize(batch_size * recoveries);
  batch_nodes_.resize(batches_.size() * batch_size * max_corners);

  // Each array is handed out from its end.
  const auto take = [](Vector& array, std::size_t& left, std::size_t size) {
    return size == 0 ? nullptr : &array[batch_size * (left -= size)];
  };
  for (std::size_t k = batches_.size(); k-- > 0;) {
    Batch& batch = batches_[k];
    batch.couplings = take(constants_, constants, coupling_sizes[k]);
    batch.constants = take(constants_, constants, batch.kernels->constants_size);
    batch.stiffness_magnitudes = take(magnitudes_, magnitudes, batch.kernels->magnitudes_size);
    batch.recoveries = take(recoveries_, recoveries, batch.kernels->recovery_size);
    Index* nodes = &batch_nodes_[k * batch_size * max_corners];
    batch.nodes = nodes;
    for (int lane = 0; lane < batch_size; ++lane) {
      nodes = std::copy_n(&corner_nodes_[std::size_t{max_corners} * element_in(batch, lane)],
                          batch.kernels->corners, nodes);
    }
  }
}

void ShellMesh::integrate(const Model& model, Policy policy) {
  const double ell = length_scale_;
  // From the model's positions, an element's edges are exact differences.
  const auto position = [&](Index element, int corner) {
    return to_vector(
        model.nodes[order_.model_node[corner_nodes_[std::size_t{max_corners} * element + corner]]].position);
  };
  const auto definition_of = [&](Index element) {
    ShellDefinition<double> shell{
        {}, {}, sections_.axes(order_.model_element[element])[0], 0, scaled(section_of(element), ell)};
    for (int i = 0; i < max_corners; ++i) {
      shell.corners[i] = (1 / ell) * (position(element, i) - position(element, 0));
      shell.directors[i] = corner_directors_[std::size_t{max_corners} * element + i];
    }
    return shell;
  };

  struct Findings {
    std::array<ShellProperties<double>, batch_size> properties;
    std::array<ShellFault, batch_size> faults;
  };
  std::vector<Findings> findings(batches_.size());
  drills_.resize(order_.model_element.size());
  const AlignedVector<NodeMotion<double>> at_rest(
      layout_.nodes(), {.displacement{}, .acceleration{}, .rotation{1, {}}, .spin{}});
  const MassScaling scaling =
      policy == Policy::strict ? MassScaling::longest_edge : MassScaling::own_diagonal;
  layout_.team().for_each(order_.patches(), [&](int patch) {
    for (const Batch& batch : batches(patch)) {
      Findings& found = findings[&batch - batches_.data()];
      std::array<ShellDefinition<double>, batch_size> shells;
      for (int lane = 0; lane < batch_size; ++lane) shells[lane] = definition_of(element_in(batch, lane));
      batch.kernels->prepare(batch, shells.data(), scaling, found.properties.data());
      for (int lane = 0; lane < batch.count; ++lane) {
        const Index element = batch.first + lane;
        drills_[element] = drill_stiffness(section_of(element), found.properties[lane].area * ell * ell);
      }
      set_drill(batch);
      ShellBatch undamped = batch;
      undamped.is_damped = false;
      std::array<CornerLoad<double>, std::size_t{batch_size} * max_corners> unused;
      batch.kernels->residual(undamped, {.motions = at_rest.data()}, unused.data(), found.faults.data());
    }
  });

  for (std::size_t k = 0; k < batches_.size(); ++k) {
    for (int lane = 0; lane < batches_[k].count; ++lane) {
      const Index element = batches_[k].first + lane;
      const ShellProperties<double>& shell = findings[k].properties[lane];
      const double mass = shell.mass / (ell * ell);
      totals_.area += shell.area * ell * ell;
      totals_.mass += mass;
      totals_.mass_moment += mass * position(element, 0) + (1 / ell) * shell.mass_moment;
      if (first_invalid_element_ < 0 && findings[k].faults[lane] != ShellFault::none)
        first_invalid_element_ = element;
      const double rcond = std::isnan(shell.mass_rcond) ? 0 : shell.mass_rcond;
      if (rcond >= worst_mass_rcond_) continue;
      worst_mass_rcond_ = rcond;
      worst_mass_element_ = element;
    }
  }
}

/// Held at every corner, the drill term would only ground the element's turning in its plane.
void ShellMesh::set_drill(const Batch& batch) const {
  std::array<double, batch_size> stiffnesses{};
  for (int lane = 0; lane < batch_size; ++lane) {
    const Index element = element_in(batch, lane);
    const Vector3* director = &corner_directors_[std::size_t{max_corners} * element];
    for (const Index node : batch.nodes_of(lane)) {
      if (!holds_drill(layout_.free()[node], *director++)) stiffnesses[lane] = drills_[element];
    }
  }
  batch.kernels->set_drill(batch, stiffnesses.data());
}

void ShellMesh::set_free_rows(std::vector<FreeMask> free) {
  layout_ = Layout(std::move(free), layout_.team(), layout_.instruction_set());
  for (const Batch& batch : batches_) set_drill(batch);
}

ShellBody ShellMesh::body_of(Index model_element) const {
  const Index element = order_.element_of[model_element];
  const Batch& batch = *std::prev(std::ranges::upper_bound(batches_, element, {}, &Batch::first));
  std::array<ShellMoments<double>, batch_size> moments;
  batch.kernels->moments(batch, moments.data());
  ShellBody body{moments[element - batch.first], batch.kernels->corners};
  for (int i = 0; i < body.corners; ++i) {
    body.nodes[i] = corner_nodes_[std::size_t{max_corners} * element + i];
    body.positions[i] = positions_[body.nodes[i]] - positions_[body.nodes[0]];
    body.directors[i] = corner_directors_[std::size_t{max_corners} * element + i];
  }
  return body;
}

Status ShellMesh::check_element_masses() const {
  if (worst_mass_rcond_ >= 0x1p-32) return {};
  return Failure{Cause::element_mass, {.element = worst_mass_element_}, {}, worst_mass_rcond_};
}

}  // namespace nacre

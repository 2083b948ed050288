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
    const auto corner = [&](int i) {
      return to_vector(model.nodes[element.nodes[i % max_corners]].position);
    };
    for (int i = 0; i < max_corners; ++i) longest = std::max(longest, length(corner(i + 1) - corner(i)));
  }
  return longest;
}

/// Energies keep their values when lengths are divided by ell.
std::vector<ElasticSection<double>> scaled_sections(const Model& model, double ell) {
  std::vector<ElasticSection<double>> sections;
  for (const ShellSection& section : model.sections) {
    const Material& material = model.materials[section.material];
    sections.push_back(isotropic_section(material.youngs_modulus * std::pow(ell, 3), material.poissons_ratio,
                                         material.density.value_or(0) * std::pow(ell, 5),
                                         section.thickness / ell));
  }
  return sections;
}

}  // namespace

ShellMesh::ShellMesh(const Model& model, std::span<const Support> supports, Policy policy, Team& team,
                     InstructionSet instruction_set)
    : order_(model),
      layout_(free_rows(order_, supports), team, instruction_set),
      kernels_(kernels_for<QuadKernels>(instruction_set)),
      length_scale_(longest_edge(model)) {
  for (const Index element : order_.model_element) {
    for (const Index node : model.elements[element].nodes) corner_nodes_.push_back(order_.node_of[node]);
  }
  while (corner_nodes_.size() % (std::size_t{batch_size} * max_corners) != 0) {
    corner_nodes_.push_back(corner_nodes_[corner_nodes_.size() - max_corners]);
  }
  for (const Index node : order_.model_node) positions_.push_back(to_vector(model.nodes[node].position));

  Directors directors(positions_, corner_nodes(), layout_.free(), model.fold_angle_degrees);
  directors_ = std::move(directors.of_node);
  integrate(model, directors.of_corner, policy);

  Vector3 centroid{};
  for (Index node = 0; node < order_.used_nodes; ++node)
    centroid += (1.0 / order_.used_nodes) * positions_[node];
  for (Vector3& position : positions_) position = (1 / length_scale_) * (position - centroid);
  std::fill(positions_.begin() + order_.used_nodes, positions_.end(), Vector3{});
}

/// `positions_` are still the model's, so that an element's edges are exact differences.
void ShellMesh::integrate(const Model& model, std::span<const Vector3> corner_directors, Policy policy) {
  const double ell = length_scale_;
  const std::vector<ElasticSection<double>> sections = scaled_sections(model, ell);
  const auto definition_of = [&](std::size_t element) {
    ShellDefinition<double> shell{{}, {}, sections[model.elements[order_.model_element[element]].section]};
    const Index* nodes = &corner_nodes_[element * max_corners];
    bool drill_is_held = true;
    for (int i = 0; i < max_corners; ++i) {
      shell.corners[i] = (1 / ell) * (positions_[nodes[i]] - positions_[nodes[0]]);
      shell.directors[i] = corner_directors[element * max_corners + i];
      drill_is_held = drill_is_held && holds_drill(layout_.free()[nodes[i]], shell.directors[i]);
    }
    // Held at every corner, the drill term would only ground the element's turning in its plane.
    if (drill_is_held) shell.section.drill = 0;
    return shell;
  };

  const std::size_t elements = corner_nodes_.size() / max_corners;
  constants_.resize(elements * kernels_.constants_size);
  magnitudes_.resize(elements * kernels_.magnitudes_size);
  std::vector<ShellProperties<double>> properties(elements);
  std::vector<ShellFault> faults(elements);
  const AlignedVector<NodeMotion<double>> at_rest(
      layout_.nodes(), {.displacement{}, .acceleration{}, .rotation{1, {}}, .spin{}});
  const MassScaling scaling =
      policy == Policy::strict ? MassScaling::longest_edge : MassScaling::own_diagonal;
  layout_.team().for_each(order_.patches(), [&](int patch) {
    for_batches(patch, [&](const ShellBatch& batch, Index first, int count) {
      std::array<ShellDefinition<double>, batch_size> shells;
      for (int i = 0; i < batch_size; ++i) shells[i] = definition_of(first + std::min(i, count - 1));
      kernels_.prepare(batch, shells.data(), scaling, &properties[first]);
      std::array<CornerLoad<double>, std::size_t{batch_size} * max_corners> unused;
      kernels_.residual(batch, {.motions = at_rest.data()}, unused.data(), &faults[first]);
    });
  });

  for (std::size_t element = 0; element < order_.model_element.size(); ++element) {
    const ShellProperties<double>& shell = properties[element];
    const double mass = shell.mass / (ell * ell);
    totals_.area += shell.area * ell * ell;
    totals_.mass += mass;
    totals_.mass_moment +=
        mass * positions_[corner_nodes_[element * max_corners]] + (1 / ell) * shell.mass_moment;
    if (first_invalid_element_ < 0 && faults[element] != ShellFault::none)
      first_invalid_element_ = static_cast<Index>(element);
    const double rcond = std::isnan(shell.mass_rcond) ? 0 : shell.mass_rcond;
    if (rcond >= worst_mass_rcond_) continue;
    worst_mass_rcond_ = rcond;
    worst_mass_element_ = static_cast<Index>(element);
  }
}

Status ShellMesh::check_element_masses() const {
  if (worst_mass_rcond_ >= 0x1p-32) return {};
  return Failure{Cause::element_mass, {.element = worst_mass_element_}, {}, worst_mass_rcond_};
}

}  // namespace nacre

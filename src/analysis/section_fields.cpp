#include "analysis/section_fields.hpp"

#include <algorithm>
#include <cmath>

#include "results/format.hpp"

namespace nacre {
namespace {

using result_format::no_value;

ScatterPlan plan_shares(const MeshOrder& order, const NodalGroups& groups) {
  std::vector<Index> parts = order.patch_elements;
  for (Index& start : parts) start *= max_corners;
  std::vector<Index> own_shares;
  for (const Index node : order.patch_nodes) own_shares.push_back(groups.node_shares[node]);
  return {groups.share_of_corner, std::move(parts), own_shares};
}

constexpr std::size_t section_index(Field field) {
  return static_cast<std::size_t>(field) - nodal_field_count;
}

/// A share's part of its group's mean, in the group's axes. Direction 2 has the product of the two senses.
SectionStrains<double> weighted(const SectionStrains<double>& sum, const NodalGroups::Share& share) {
  const double even = share.weight;
  const double odd = share.normal_sense * even;
  return {{even * sum.membrane.x, even * sum.membrane.y, odd * sum.membrane.z},
          {odd * sum.curvature.x, odd * sum.curvature.y, even * sum.curvature.z},
          {share.first_sense * odd * sum.shear[0], share.first_sense * even * sum.shear[1]}};
}

/// Completes a row of S11, S22, S12 and von Mises for each of two faces, and returns the larger of the last.
double finish_faces(double* row) {
  for (double* s : {row, row + 4}) s[3] = std::sqrt(s[0] * (s[0] - s[1]) + s[1] * s[1] + 3 * s[2] * s[2]);
  return std::max(row[3], row[7]);
}

}  // namespace

SectionFields::Tables::Tables(const Model& model, const FieldKeys& keys, Location location) {
  const std::size_t items = location == Location::nodes ? model.nodes.size() : model.elements.size();
  for (const FieldKey key : keys) {
    if (key.location != location || is_vector(key.field)) continue;
    Table& table = tables_[section_index(key.field)];
    table.components = component_names(key.field, most_plies(model)).size();
    table.values.resize(items * table.components, no_value);
  }
}

FieldView SectionFields::Tables::view(Field field) const {
  const Table& table = tables_[section_index(field)];
  return {table.values, table.components};
}

inline double* SectionFields::Tables::row(Field field, Index item) {
  Table& table = tables_[section_index(field)];
  return table.components == 0 ? nullptr : &table.values[item * table.components];
}

NACRE_INLINE void SectionFields::Tables::prefetch(Index item) const {
#pragma GCC unroll 8
  for (const Table& table : tables_) {
    if (table.components > 0) __builtin_prefetch(&table.values[(item + 1) * table.components - 1]);
  }
}

template <bool adds>
NACRE_INLINE void SectionFields::Tables::put(Index item, const Laminate& section,
                                             const SectionStrains<double>& strains) {
  const auto put_triple = [](const Vector3& a, double* to) { write3(adds ? read3(to) + a : a, to); };
  const auto put_pair = [](const std::array<double, 2>& a, double* to) {
    for (int i = 0; i < 2; ++i) to[i] = adds ? to[i] + a[i] : a[i];
  };
  double* const stresses = row(Field::stress, item);
  put_triple(section.stress(strains, 0, Face::bottom), stresses);
  put_triple(section.stress(strains, section.plies() - 1, Face::top), stresses + 4);
  if (double* to = row(Field::section_strain, item)) {
    put_triple(strains.membrane, to);
    put_pair(strains.shear, to + 3);
  }
  if (double* to = row(Field::curvature, item)) put_triple(strains.curvature, to);

  double* const forces = row(Field::section_force, item);
  double* const moments = row(Field::section_moment, item);
  double* plies = row(Field::ply_stress, item);
  if (forces == nullptr && moments == nullptr && plies == nullptr) return;
  const SectionForces resultants = section.forces(strains);
  if (forces != nullptr) {
    put_triple(resultants.membrane, forces);
    put_pair(resultants.shear, forces + 3);
  }
  if (moments != nullptr) put_triple(resultants.moment, moments);
  for (int ply = 0; plies != nullptr && ply < section.plies(); ++ply, plies += ply_components) {
    put_triple(section.stress(strains, ply, Face::bottom), plies);
    put_triple(section.stress(strains, ply, Face::top), plies + 4);
    put_pair(section.shear_stress(resultants, ply, 0.5), plies + stress_components);
    put_pair(section.shear_stress(resultants, ply, 1), plies + stress_components + 2);
  }
}

inline double SectionFields::Tables::finish(Index item, int plies) {
  double largest = finish_faces(row(Field::stress, item));
  double* const first_ply = row(Field::ply_stress, item);
  for (int ply = 0; first_ply != nullptr && ply < plies; ++ply)
    largest = std::max(largest, finish_faces(first_ply + ply * ply_components));
  *row(Field::mises, item) = largest;
  return largest;
}

void SectionFields::Tables::keep_only_mises(Index item, double mises) {
  for (Table& table : tables_)
    std::fill_n(table.values.data() + item * table.components, table.components, no_value);
  *row(Field::mises, item) = mises;
}

SectionFields::SectionFields(const Model& model, const ShellMesh& mesh, const FieldKeys& keys)
    : mesh_(mesh),
      groups_(model, mesh),
      plan_(plan_shares(mesh.order(), groups_)),
      scatter_(plan_),
      sums_(groups_.shares.size()),
      at_nodes_(model, keys, Location::nodes),
      at_elements_(model, keys, Location::elements) {}

FieldView SectionFields::view(FieldKey key) const {
  return (key.location == Location::nodes ? at_nodes_ : at_elements_).view(key.field);
}

void SectionFields::update(const NodeArrays& nodes) {
  auto* const sums = reinterpret_cast<double*>(sums_.data());
  const std::span<const Index> elements = mesh_.order().model_element;
  mesh_.layout().team().for_each(mesh_.order().patches(), [&](int patch) {
    std::ptrdiff_t part = scatter_.first_part(patch);
    const std::vector<Index>& own_nodes = mesh_.order().patch_nodes;
    for (Index share = groups_.node_shares[own_nodes[patch]];
         share < groups_.node_shares[own_nodes[patch + 1]]; ++share)
      __builtin_prefetch(&sums_[share]);
    mesh_.for_strains(patch, nodes, [&](Index element, const ElementStrains<double>& strains) {
      at_elements_.prefetch(elements[std::min(part / max_corners + rows_ahead, std::ssize(elements) - 1)]);
      const Laminate& section = mesh_.sections().of(element);
      at_elements_.put<false>(element, section, strains.centre);
      at_elements_.finish(element, section.plies());
      scatter_.add(part, strains.corners, sums);
      part += max_corners;
    });
  });
  mesh_.layout().for_ranges([&](Index first, Index end) {
    scatter_.merge(groups_.node_shares[first], groups_.node_shares[end], sums);
    for (Index node = first; node < end; ++node) {
      at_nodes_.prefetch(mesh_.order().model_node[std::min(node + rows_ahead, mesh_.layout().nodes() - 1)]);
      average(node);
    }
  });
}

/// Components of unlike groups have no common meaning. Von Mises has, and the node shows the largest.
inline void SectionFields::average(Index node) {
  const Index item = mesh_.order().model_node[node];
  const Index end = groups_.node_shares[node + 1];
  int groups = 0;
  double largest = 0;
  for (Index index = groups_.node_shares[node]; index < end; ++index) {
    const NodalGroups::Share& share = groups_.shares[index];
    const SectionStrains<double> strains = weighted(sums_[index], share);
    if (share.starts_group) {
      at_nodes_.put<false>(item, *share.section, strains);
      ++groups;
    } else {
      at_nodes_.put<true>(item, *share.section, strains);
    }
    if (index + 1 == end || groups_.shares[index + 1].starts_group)
      largest = std::max(largest, at_nodes_.finish(item, share.section->plies()));
  }
  if (groups > 1) at_nodes_.keep_only_mises(item, largest);
}

}  // namespace nacre

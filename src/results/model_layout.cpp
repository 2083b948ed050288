#include "results/model_layout.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "results/hdf5_write.hpp"

namespace nacre {
namespace {

using hdf5::create_group;
using hdf5::Handle;
using hdf5::write_attribute;
using hdf5::write_dataset;
using Integers = std::vector<std::int64_t>;

constexpr std::uint8_t vtk_quad = 9;

/// Writes one property of every item as a list of `T`.
template <class T, class Item, class Property>
Handle write_column(hid_t group, const char* name, const std::vector<Item>& items, Property property) {
  std::vector<T> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(std::invoke(property, item));
  return write_dataset(group, name, values);
}

void write_mesh(hid_t file, hid_t model_group, const Model& model) {
  const Handle grid = create_group(file, "VTKHDF");
  write_attribute(grid, "Version", Integers{2, 0});
  write_attribute(grid, "Type", "UnstructuredGrid", H5T_CSET_ASCII);

  std::vector<Point> points;
  points.reserve(model.nodes.size());
  for (const Node& node : model.nodes) points.push_back(node.position);
  Integers connectivity;
  Integers offsets{0};
  for (const Element& element : model.elements) {
    connectivity.insert(connectivity.end(), element.nodes.begin(), element.nodes.end());
    offsets.push_back(std::ssize(connectivity));
  }
  write_dataset(grid, "NumberOfPoints", Integers{std::ssize(points)});
  write_dataset(grid, "NumberOfCells", Integers{std::ssize(model.elements)});
  write_dataset(grid, "NumberOfConnectivityIds", Integers{std::ssize(connectivity)});

  const auto share_as = [&](const char* name, hid_t dataset) { hdf5::link(dataset, model_group, name); };
  share_as("coordinates",
           write_dataset(grid, "Points", H5T_NATIVE_DOUBLE, {points.size(), 3}, points.data()));
  share_as("connectivity", write_dataset(grid, "Connectivity", connectivity));
  share_as("connectivity_offsets", write_dataset(grid, "Offsets", offsets));
  share_as("cell_types", write_dataset(grid, "Types", std::vector(model.elements.size(), vtk_quad)));
  share_as("node_labels",
           write_column<Label>(create_group(grid, "PointData"), "NodeLabel", model.nodes, &Node::label));
  share_as("element_labels", write_column<Label>(create_group(grid, "CellData"), "ElementLabel",
                                                 model.elements, &Element::label));
}

void write_properties(hid_t model_group, const Model& model) {
  write_column<std::int64_t>(model_group, "element_sections", model.elements, &Element::section);

  const Handle sections = create_group(model_group, "sections");
  write_column<std::int64_t>(sections, "material", model.sections, &ShellSection::material);
  write_column<double>(sections, "thickness", model.sections, &ShellSection::thickness);

  const Handle materials = create_group(model_group, "materials");
  write_column<std::string_view>(materials, "name", model.materials, &Material::name);
  write_column<double>(materials, "youngs_modulus", model.materials, &Material::youngs_modulus);
  write_column<double>(materials, "poissons_ratio", model.materials, &Material::poissons_ratio);
  write_column<double>(materials, "density", model.materials, [](const Material& material) {
    return material.density.value_or(std::numeric_limits<double>::quiet_NaN());
  });
}

/// Names are values, not links: a user's name may hold any character.
void write_sets(hid_t group, const std::vector<Set>& sets) {
  Integers members;
  Integers offsets{0};
  for (const Set& set : sets) {
    members.insert(members.end(), set.members.begin(), set.members.end());
    offsets.push_back(std::ssize(members));
  }
  write_column<std::string_view>(group, "name", sets, &Set::name);
  write_dataset(group, "offsets", offsets);
  write_dataset(group, "members", members);
}

/// Degrees of freedom are numbered from 1, as in a deck.
template <class Item>
Handle write_dofs(hid_t parent, const char* name, const std::vector<Item>& items) {
  Handle group = create_group(parent, name);
  write_column<std::int64_t>(group, "node", items, &Item::node);
  write_column<std::int64_t>(group, "dof", items, [](const Item& item) { return item.dof + 1; });
  return group;
}

void write_step(hid_t group, const Step& step) {
  write_attribute(group, "name", step.name);
  write_attribute(group, "procedure", "dynamic");
  write_attribute(group, "nlgeom", std::int64_t{step.nonlinear_geometry ? 1 : 0});
  write_attribute(group, "increment", step.increment);
  write_attribute(group, "period", step.period);
  write_attribute(group, "frame_interval", step.frame_interval);
  write_attribute(group, "alpha", step.alpha);
  write_attribute(group, "beta", (1 - step.alpha) * (1 - step.alpha) / 4);
  write_attribute(group, "gamma", 0.5 - step.alpha);
  write_dofs(group, "supports", step.supports);
  write_column<double>(write_dofs(group, "point_loads", step.loads), "value", step.loads,
                       &PointLoad::magnitude);
}

template <class Item>
std::uint64_t bytes_of_names(const std::vector<Item>& items) {
  std::uint64_t width = 1;
  for (const Item& item : items) width = std::max<std::uint64_t>(width, item.name.size());
  return width * items.size();
}

}  // namespace

void write_model(hid_t file, const Model& model) {
  const Handle group = create_group(file, "model");
  write_attribute(group, "title", model.title);
  write_attribute(group, "fold_angle_degrees", model.fold_angle_degrees);
  write_mesh(file, group, model);
  write_properties(group, model);
  write_sets(create_group(group, "node_sets"), model.node_sets);
  write_sets(create_group(group, "element_sets"), model.element_sets);
  write_column<double>(write_dofs(group, "initial_velocities", model.initial_velocities), "value",
                       model.initial_velocities, &InitialVelocity::value);

  const Handle steps = create_group(file, "steps");
  for (std::size_t i = 0; i < model.steps.size(); ++i) {
    write_step(create_group(steps, std::to_string(i + 1).c_str()), model.steps[i]);
  }
}

std::uint64_t model_bytes_bound(const Model& model) {
  constexpr std::uint64_t headers_and_padding_of_step = 32 << 10;
  std::uint64_t numbers = 4 * model.nodes.size() + 8 * model.elements.size() + 2 * model.sections.size() +
                          3 * model.materials.size() + 3 * model.initial_velocities.size();
  std::uint64_t bytes = model.title.size() + bytes_of_names(model.materials) +
                        bytes_of_names(model.node_sets) + bytes_of_names(model.element_sets);
  for (const Set& set : model.node_sets) numbers += 1 + set.members.size();
  for (const Set& set : model.element_sets) numbers += 1 + set.members.size();
  for (const Step& step : model.steps) {
    numbers += 2 * step.supports.size() + 3 * step.loads.size();
    bytes += step.name.size() + headers_and_padding_of_step;
  }
  return bytes + 8 * numbers;
}

}  // namespace nacre

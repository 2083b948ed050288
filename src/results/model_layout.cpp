#include "results/model_layout.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "results/format.hpp"
#include "results/hdf5_write.hpp"

namespace nacre {
namespace {

using hdf5::create_group;
using hdf5::Handle;
using hdf5::write_attribute;
using hdf5::write_dataset;
using result_format::no_value;
using Integers = std::vector<std::int64_t>;

std::uint8_t vtk_type(const Element& element) {
  return element.type == ElementType::tri3 ? 5 : 9;
}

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
    connectivity.insert(connectivity.end(), element.corners().begin(), element.corners().end());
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
  share_as("cell_types", write_column<std::uint8_t>(grid, "Types", model.elements, vtk_type));
  share_as("node_labels",
           write_column<Label>(create_group(grid, "PointData"), "NodeLabel", model.nodes, &Node::label));
  share_as("element_labels", write_column<Label>(create_group(grid, "CellData"), "ElementLabel",
                                                 model.elements, &Element::label));
}

/// A section without plies is written as one ply.
void write_sections(hid_t group, const std::vector<ShellSection>& sections) {
  std::vector<Ply> plies;
  Integers offsets{0};
  std::vector<double> thicknesses;
  for (const ShellSection& section : sections) {
    if (section.plies.empty())
      plies.push_back({.material = section.material, .thickness = section.thickness});
    plies.insert(plies.end(), section.plies.begin(), section.plies.end());
    double thickness = 0;
    for (const Ply& ply : std::span(plies).subspan(offsets.back())) thickness += ply.thickness;
    thicknesses.push_back(section.has_nodal_thickness ? no_value : thickness);
    offsets.push_back(std::ssize(plies));
  }
  write_column<std::int64_t>(group, "material", sections, [](const ShellSection& section) {
    return section.plies.empty() ? section.material : -1;
  });
  write_dataset(group, "thickness", thicknesses);
  write_column<double>(group, "offset", sections, &ShellSection::offset);
  write_dataset(group, "ply_offsets", offsets);
  write_column<std::int64_t>(group, "ply_material", plies, &Ply::material);
  write_column<double>(group, "ply_thickness", plies, &Ply::thickness);
  write_column<double>(group, "ply_angle_degrees", plies, &Ply::angle_degrees);
}

void write_materials(hid_t group, const std::vector<Material>& materials) {
  const auto write_isotropic = [&](const char* name, double Material::*constant) {
    write_column<double>(group, name, materials, [&](const Material& material) {
      return material.lamina ? no_value : material.*constant;
    });
  };
  write_column<std::string_view>(group, "name", materials, &Material::name);
  write_isotropic("youngs_modulus", &Material::youngs_modulus);
  write_isotropic("poissons_ratio", &Material::poissons_ratio);
  write_column<double>(group, "density", materials,
                       [](const Material& material) { return material.density.value_or(no_value); });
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

void write_step(hid_t group, const Model& model, const Step& step) {
  write_attribute(group, "name", step.name);
  write_attribute(group, "procedure", result_format::name_of(step.procedure));
  write_attribute(group, "automatic", std::int64_t{step.automatic ? 1 : 0});
  write_attribute(group, "backward_euler", std::int64_t{step.backward_euler ? 1 : 0});
  write_attribute(group, "nlgeom", std::int64_t{step.nonlinear_geometry ? 1 : 0});
  write_attribute(group, "increment", step.increment);
  write_attribute(group, "period", step.period);
  write_attribute(group, "frame_interval", step.frame_interval);
  write_attribute(group, "alpha", step.alpha);
  write_attribute(group, "beta", (1 - step.alpha) * (1 - step.alpha) / 4);
  write_attribute(group, "gamma", 0.5 - step.alpha);
  std::vector<std::string> fields;
  for (const FieldKey key : frame_fields(model, step)) fields.push_back(name_of(key));
  write_dataset(group, "frame_fields", std::vector<std::string_view>(fields.begin(), fields.end()));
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
  write_attribute(group, "most_plies", std::int64_t{most_plies(model)});
  write_mesh(file, group, model);
  write_column<std::int64_t>(group, "element_sections", model.elements, &Element::section);
  write_sections(create_group(group, "sections"), model.sections);
  write_materials(create_group(group, "materials"), model.materials);
  write_sets(create_group(group, "node_sets"), model.node_sets);
  write_sets(create_group(group, "element_sets"), model.element_sets);
  write_column<double>(write_dofs(group, "initial_velocities", model.initial_velocities), "value",
                       model.initial_velocities, &InitialVelocity::value);

  const Handle steps = create_group(file, "steps");
  for (std::size_t i = 0; i < model.steps.size(); ++i) {
    write_step(create_group(steps, std::to_string(i + 1).c_str()), model, model.steps[i]);
  }
}

std::uint64_t model_bytes_bound(const Model& model) {
  constexpr std::uint64_t headers_and_padding = 32 << 10;  // of a step, or of a history request
  const std::uint64_t ply_names = std::uint64_t{1024} * most_plies(model);
  std::uint64_t numbers = 4 * model.nodes.size() + 8 * model.elements.size() + 7 * model.sections.size() +
                          3 * model.materials.size() + 3 * model.initial_velocities.size();
  std::uint64_t bytes = model.title.size() + bytes_of_names(model.materials) +
                        bytes_of_names(model.node_sets) + bytes_of_names(model.element_sets);
  for (const ShellSection& section : model.sections) numbers += 3 * section.plies.size();
  for (const Set& set : model.node_sets) numbers += 1 + set.members.size();
  for (const Set& set : model.element_sets) numbers += 1 + set.members.size();
  for (const Step& step : model.steps) {
    numbers += 2 * step.supports.size() + 3 * step.loads.size();
    bytes += step.name.size() + headers_and_padding;
    for (const HistoryRequest& request : step.history) {
      numbers += request.nodes.size() + request.elements.size();
      bytes += headers_and_padding + ply_names;
    }
  }
  return bytes + ply_names + 8 * numbers;
}

}  // namespace nacre

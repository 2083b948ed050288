#pragma once

#include <functional>
#include <initializer_list>

#include "core/vector3.hpp"
#include "nacre/model/model.hpp"

namespace nacre::verification {

/// How the cells of a grid are meshed. A rising diagonal joins the nodes (i, j) and (i + 1, j + 1).
enum class Meshing {
  quads,
  triangles,          ///< with rising diagonals
  falling_triangles,  ///< with the other diagonals
  mixed,              ///< a chequerboard of quadrilaterals and pairs of triangles
};

/// A model of one material with one step, meshed as a grid over a map of the unit square.
struct Grid {
  using Surface = std::function<Vector3(double, double)>;

  Grid(int along_a, int along_b, const Surface& surface, Material material, double thickness,
       Meshing meshing = Meshing::quads)
      : columns(along_a), rows(along_b) {
    for (int j = 0; j <= rows; ++j) {
      for (int i = 0; i <= columns; ++i) {
        model.nodes.push_back({node(i, j) + 1, to_point(surface(1.0 * i / columns, 1.0 * j / rows))});
        if (i < columns && j < rows) mesh_cell(i, j, meshing);
      }
    }
    model.materials = {std::move(material)};
    model.sections = {{0, thickness}};
    model.steps = {{.nonlinear_geometry = true, .increment = 1, .period = 1}};
  }

  [[nodiscard]] Index node(int i, int j) const { return j * (columns + 1) + i; }
  [[nodiscard]] Step& step() { return model.steps[0]; }

  void fix(Index at, std::initializer_list<int> dofs = {0, 1, 2, 3, 4, 5}) {
    for (const int dof : dofs) step().supports.push_back({at, dof});
  }
  void fix_column(int i, std::initializer_list<int> dofs = {0, 1, 2, 3, 4, 5}) {
    for (int j = 0; j <= rows; ++j) fix(node(i, j), dofs);
  }
  void fix_row(int j, std::initializer_list<int> dofs = {0, 1, 2, 3, 4, 5}) {
    for (int i = 0; i <= columns; ++i) fix(node(i, j), dofs);
  }
  void load(Index at, int dof, double magnitude) { step().loads.push_back({at, dof, magnitude}); }
  /// Spreads a total evenly along the last column.
  void load_tip(int dof, double total) {
    for (int j = 0; j <= rows; ++j) load(node(columns, j), dof, total / rows / (j % rows == 0 ? 2 : 1));
  }
  void run_for(int increments, double size) {
    step().increment = size;
    step().period = increments * size;
  }

  int columns, rows;
  Model model;

 private:
  void mesh_cell(int i, int j, Meshing meshing) {
    const auto add = [&](ElementType type, const std::array<Index, 4>& nodes) {
      model.elements.push_back({.label = std::ssize(model.elements) + 1, .type = type, .nodes = nodes});
    };
    std::array cell{node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j + 1)};
    if (meshing == Meshing::quads || (meshing == Meshing::mixed && (i + j) % 2 == 0)) {
      add(ElementType::quad4, cell);
      return;
    }
    if (meshing == Meshing::falling_triangles) cell = {cell[1], cell[2], cell[3], cell[0]};
    add(ElementType::tri3, {cell[0], cell[1], cell[2]});
    add(ElementType::tri3, {cell[0], cell[2], cell[3]});
  }
};

[[nodiscard]] inline Material elastic(double youngs_modulus, double poissons_ratio, double density = 1) {
  return {"M", youngs_modulus, poissons_ratio, density};
}

[[nodiscard]] inline Material steel() {
  return elastic(210e9, 0.3, 7850);
}

[[nodiscard]] inline Grid::Surface rectangle(double length, double width) {
  return [=](double a, double b) { return Vector3{length * a, width * b, 0}; };
}

}  // namespace nacre::verification

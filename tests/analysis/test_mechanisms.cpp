#include <doctest/doctest.h>

#include <random>

#include "analysis/mechanisms.hpp"
#include "verification/grid.hpp"

using namespace nacre;
using verification::Grid, verification::rectangle, verification::steel;

namespace {

std::string mechanism_of(const Model& model) {
  std::vector<Point> positions;
  for (const Node& node : model.nodes) positions.push_back(node.position);
  return find_mechanism(model, model.steps[0], positions).value_or("none");
}

Grid loose_strip() {
  return {4, 2, rectangle(1, 0.1), steel(), 0.01};
}

Index add_node(Model& model, const Point& position) {
  model.nodes.push_back({std::ssize(model.nodes) + 1, position});
  return static_cast<Index>(model.nodes.size() - 1);
}

/// Returns its first node.
Index add_square(Model& model, double x) {
  const Index first = add_node(model, {x, 0, 0});
  for (const Point& corner : {Point{x + 1, 0, 0}, {x + 1, 1, 0}, {x, 1, 0}}) add_node(model, corner);
  model.elements.push_back({.nodes = {first, first + 1, first + 2, first + 3}});
  return first;
}

}  // namespace

TEST_CASE("a mechanism is named by its motion and a node") {
  Grid strip = loose_strip();
  CHECK(mechanism_of(strip.model) ==
        "the model is free to move along (1, 0, 0), which moves node 1 most; this is one of 6 free motions");
  strip.fix_column(0, {0, 1, 2});
  CHECK(mechanism_of(strip.model) ==
        "the model is free to rotate about the axis (0, 1, 0) through (0, 0.05, 0), which moves node 5 most");
  strip.fix(strip.node(0, 1), {4});
  CHECK(mechanism_of(strip.model) == "none");
}

TEST_CASE("a hinge is found in any direction, units and place") {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  const auto direction = [&] { return normalised(Vector3{normal(random), normal(random), normal(random)}); };
  for (const double unit : {1e-9, 1.0, 1e9}) {
    for (const double distance : {0.0, 1e3, 1e7}) {
      const Vector3 along = direction();
      const Vector3 across = normalised(cross(along, direction()));
      const Vector3 origin = distance * direction();
      Grid strip(
          4, 5, [&](double a, double b) { return unit * (origin + a * along + 0.1 * b * across); }, steel(),
          0.01 * unit);
      strip.fix_column(0, {0, 1, 2});
      const std::string text = mechanism_of(strip.model);
      CAPTURE(text);
      Vector3 axis{};
      Vector3 point{};
      REQUIRE(
          std::sscanf(text.c_str(),
                      "the model is free to rotate about the axis (%lf, %lf, %lf) through (%lf, %lf, %lf)",
                      &axis.x, &axis.y, &axis.z, &point.x, &point.y, &point.z) == 6);
      CHECK(length(cross(axis, across)) < 2e-4);
      CHECK(length((1 / unit) * point - origin - 0.05 * across) < 2e-4);
      CHECK(text.ends_with("which moves node 5 most"));
      strip.fix(strip.node(1, 0), {0, 1, 2});
      CHECK(mechanism_of(strip.model) == "none");
    }
  }
}

TEST_CASE("fixing the drill of every node does not keep a plate from turning in its plane") {
  Grid strip = loose_strip();
  strip.fix(0);
  CHECK(mechanism_of(strip.model) == "none");
  for (const int row : {0, 1, 2}) strip.fix_row(row, {5});
  CHECK(mechanism_of(strip.model) ==
        "the model is free to rotate about the axis (0, 0, 1) through (0, 0, 0), which moves node 15 most");
}

TEST_CASE("springs hold a part, and dashpots do not") {
  Grid strip = loose_strip();
  strip.fix_column(0, {0, 1, 2});
  Model& model = strip.model;
  const Index anchor = add_node(model, {2, 0, 0});
  CHECK(mechanism_of(model).starts_with("the model is free to rotate"));
  strip.fix(anchor);
  model.springs = {{.kind = Spring::Kind::axial, .nodes = {4, anchor}, .stiffness = 1}};
  CHECK(mechanism_of(model).starts_with("a part of the model is free to rotate"));
  model.nodes[anchor].position[2] = 0.1;
  CHECK(mechanism_of(model) == "none");
  model.springs = {{.nodes = {0}, .dofs = {4}, .stiffness = 1}};
  CHECK(mechanism_of(model) == "none");
  model.springs = {{.nodes = {0}, .dofs = {4}, .damping = 1}};
  CHECK(mechanism_of(model) != "none");
}

TEST_CASE("a node without shells has only the freedoms that something acts on") {
  Grid strip = loose_strip();
  strip.fix_column(0);
  Model& model = strip.model;
  const Index lone = add_node(model, {2, 0, 0});
  model.springs = {{.kind = Spring::Kind::between_dofs, .nodes = {4, lone}, .dofs = {2, 2}, .stiffness = 1}};
  CHECK(mechanism_of(model) == "none");
  model.masses = {{.node = lone, .mass = 1}};
  CHECK(mechanism_of(model) == "node 16 is free to move along (1, 0, 0); this is one of 2 free motions");
  strip.fix(lone, {0, 1, 3, 5});
  CHECK(mechanism_of(model) == "none");
  model.masses[0].rotary_inertia = {1, 1, 1};
  CHECK(mechanism_of(model) == "node 16 is free to rotate about the axis (0, 1, 0) through (2, 0, 0)");
}

TEST_CASE("thousands of parts in a chain of springs move as one") {
  constexpr int parts = 3000;
  Model model{.steps = {{}}};
  for (int part = 0; part < parts; ++part) {
    const Index first = add_square(model, part);
    for (int dof = 0; dof < 6 && part > 0; ++dof) {
      model.springs.push_back({.kind = Spring::Kind::between_dofs,
                               .nodes = {first - 3, first},
                               .dofs = {dof, dof},
                               .stiffness = 1});
    }
  }
  for (const int dof : {0, 1, 2, 3, 5}) model.steps[0].supports.push_back({0, dof});
  CHECK(
      mechanism_of(model) ==
      "a part of the model is free to rotate about the axis (0, 1, 0) through (0, 0.5, 0), which moves node "
      "11998 most, and springs take 2999 other parts along");
  model.steps[0].supports.push_back({0, 4});
  CHECK(mechanism_of(model) == "none");
  model.springs.clear();
  CHECK(mechanism_of(model).ends_with("this is one of 17994 free motions"));
}

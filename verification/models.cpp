#include "verification/models.hpp"

#include <fmt/core.h>

#include "nacre/deck/deck.hpp"
#include "verification/shell.hpp"

namespace nacre::verification {

Model distorted_patch(double thickness, int split) {
  Model model = Grid(1, 1, rectangle(0.24, 0.12), elastic(1e6, 0.25), thickness).model;
  model.nodes.insert(
      model.nodes.end(),
      {{5, {0.04, 0.02, 0}}, {6, {0.18, 0.03, 0}}, {7, {0.08, 0.08, 0}}, {8, {0.16, 0.08, 0}}});
  model.elements.clear();
  for (const auto& nodes : std::to_array<std::array<Index, 4>>(
           {{0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}, {4, 5, 7, 6}})) {
    const ElementType type = split-- > 0 ? ElementType::tri3 : ElementType::quad4;
    model.elements.push_back({std::ssize(model.elements) + 1, type, nodes});
    if (type == ElementType::tri3)
      model.elements.push_back({std::ssize(model.elements) + 1, type, {nodes[0], nodes[2], nodes[3]}});
  }
  model.steps[0].nonlinear_geometry = false;
  return model;
}

Grid curved_patch() {
  const auto surface = [](double a, double b) {
    const double p = (b - 0.5) / 2;
    return Vector3{a, 2 * std::sin(p), 2 * std::cos(p) - 2};
  };
  Grid patch(2, 2, surface, elastic(1000, 0.3), 0.25);
  patch.model.fold_angle_degrees = 20;
  patch.fix_column(0);
  patch.load(patch.node(2, 0), 2, 0.6);
  patch.load(patch.node(2, 2), 1, 0.6);
  patch.load(patch.node(2, 2), 2, 0.2);
  return patch;
}

Model clamped_plate(const ScratchFolder& folder) {
  constexpr int n = 26;
  const auto label = [](int i, int j) { return j * (n + 1) + i + 1; };
  std::string nodes, elements, edge, inner;
  for (int j = 0; j <= n; ++j) {
    for (int i = 0; i <= n; ++i) {
      nodes += fmt::format("{}, {}, {}, 0\n", label(i, j), 1.0 * i / n, 1.0 * j / n);
      if (i % n == 0 || j % n == 0) {
        edge += fmt::format("{}, 1, 6\n", label(i, j));
      } else {
        inner += fmt::format("{}, 3, {}\n", label(i, j), 40000.0 / 676);
      }
      if (i == n || j == n) continue;
      elements += fmt::format("{0}, {0}, {1}, {2}, {3}\n", label(i, j), label(i + 1, j), label(i + 1, j + 1),
                              label(i, j + 1));
    }
  }
  write_file(folder / "plate.inp", fmt::format(R"(*HEADING
C08c: clamped steel plate
*NODE
{}*ELEMENT, TYPE=S4, ELSET=PLATE
{}*NSET, NSET=CENTRE
{}
*MATERIAL, NAME=STEEL
*ELASTIC
210e9, 0.3
*DENSITY
7850
*SHELL SECTION, ELSET=PLATE, MATERIAL=STEEL
0.005
*BOUNDARY
{}*STEP, NLGEOM, INC=100
*DYNAMIC, DIRECT, ALPHA=-0.05
0.0002, 0.02
*CLOAD
{}*END STEP
)",
                                               nodes, elements, label(n / 2, n / 2), edge, inner));
  return Deck(folder / "plate.inp").model();
}

Grid cantilever(double thickness) {
  Grid strip(8, 2, rectangle(1, 0.25), steel(), thickness);
  strip.fix_column(0);
  return strip;
}

Grid rolling_strip() {
  Grid strip = cantilever(0.01);
  strip.step().supports.clear();
  strip.run_for(40, 1e-3);
  for (Index node = 0; node < std::ssize(strip.model.nodes); ++node) {
    strip.model.initial_velocities.push_back({node, 3, 100});
    strip.model.initial_velocities.push_back({node, 2, 100 * (strip.model.nodes[node].position[1] - 0.125)});
  }
  return strip;
}

Transient integrate(const Subject& subject, const Model& model, double duration, int steps) {
  Shell shell(model);
  const Vector velocity = shell.initial_velocity();
  return integrate(subject, shell.system, {.duration = duration, .steps = steps, .velocity = velocity});
}

}  // namespace nacre::verification

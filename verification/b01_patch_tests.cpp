// B01: the patch tests of MacNeal and Harder, Finite Elements in Analysis and Design 1 (1985) 3-20.

#include "verification/benchmark.hpp"
#include "verification/models.hpp"

namespace nacre::verification {
namespace {

using PatchField = std::array<double, 6> (*)(double x, double y);

/// Prescribes the field at the four corners. `top` is S11, S22 and S12 there, and `bottom_sign` gives those
/// below.
void judge_driven_patch(Model model, PatchField field, const Point& top, double bottom_sign,
                        Evidence& evidence) {
  constexpr double round_off = 1e-9;
  const auto exact_at = [&](Index node) {
    return field(model.nodes[node].position[0], model.nodes[node].position[1]);
  };
  for (Index corner = 0; corner < 4; ++corner) {
    for (int dof = 0; dof < 6; ++dof) model.steps[0].supports.push_back({corner, dof, exact_at(corner)[dof]});
  }
  const FinalFields found(linear_static(model));
  Deviation displacement;
  for (Index node = 0; node < std::ssize(model.nodes); ++node) {
    for (int k = 0; k < 3; ++k)
      displacement.add(found.at(Location::nodes, Field::displacement)[node][k], exact_at(node)[k]);
  }
  evidence.at_most("target", "displacements", displacement.value(), round_off);
  Deviation stress;
  for (std::size_t element = 0; element < model.elements.size(); ++element) {
    const std::span<const double> stresses = found.at(Location::elements, Field::stress)[element];
    for (int k = 0; k < 3; ++k) {
      stress.add(stresses[k], bottom_sign * top[k]);
      stress.add(stresses[4 + k], top[k]);
    }
  }
  evidence.at_most("target", "stresses", stress.value(), round_off);
}

}  // namespace

void benchmark_patches(const Subject& /*subject*/, Evidence& evidence) {
  const PatchField stretch = [](double x, double y) {
    return std::array<double, 6>{1e-3 * (x + y / 2), 1e-3 * (y + x / 2)};
  };
  const PatchField bend = [](double x, double y) {
    return std::array<double, 6>{0, 0, 1e-3 * (x * x + x * y + y * y) / 2, 1e-3 * (y + x / 2),
                                 -1e-3 * (x + y / 2)};
  };
  for (const auto& [shapes, split] : {std::pair{"quadrilaterals", 0}, {"triangles", 5}}) {
    const Model patch = distorted_patch(0.001, split);
    evidence.examine(std::string("membrane, ") + shapes, [&] {
      judge_driven_patch(patch, stretch, {4000.0 / 3, 4000.0 / 3, 400}, 1, evidence);
    });
    evidence.examine(std::string("bending, ") + shapes, [&] {
      judge_driven_patch(patch, bend, {-2.0 / 3, -2.0 / 3, -0.2}, -1, evidence);
    });
  }
}

}  // namespace nacre::verification

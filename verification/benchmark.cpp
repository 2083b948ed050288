#include "verification/benchmark.hpp"

#include <fmt/core.h>

#include <numeric>

namespace nacre::verification {

Model linear_static(Model model) {
  model.steps[0].procedure = Procedure::statics;
  model.steps[0].nonlinear_geometry = false;
  return model;
}

Model nonlinear_static(Model model, int parts) {
  Step& step = model.steps[0];
  step.procedure = Procedure::statics;
  step.nonlinear_geometry = true;
  step.automatic = AutomaticIncrements{};
  step.increment = step.period / parts;
  step.frame_time_interval = step.increment;
  for (PointLoad& load : step.loads) load.variation.ramp_from = 0;
  return model;
}

void load_surface(Model& model, DistributedLoad load) {
  load.elements.resize(model.elements.size());
  std::iota(load.elements.begin(), load.elements.end(), 0);
  model.steps[0].distributed_loads.push_back(std::move(load));
}

Recording record_displacements(Model model) {
  model.steps[0].frame_variables = {"U"};
  return Recording(model, {});
}

std::vector<Point> final_displacements(const Model& model) {
  const Recording run = record_displacements(model);
  return {run[Field::displacement].end() - std::ssize(model.nodes), run[Field::displacement].end()};
}

FinalFields::FinalFields(const Model& model) {
  const RunSummary summary = Simulation(model).run(*this);
  if (summary.failure) throw Error(*summary.failure);
}

void FinalFields::on_frame(const Frame& frame) {
  for (std::size_t location = 0; location < fields_.size(); ++location) {
    for (std::size_t field = 0; field < fields_[location].size(); ++field) {
      const FieldView view = frame.at(static_cast<Location>(location), static_cast<Field>(field));
      fields_[location][field] = {{view.values.begin(), view.values.end()}, view.components};
    }
  }
}

FieldView FinalFields::at(Location location, Field field) const {
  const Copy& copy = fields_[static_cast<std::size_t>(location)][static_cast<std::size_t>(field)];
  if (copy.values.empty()) throw Error("the last frame lacks a field");
  return {copy.values, copy.components};
}

void compare(Evidence& evidence, std::string_view name, double found, double published, double share) {
  evidence.at_most("target", name, mismatch(found, published), share);
  evidence.note(fmt::format("found {:.5g}, published {:.5g}", found, published));
}

Grid pinched_hemisphere(int n, double thickness, double force, Meshing meshing,
                        const Distortion& distortion) {
  const auto sphere = [&](double a, double b) {
    const auto [s, t] = distortion(a, b);
    const double radius = 10 * std::cos(72 * degree * t);
    return Vector3{radius * std::cos(90 * degree * s), radius * std::sin(90 * degree * s),
                   10 * std::sin(72 * degree * t)};
  };
  Grid shell(n, n, sphere, elastic(6.825e7, 0.3), thickness, meshing);
  shell.fix_column(0, {1, 3, 5});
  shell.fix_column(n, {0, 4, 5});
  shell.fix(shell.node(n / 2, 0), {2});
  shell.load(shell.node(0, 0), 0, force / 2);
  shell.load(shell.node(n, 0), 1, -force / 2);
  return shell;
}

}  // namespace nacre::verification

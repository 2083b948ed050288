#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/checks.hpp"
#include "model/dof_masks.hpp"
#include "model/variables.hpp"

// The index of a `Part::load` counts through the steps, and in each through its point loads and then its
// distributed loads.

namespace nacre::checks {
namespace {

void check_variation(const Model& model, const Subject& subject, std::string_view what, double magnitude,
                     const Variation& variation) {
  subject.refuse(finite_fault(what, magnitude));
  subject.refuse(finite_fault(what, variation.ramp_from.value_or(0)));
  if (!variation.amplitude) return;
  subject.need(model.amplitudes, *variation.amplitude, what, "amplitude");
  if (variation.ramp_from) subject.fail(fmt::format("{} has both an amplitude and a ramp", what));
}

bool agree(const Support& a, const Support& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == Support::Kind::current) return true;
  return a.value == b.value && a.variation.ramp_from == b.variation.ramp_from &&
         a.variation.amplitude == b.variation.amplitude;
}

/// Returns the DOFs that the step supports.
DofMasks check_supports(const Model& model, const Step& step, const Subject& subject) {
  DofMasks held(model.nodes.size());
  std::vector<const Support*> first(step.supports.empty() ? 0 : 6 * model.nodes.size());
  for (const Support& support : step.supports) {
    subject.need_dof(model, support.node, support.dof, "a support");
    check_variation(model, subject, "a support's value", support.value, support.variation);
    if (support.kind == Support::Kind::acceleration && step.procedure == Procedure::statics) {
      subject.fail("a static step cannot prescribe an acceleration");
    }
    held[support.node] |= 1U << support.dof;
    const Support*& other = first[6 * static_cast<std::size_t>(support.node) + support.dof];
    if (other == nullptr) other = &support;
    if (agree(*other, support)) continue;
    subject.fail(fmt::format("node {} has two different supports in DOF {}\nKeep one of them.",
                             model.nodes[support.node].label, support.dof + 1));
  }
  return held;
}

[[noreturn]] void fail_unresisted(const Model& model, const Subject& subject, std::string_view what,
                                  Index node, int dof) {
  const Label label = model.nodes[node].label;
  if (resisted_dofs(model, true)[node] == 0) {
    subject.fail(fmt::format("{} acts on node {}, which no element uses\nApply it to a node of the mesh.",
                             what, label));
  }
  subject.fail(fmt::format(
      "{} acts on DOF {} of node {}, where nothing resists it\nAdd a spring or a support in that DOF.", what,
      dof + 1, label));
}

void need_density(const Model& model, const ShellSection& section, std::string_view user) {
  const auto need = [&](Index m) {
    if (model.materials[m].density) return;
    throw ModelError(
        Part::material, m,
        fmt::format("material \"{}\" has no density, which {} needs\nAdd *DENSITY to the material.",
                    model.materials[m].name, user));
  };
  if (section.added_mass > 0) return;
  if (section.plies.empty()) need(section.material);
  for (const Ply& ply : section.plies) need(ply.material);
}

void check_distributed(const Model& model, const DistributedLoad& load, const Subject& subject) {
  using enum DistributedLoad::Type;
  const auto is_among = [&](std::initializer_list<DistributedLoad::Type> types) {
    return std::ranges::count(types, load.type) > 0;
  };
  const std::string_view what = "a distributed load";
  check_variation(model, subject, what, load.magnitude, load.variation);
  if (is_among({traction, shear_traction, gravity, body_force, centrifugal, edge_traction})) {
    subject.refuse(direction_fault("the load's direction", load.direction));
  }
  for (const double value :
       {load.origin[0], load.origin[1], load.origin[2], load.zero_level, load.full_level}) {
    subject.refuse(finite_fault("a coordinate of the load", value));
  }
  if (load.type == hydrostatic_pressure && !(load.zero_level > load.full_level)) {
    subject.fail(fmt::format("the pressure is zero at Z = {}, which must lie above Z = {}, where it is given",
                             load.zero_level, load.full_level));
  }
  const bool needs_mass = is_among({gravity, centrifugal});
  const bool on_edge = is_among({edge_traction, edge_normal, edge_shear, edge_transverse, edge_moment});
  for (const Index e : load.elements) {
    subject.need(model.elements, e, what, "element");
    const Element& element = model.elements[e];
    if (needs_mass) need_density(model, model.sections[element.section], "gravity or a centrifugal load");
    if (!on_edge || (load.edge >= 0 && load.edge < std::ssize(element.corners()))) continue;
    subject.fail(fmt::format("element {} has no edge {}", element.label, std::int64_t{load.edge} + 1));
  }
  for (const Index mass : load.masses) subject.need(model.masses, mass, what, "mass");
  if (!needs_mass && !load.masses.empty()) {
    subject.fail("only gravity and centrifugal loads act on point masses");
  }
}

void check_variables(const std::vector<std::string>& variables, const Subject& subject) {
  for (const std::string& name : variables) {
    if (!fields_of_variable(name)) subject.fail(fmt::format("there is no output variable \"{}\"", name));
  }
}

void check_output(const Model& model, const Step& step, const Subject& subject) {
  check_variables(step.frame_variables, subject);
  if (step.frame_interval < 1) {
    subject.fail(fmt::format("the frame interval is {}, and must be at least 1", step.frame_interval));
  }
  if (step.frame_time_interval) {
    subject.refuse(positive_fault("the time between frames", *step.frame_time_interval));
    if (step.automatic && step.period / *step.frame_time_interval > max_increments) {
      subject.fail(fmt::format("the frames are past the limit of {} increments", max_increments));
    }
  }
  for (const HistoryRequest& request : step.history) {
    check_variables(request.variables, subject);
    if (request.interval < 1) {
      subject.fail(fmt::format("the history interval is {}, and must be at least 1", request.interval));
    }
    for (const Index node : request.nodes) subject.need(model.nodes, node, "a history request", "node");
    for (const Index e : request.elements) subject.need(model.elements, e, "a history request", "element");
  }
}

void check_procedure(const Model& model, Index index) {
  const Subject subject{Part::step, index};
  const Step& step = model.steps[index];
  if (step.procedure == Procedure::frequency) {
    subject.refuse(modes_fault(step.modes));
    if (!step.loads.empty() || !step.distributed_loads.empty()) {
      subject.fail("a frequency step takes no loads\nApply a preload in a step before it.");
    }
  } else {
    subject.refuse(time_fault(step));
    subject.refuse(alpha_fault(step.alpha));
  }
  if (index > 0 && model.steps[index - 1].nonlinear_geometry && !step.nonlinear_geometry) {
    subject.fail("nonlinear geometry cannot be turned off again\nKeep it on in every later step.");
  }
  check_output(model, step, subject);
}

void check_densities(const Model& model) {
  const auto step =
      std::ranges::find_if(model.steps, [](const Step& s) { return s.procedure != Procedure::statics; });
  if (step == model.steps.end()) return;
  const auto* user = step->procedure == Procedure::dynamic ? "a dynamic step" : "a frequency step";
  for (const Element& element : model.elements) need_density(model, model.sections[element.section], user);
}

void check_initial_velocities(const Model& model, const DofMasks& movable) {
  const DofMasks fixed = initially_fixed_dofs(model);
  DofMasks given(model.nodes.size());
  const std::string_view what = "an initial velocity";
  for (const auto& [node, dof, value] : model.initial_velocities) {
    Subject{Part::model, 0}.need_dof(model, node, dof, what);
    const Subject subject{Part::node, node};
    const Label label = model.nodes[node].label;
    if (!std::isfinite(value)) subject.fail(fmt::format("{} at node {} is not finite", what, label));
    if (value != 0 && !has_dof(movable, node, dof)) fail_unresisted(model, subject, what, node, dof);
    if (value != 0 && has_dof(fixed, node, dof)) {
      subject.fail(fmt::format(
          "node {} has an initial velocity in DOF {}, which is fixed\nRemove the velocity or the support.",
          label, dof + 1));
    }
    if (has_dof(given, node, dof)) {
      subject.fail(fmt::format("node {} has two initial velocities in DOF {}", label, dof + 1));
    }
    given[node] |= 1U << dof;
  }
}

}  // namespace

void check_history(const Model& model) {
  const DofMasks stiff = resisted_dofs(model, false), movable = resisted_dofs(model, true);
  Index number = 0;
  for (Index s = 0; s < count(model.steps); ++s) {
    const Step& step = model.steps[s];
    check_procedure(model, s);
    const DofMasks held = check_supports(model, step, {Part::step, s});
    const DofMasks& resisted = step.procedure == Procedure::dynamic ? movable : stiff;
    for (const PointLoad& load : step.loads) {
      const Subject subject{Part::load, number++};
      subject.need_dof(model, load.node, load.dof, "a load");
      check_variation(model, subject, "a load", load.magnitude, load.variation);
      const bool acts = load.magnitude != 0 || load.variation.ramp_from.value_or(0) != 0;
      const bool is_taken = has_dof(resisted, load.node, load.dof) ||
                            (has_dof(held, load.node, load.dof) && movable[load.node] != 0);
      if (acts && !is_taken) fail_unresisted(model, subject, "a load", load.node, load.dof);
    }
    for (const DistributedLoad& load : step.distributed_loads) {
      check_distributed(model, load, {Part::load, number++});
    }
  }
  check_densities(model);
  check_initial_velocities(model, movable);
}

}  // namespace nacre::checks

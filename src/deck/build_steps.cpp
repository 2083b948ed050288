#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "deck/carry_over.hpp"

namespace nacre::deck {
namespace {

/// What one step hands to the next.
struct Carried {
  ActingSupports supports;
  ActingLoads point_loads, distributed_loads;
  ActingOutput output;
  double total_time = 0;
};

void add_point_loads(const ActingLoads& acting, Step& step, Builder& builder) {
  for (const auto& [line, magnitude, variation, reached] : acting.loads()) {
    for (const Index node : builder.select_nodes(line->target, "*CLOAD")) {
      step.loads.push_back({node, line->kind, magnitude, variation, line->shape.follower});
      builder.places.loads.push_back(line->target.place);
    }
  }
}

void add_targets(const LoadLine& line, DistributedLoad& load, Builder& builder) {
  const bool acts_on_masses =
      load.type == DistributedLoad::Type::gravity || load.type == DistributedLoad::Type::centrifugal;
  std::vector<Index> everything(line.target.is_blank() ? builder.draft.elements.size() : 0);
  std::iota(everything.begin(), everything.end(), 0);
  builder.elements.spend(std::ssize(everything), line.target.place);
  const std::span<const Index> members =
      line.target.is_blank() ? everything : builder.select_elements(line.target, "*DLOAD");
  const std::size_t before = load.elements.size() + load.masses.size();
  for (const Index e : members) {
    if (builder.property_of(e) == Property::section) load.elements.push_back(builder.slot_of(e));
    if (builder.property_of(e) == Property::mass && acts_on_masses) load.masses.push_back(builder.slot_of(e));
  }
  if (members.empty() || load.elements.size() + load.masses.size() > before) return;
  builder.sources.fail(line.target.place,
                       "this load acts on none of these elements\nApply it to shells, or use *CLOAD.");
}

/// Some programs write a line for each element. A run of lines that differ only in that becomes one load.
void add_distributed_loads(const ActingLoads& acting, Step& step, Builder& builder) {
  const ActingLoads::Load* last = nullptr;
  for (const ActingLoads::Load& load : acting.loads()) {
    const LoadShape& shape = load.line->shape;
    const bool continues = last != nullptr && last->line->shape == shape &&
                           last->magnitude == load.magnitude &&
                           last->variation.amplitude == load.variation.amplitude &&
                           last->variation.ramp_from == load.variation.ramp_from;
    if (!continues) {
      step.distributed_loads.push_back({.type = shape.type,
                                        .magnitude = load.magnitude,
                                        .variation = load.variation,
                                        .direction = shape.direction,
                                        .origin = shape.origin,
                                        .edge = shape.edge,
                                        .zero_level = shape.zero_level,
                                        .full_level = shape.full_level,
                                        .follower = shape.follower,
                                        .constant_resultant = shape.constant_resultant});
      builder.places.loads.push_back(load.line->target.place);
    }
    add_targets(*load.line, step.distributed_loads.back(), builder);
    last = &load;
  }
}

bool uses_amplitude(const Step& step) {
  const auto varies = [](const auto& item) { return item.variation.amplitude.has_value(); };
  return std::ranges::any_of(step.supports, varies) || std::ranges::any_of(step.loads, varies) ||
         std::ranges::any_of(step.distributed_loads, varies);
}

void limit_increments(const StepCards& cards, Step& step, const Sources& sources) {
  if (step.automatic) {
    step.automatic->most = cards.most_increments;
  } else if (step.increment_count() > cards.most_increments.value_or(100)) {
    sources.fail(cards.place, fmt::format("the step needs {0} increments, and INC allows {1}\n"
                                          "Write INC={0} or more on this line. Without INC the limit is 100.",
                                          step.increment_count(), cards.most_increments.value_or(100)));
  }
}

/// The answer of a linear static step is linear in time, unless an amplitude bends it.
void take_one_increment_if_enough(Step& step) {
  if (step.procedure != Procedure::statics || step.nonlinear_geometry || !step.automatic) return;
  if (step.automatic->largest < step.period || step.frame_time_interval || uses_amplitude(step)) return;
  step.automatic.reset();
  step.increment = step.period;
}

void check_complete(const StepCards& cards, const Sources& sources) {
  if (!cards.ended)
    sources.fail(cards.place, "this step has no *END STEP\nAdd it, or check that the file is complete.");
  if (!cards.procedure)
    sources.fail(cards.place, "this step has no procedure\nAdd *DYNAMIC, *STATIC or *FREQUENCY.");
}

/// A static perturbation of the unloaded structure is a linear step whose loads do not stay.
void check_perturbations(const std::vector<StepCards>& steps, const Sources& sources) {
  const bool has_base_state = std::ranges::any_of(steps, [](const StepCards& cards) {
    return !cards.is_perturbation || cards.nonlinear_geometry == true;
  });
  for (const StepCards& cards : steps) {
    if (!cards.is_perturbation || cards.step.procedure == Procedure::frequency) continue;
    if (cards.step.procedure == Procedure::statics && !has_base_state) continue;
    sources.fail(cards.place,
                 "PERTURBATION is supported for *FREQUENCY, and for *STATIC in a deck with no general step "
                 "and no NLGEOM\n"
                 "Remove it, and give the total loads.");
  }
}

bool is_nonlinear(const StepCards& cards, Builder& builder) {
  const bool was_on = !builder.model.steps.empty() && builder.model.steps.back().nonlinear_geometry;
  if (was_on && cards.nonlinear_geometry == false && !cards.is_perturbation) {
    builder.sources.notify(Severity::warning, cards.place,
                           "NLGEOM=NO has no effect: once on, NLGEOM stays on");
  }
  return was_on || cards.nonlinear_geometry == true;
}

void hold_for_modes(const StepCards& cards, Step& step, Sources& sources) {
  for (Support& support : step.supports)
    support = {.node = support.node, .dof = support.dof, .kind = Support::Kind::current};
  for (const Lines<LoadLine>* loads : {&cards.point_loads, &cards.distributed_loads}) {
    if (loads->lines.empty()) continue;
    sources.notify(Severity::warning, loads->lines.front().target.place,
                   "a load in a *FREQUENCY step has no effect. Apply a preload in an NLGEOM step before it");
  }
}

/// The solver enters a load case from where the last one ended, so its supports must not refer to that. They
/// refer to the base state, which is the undeformed one.
void hold_from_base_state(const StepCards& cards, Step& step, const Sources& sources) {
  for (Support& support : step.supports) {
    if (support.kind == Support::Kind::displacement) continue;
    if (support.kind == Support::Kind::velocity && support.value != 0) {
      sources.fail(cards.place,
                   "a velocity cannot drive a PERTURBATION load case\nGive the displacement instead.");
    }
    support = {.node = support.node, .dof = support.dof};
  }
}

Step next_step(const StepCards& cards, Carried& carried, Builder& builder, Amplitudes& amplitudes) {
  Step step = cards.step;
  step.nonlinear_geometry = is_nonlinear(cards, builder);
  const bool ramps = cards.ramps.value_or(false);
  carried.supports.enter(cards.supports, step.procedure, ramps, builder, amplitudes);
  step.supports = carried.supports.supports();
  builder.nodes.spend(std::ssize(step.supports) / 6, cards.place);
  if (step.procedure == Procedure::frequency) {
    hold_for_modes(cards, step, builder.sources);
    carried.output.apply(step, builder);
    return step;
  }

  if (cards.is_perturbation) hold_from_base_state(cards, step, builder.sources);
  step.releases_gradually = ramps && !cards.is_perturbation;
  carried.point_loads.enter(cards.point_loads, ramps, "*CLOAD", amplitudes);
  carried.distributed_loads.enter(cards.distributed_loads, ramps, "*DLOAD", amplitudes);
  builder.nodes.spend(std::ssize(carried.point_loads.loads()) + std::ssize(carried.distributed_loads.loads()),
                      cards.place);
  add_point_loads(carried.point_loads, step, builder);
  add_distributed_loads(carried.distributed_loads, step, builder);
  limit_increments(cards, step, builder.sources);
  carried.output.apply(step, builder);
  take_one_increment_if_enough(step);

  const double length = step.automatic ? step.period : step.time_after(step.increment_count());
  const StepEnd end{.step_time = length, .total_time = carried.total_time += length};
  carried.supports.leave(end, step.procedure, amplitudes);
  carried.point_loads.leave(end, amplitudes);
  carried.distributed_loads.leave(end, amplitudes);
  return step;
}

}  // namespace

void build_steps(Builder& builder) {
  const Draft& draft = builder.draft;
  for (const StepCards& cards : draft.steps) check_complete(cards, builder.sources);
  check_perturbations(draft.steps, builder.sources);
  Amplitudes amplitudes(builder);
  Carried carried;
  carried.supports.enter(draft.supports, Procedure::dynamic, false, builder, amplitudes);
  for (std::size_t s = 0; s < draft.steps.size(); ++s) {
    const StepCards& cards = draft.steps[s];
    std::optional<Carried> aside;  // nothing that a perturbation changes stays
    Carried& acting = cards.is_perturbation ? aside.emplace(carried) : carried;
    const auto outputs = std::ranges::equal_range(draft.outputs, s, {}, &OutputCard::step);
    acting.output.enter({outputs.begin(), outputs.end()});
    builder.model.steps.push_back(next_step(cards, acting, builder, amplitudes));
    builder.places.steps.push_back(*cards.procedure);
  }
}

}  // namespace nacre::deck

#include "deck/carry_over.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <tuple>

#include "deck/text.hpp"

namespace nacre::deck {
namespace {

using LoadKey = std::tuple<std::string, Label, int>;

LoadKey key_of(const LoadLine& line) {
  return {folded(line.target.set), line.target.first, line.kind};
}

bool is_rate(const Support& support) {
  return support.kind == Support::Kind::velocity || support.kind == Support::Kind::acceleration;
}

/// Two lines of one step may both hold a DOF at zero, each in its own way.
bool are_compatible(const Support& a, const Support& b) {
  if (a.value == 0 && b.value == 0) return true;
  return a.kind == b.kind && a.value == b.value && a.variation.amplitude == b.variation.amplitude;
}

}  // namespace

void ActingLoads::enter(const Lines<LoadLine>& given, bool ramps, std::string_view keyword,
                        Amplitudes& amplitudes) {
  std::vector<Load> fresh;
  std::map<LoadKey, std::optional<std::size_t>>
      successors;  // the line, if any, that ramps on from the old value
  for (const LoadLine& line : given.lines) {
    const auto [magnitude, amplitude] = amplitudes.resolve(line.magnitude, line.amplitude, keyword);
    Load& load = fresh.emplace_back(Load{&line, line.shape.sign * magnitude, {.amplitude = amplitude}});
    if (ramps && !amplitude) load.variation.ramp_from = 0;
    if (loads_.empty()) continue;
    std::optional<std::size_t>& successor = successors[key_of(line)];
    if (!successor && load.variation.ramp_from) successor = fresh.size() - 1;
  }

  std::vector<Load> kept;
  for (const Load& old : loads_) {
    const auto found = successors.find(key_of(*old.line));
    const bool is_replaced = found != successors.end();
    if (!is_replaced && !given.renews) {
      kept.push_back(old);
    } else if (is_replaced && found->second && fresh[*found->second].line->shape == old.line->shape) {
      *fresh[*found->second].variation.ramp_from += old.reached;
    } else if (ramps && old.reached != 0 && (!is_replaced || found->second)) {
      kept.push_back({.line = old.line, .variation = {.ramp_from = old.reached}});
    }
  }
  for (Load& load : fresh) {
    if (load.variation.ramp_from == load.magnitude) load.variation = {};
  }
  kept.insert(kept.end(), fresh.begin(), fresh.end());
  loads_ = std::move(kept);
}

void ActingLoads::leave(const StepEnd& end, Amplitudes& amplitudes) {
  for (Load& load : loads_) {
    load.reached = amplitudes.value_at(end, load.magnitude, load.variation);
    if (amplitudes.goes_on(load.variation)) continue;
    load.magnitude = load.reached;
    load.variation = {};
  }
  std::erase_if(loads_, [](const Load& load) { return load.magnitude == 0; });
}

std::vector<ActingSupports::Held> ActingSupports::expanded(const std::vector<SupportLine>& lines,
                                                           Builder& builder, Amplitudes& amplitudes) {
  std::vector<Held> all;
  for (const SupportLine& line : lines) {
    const auto [value, amplitude] = amplitudes.resolve(line.value, line.amplitude, "*BOUNDARY");
    for (const Index node : builder.select_nodes(line.nodes, "*BOUNDARY")) {
      for (int dof = 0; dof < 6; ++dof) {
        if ((line.dofs >> dof & 1U) == 0) continue;
        all.push_back({{node, dof, value, line.kind, {.amplitude = amplitude}}, line.nodes.place});
      }
    }
  }
  return all;
}

void ActingSupports::enter(const Lines<SupportLine>& given, Procedure procedure, bool ramps, Builder& builder,
                           Amplitudes& amplitudes) {
  const auto slot = [](const Held& held) { return std::pair(held.support.node, held.support.dof); };
  std::vector<Held> all = expanded(given.lines, builder, amplitudes);
  std::ranges::stable_sort(all, {}, slot);
  std::vector<Held> fresh;
  for (Held& held : all) {
    Support& support = held.support;
    if (!fresh.empty() && slot(fresh.back()) == slot(held)) {
      if (are_compatible(fresh.back().support, support)) continue;
      builder.sources.fail(held.place, fmt::format("node {} has two different supports in DOF {}\nKeep one "
                                                   "of them in this step. The other is at {}.",
                                                   builder.nodes.label(support.node), support.dof + 1,
                                                   builder.sources.where(fresh.back().place)));
    }
    // A displacement always ramps, and in statics a velocity never does.
    if (ramps && procedure == Procedure::dynamic && is_rate(support) && !support.variation.amplitude) {
      const auto old = std::ranges::lower_bound(held_, slot(held), {}, slot);
      const bool continues =
          old != held_.end() && slot(*old) == slot(held) && old->support.kind == support.kind;
      if (const double from = continues ? old->reached : 0; from != support.value)
        support.variation.ramp_from = from;
    }
    fresh.push_back(held);
  }
  if (given.renews) held_.clear();
  all.clear();
  std::ranges::set_union(fresh, held_, std::back_inserter(all), {}, slot, slot);
  held_ = std::move(all);

  if (procedure != Procedure::statics) return;
  for (auto& [support, place, reached] : held_) {
    if (support.kind != Support::Kind::acceleration) continue;
    if (support.value != 0) {
      builder.sources.fail(
          place,
          "this acceleration would act in a static step\nReplace it there, for example by *BOUNDARY, FIXED.");
    }
    support = {.node = support.node, .dof = support.dof, .kind = Support::Kind::current};
  }
}

void ActingSupports::leave(const StepEnd& end, Procedure procedure, Amplitudes& amplitudes) {
  for (auto& [support, place, reached] : held_) {
    const bool rounded = procedure == Procedure::dynamic && support.kind == Support::Kind::velocity;
    if (is_rate(support)) reached = amplitudes.value_at(end, support.value, support.variation, rounded);
    if (amplitudes.goes_on(support.variation)) continue;
    if (is_rate(support)) {
      support.value = reached;
    } else if (support.variation.amplitude && support.value != 0) {
      support.kind = Support::Kind::current;
      support.value = 0;
    }
    support.variation = {};
  }
}

std::vector<Support> ActingSupports::supports() const {
  std::vector<Support> supports;
  supports.reserve(held_.size());
  for (const Held& held : held_) supports.push_back(held.support);
  return supports;
}

}  // namespace nacre::deck

#include "deck/sample.hpp"

#include <fmt/core.h>

namespace nacre {

// The structured bindings stop compiling when a struct gains a member, so that none is left out.
std::string dump(const Model& model) {
  std::string text = model.title + '\n';
  for (const auto& [label, x] : model.nodes)
    text += fmt::format("node {} {} {} {}\n", label, x[0], x[1], x[2]);
  for (const auto& [label, type, n, section] : model.elements) {
    text += fmt::format("element {} {} {} {} {} {} {}\n", label, static_cast<int>(type), n[0], n[1], n[2],
                        n[3], section);
  }
  for (const auto& [name, modulus, ratio, density] : model.materials) {
    text += fmt::format("material {} {} {} {}\n", name, modulus, ratio, density.value_or(0));
  }
  for (const auto& [material, thickness] : model.sections)
    text += fmt::format("section {} {}\n", material, thickness);
  for (const auto* sets : {&model.node_sets, &model.element_sets}) {
    for (const auto& [name, members] : *sets) {
      text += name;
      for (const Index member : members) text += fmt::format(" {}", member);
      text += '\n';
    }
  }
  for (const auto& [name, nonlinear, increment, period, alpha, interval, supports, loads] : model.steps) {
    text += fmt::format("step {} {} {} {} {} {}\n", name, nonlinear, increment, period, alpha, interval);
    for (const auto& [node, dof] : supports) text += fmt::format("support {} {}\n", node, dof);
    for (const auto& [node, dof, magnitude] : loads)
      text += fmt::format("load {} {} {}\n", node, dof, magnitude);
  }
  return text;
}

}  // namespace nacre

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/deck_input.hpp"
#include "cli/tables.hpp"
#include "nacre/analysis/simulation.hpp"

namespace nacre::cli {
namespace {

void print_point(std::string_view name, const Point& point, std::string_view remark = "") {
  print_item(name, "{:.9g}, {:.9g}, {:.9g}{}", point[0], point[1], point[2], remark);
}

void print_model(const Model& model, const Survey& survey) {
  if (!model.title.empty()) print_item("Title", "{}", one_line(model.title));
  print_item("Nodes", "{} ({} on folds)", model.nodes.size(), survey.fold_nodes);
  const auto triangles = std::ranges::count(model.elements, ElementType::tri3, &Element::type);
  print_item("Elements", "{}{}", model.elements.size(),
             triangles > 0 ? fmt::format(" ({})", count_of(triangles, "triangle")) : "");
  if (!model.masses.empty()) print_item("Point masses", "{}", model.masses.size());
  if (!model.springs.empty()) print_item("Springs, dashpots", "{}", model.springs.size());
  print_item("Node sets", "{}", list_of(model.node_sets));
  print_item("Element sets", "{}", list_of(model.element_sets));
  print_item("Free DOFs", "{} ({} positive and {} null dimensions)", survey.free_dofs,
             survey.free_dofs - survey.null_dimension, survey.null_dimension);
  print_item("Longest edge", "{:.9g}", survey.length_scale);
  print_item("Area", "{:.9g}", survey.area);
  print_item("Mass", "{}",
             survey.mass ? fmt::format("{:.9g}", *survey.mass) : "unknown: a material has no density");
  if (survey.centre_of_mass) print_point("Centre of mass", *survey.centre_of_mass);
}

void print_steps(const Model& model, const Survey& survey) {
  if (model.steps.empty()) {
    print_item("Steps", "none");
    return;
  }
  print_point("Total force", survey.total_force, " (step 1)");
  print_point("Total moment", survey.total_moment, " (step 1, about the origin)");
  int number = 0;
  for (const Step& step : model.steps) {
    print_item(fmt::format("Step {}", ++number), "{}", describe(step));
  }
}

}  // namespace

ExitStatus execute(const CheckArguments& arguments) {
  const Deck deck = read_deck(arguments.deck);
  for (const Notice& notice : deck.notices()) log_notice(notice);
  const Survey survey = explaining_faults(deck, [&] { return Survey(Simulation(deck.model()).survey()); });
  for (const Notice& notice : survey.notices) log_notice(notice);
  print_model(deck.model(), survey);
  print_steps(deck.model(), survey);
  return ExitStatus::success;
}

}  // namespace nacre::cli

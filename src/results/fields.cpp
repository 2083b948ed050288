#include "results/fields.hpp"

#include <fmt/core.h>

namespace nacre {
namespace {

/// Without a list, all but the nodal averages of section forces and strains.
FieldKeys listed_fields(const Model& model, const std::vector<std::string>& variables) {
  FieldSet listed;
  for (const std::string& variable : variables) {
    const std::optional<FieldSet> fields = fields_of_variable(variable);
    if (!fields) throw InputError(fmt::format("there is no output variable \"{}\"", variable));
    listed |= *fields;
  }
  const bool has_plies = most_plies(model) > 0;
  return keys_where([&](FieldKey key) {
    if (key.field == Field::ply_stress && !has_plies) return false;
    if (!variables.empty()) return listed.test(static_cast<std::size_t>(key.field));
    return key.location == Location::elements || is_vector(key.field) || key.field >= Field::stress;
  });
}

void add_stress_names(std::string_view prefix, std::vector<std::string>& names) {
  for (const char* face : {"bottom", "top"}) {
    for (const char* part : {"S11", "S22", "S12", "MISES"})
      names.push_back(fmt::format("{}{}_{}", prefix, part, face));
  }
}

}  // namespace

std::string name_of(FieldKey key) {
  return fmt::format("{}/{}", name_of(key.location), name_of(key.field));
}

FieldKeys joined(const FieldKeys& first, const FieldKeys& second) {
  return keys_where([&](FieldKey key) { return holds(first, key) || holds(second, key); });
}

int most_plies(const Model& model) {
  std::size_t most = 0;
  for (const ShellSection& section : model.sections) most = std::max(most, section.plies.size());
  return static_cast<int>(most);
}

std::vector<std::string> component_names(Field field, int plies) {
  std::vector<std::string> names;
  if (field == Field::mises) {
    names.emplace_back(name_of(field));
  } else if (field == Field::stress) {
    add_stress_names("", names);
  } else if (field == Field::ply_stress) {
    for (int ply = 1; ply <= plies; ++ply) {
      const std::string prefix = fmt::format("P{}_", ply);
      add_stress_names(prefix, names);
      for (const char* part : {"S13_middle", "S23_middle", "S13_top", "S23_top"})
        names.push_back(prefix + part);
    }
  } else {
    const int count = field == Field::section_force || field == Field::section_strain ? 5 : 3;
    for (int i = 1; i <= count; ++i) names.push_back(fmt::format("{}{}", name_of(field), i));
  }
  return names;
}

FieldKeys frame_fields(const Model& model, const Step& step) {
  if (step.procedure != Procedure::frequency) return listed_fields(model, step.frame_variables);
  return {{Field::displacement, Location::nodes}, {Field::rotation, Location::nodes}};
}

FieldKeys history_fields(const Model& model, const HistoryRequest& request) {
  FieldKeys keys = listed_fields(model, request.variables);
  std::erase_if(keys, [&](FieldKey key) { return members_at(request, key.location).empty(); });
  return keys;
}

FieldKeys tracked_fields(const Model& model) {
  FieldKeys keys = listed_fields(model, {});
  for (const Step& step : model.steps) {
    keys = joined(keys, frame_fields(model, step));
    for (const HistoryRequest& request : step.history) keys = joined(keys, history_fields(model, request));
  }
  return keys;
}

}  // namespace nacre

#include "model/variables.hpp"

#include <algorithm>

namespace nacre {
namespace {

struct VariableAlias {
  std::string_view variable;
  std::array<std::string_view, 3> fields;
};

constexpr auto variable_aliases = std::to_array<VariableAlias>({
    {"U", {"U", "UR"}},
    {"UT", {"U"}},
    {"V", {"V", "VR"}},
    {"VT", {"V"}},
    {"A", {"A", "AR"}},
    {"AT", {"A"}},
    {"RF", {"RF", "RM"}},
    {"RT", {"RF"}},
    {"SF", {"SF", "SM"}},
    {"SE", {"SE", "SK"}},
    {"E", {"SE", "SK"}},
    {"LE", {"SE", "SK"}},
    {"S", {"S", "MISES", "SPLY"}},
    {"MISESMAX", {"MISES"}},
    {"MISESONLY", {"MISES"}},
});

constexpr auto energy_variables =
    std::to_array<std::string_view>({"ALLKE", "ALLSE", "ALLIE", "ALLAE", "ALLVD", "ALLWK", "ETOTAL"});

FieldSet field_called(std::string_view name) {
  FieldSet fields;
  for (std::size_t i = 0; i < field_names.size(); ++i) fields[i] = field_names[i] == name;
  return fields;
}

}  // namespace

std::optional<FieldSet> fields_of_variable(std::string_view variable) {
  if (std::ranges::count(energy_variables, variable) > 0) return FieldSet{};

  const std::string_view stem = variable.substr(0, variable.find_last_not_of("123456") + 1);
  const bool is_component = stem.size() < variable.size();
  if (variable.size() > stem.size() + 2) return {};
  FieldSet fields = field_called(stem);
  if (is_component && fields.any()) return fields;
  for (const VariableAlias& alias : variable_aliases) {
    if (alias.variable != stem) continue;
    for (const std::string_view name : alias.fields) fields |= field_called(name);
  }
  return fields.any() ? std::optional(fields) : std::nullopt;
}

}  // namespace nacre

#include <fmt/core.h>

#include <limits>

#include "deck/handlers.hpp"

namespace nacre::deck {

Selection selection_in(const Field& field) {
  if (field.empty()) field.fail("the label or set name is missing");
  // Numbers that only blanks or semicolons separate are a slip, not a name.
  const bool numeric = field.text().find_first_not_of("0123456789; \t") == std::string_view::npos;
  if (!numeric && !field.is_number()) return {.place = field.place(), .set = field.text()};
  return {.place = field.place(), .first = field.label("the label")};
}

int dof_in(const Field& field) {
  const std::int64_t number = field.integer("the DOF", std::numeric_limits<std::int64_t>::min());
  if (number < 1 || number > 6) {
    field.fail(
        fmt::format("a shell has no DOF {}\nDOFs 1 to 3 are translations, and 4 to 6 rotations.", number));
  }
  return static_cast<int>(number) - 1;
}

Point point_in(const Row& row, std::size_t first, std::string_view what) {
  return {row[first].real_or_zero(what), row[first + 1].real_or_zero(what),
          row[first + 2].real_or_zero(what)};
}

Point direction_in(const Row& row, std::size_t first, std::string_view what) {
  const Point direction = point_in(row, first, what);
  refuse(row, direction_fault(what, direction));
  return direction;
}

double real_parameter(const Card& card, std::string_view parameter, double otherwise) {
  return card.has(parameter) ? card.value(parameter).real(parameter) : otherwise;
}

}  // namespace nacre::deck

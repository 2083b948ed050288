#pragma once

#include <span>

#include "verification/evidence.hpp"
#include "verification/subject.hpp"

namespace nacre::verification {

struct Case {
  std::string_view id;
  std::string_view title;
  void (*verify)(const Subject&, Evidence&);
};

/// Matches the id in any letter case. Throws `InputError` if there is no such case.
[[nodiscard]] const Case& find_case(std::string_view id);

struct ListedCase {
  const Case* which = nullptr;
  bool is_asked = false;
};

/// The cases that ids or the word "benchmarks" name, or C01 to C08 if there are no names; and with them the
/// rest of their groups. Throws as `find_case` does.
[[nodiscard]] std::vector<ListedCase> list_cases(std::span<const std::string> names);

/// A case that was not run has no evidence.
struct Outcome {
  const Case* of = nullptr;
  Evidence evidence{};
  double seconds = 0;
};

[[nodiscard]] Outcome run_case(const Case& which, const Subject& subject = {});

}  // namespace nacre::verification

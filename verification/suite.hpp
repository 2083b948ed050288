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

[[nodiscard]] std::span<const Case> all_cases();
/// Matches the id in any letter case. Throws `InputError` if there is no such case.
[[nodiscard]] const Case& find_case(std::string_view id);

/// A case that was not run has no evidence.
struct Outcome {
  const Case* of = nullptr;
  Evidence evidence{};
  double seconds = 0;
};

[[nodiscard]] Outcome run_case(const Case& which, const Subject& subject = {});

}  // namespace nacre::verification

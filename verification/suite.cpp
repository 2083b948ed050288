#include "verification/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/stopwatch.hpp"
#include "nacre/core/error.hpp"
#include "verification/cases.hpp"

namespace nacre::verification {
namespace {

template <Part*... parts>
void in_turn(const Subject& subject, Evidence& evidence) {
  (evidence.examine("", [&] { parts(subject, evidence); }), ...);
}

constexpr auto cases = std::to_array<Case>({
    {"C01", "oscillator", verify_oscillator},
    {"C02", "consistent mass", verify_consistent_mass},
    {"C03", "moving mass matrix", verify_moving_mass},
    {"C04", "singular mass", verify_singular_mass},
    {"C05", "element identities",
     in_turn<verify_mass, verify_tangents, verify_stiffness, verify_valid_states>},
    {"C06", "invariance, failure",
     in_turn<verify_invariance, verify_runs, verify_correction_cap, verify_failures, verify_policies>},
    {"C07", "energy and balance", in_turn<verify_amplification, verify_balance>},
    {"C08", "real shells", in_turn<verify_exact_shells, verify_curved_patch, verify_reference_run>},
});

}  // namespace

std::span<const Case> all_cases() {
  return cases;
}

const Case& find_case(std::string_view id) {
  const auto upper = [](unsigned char letter) { return std::toupper(letter); };
  for (const Case& candidate : cases) {
    if (std::ranges::equal(candidate.id, id, {}, upper, upper)) return candidate;
  }
  throw InputError(fmt::format("there is no verification case \"{}\". The cases are {} to {}", id,
                               cases.front().id, cases.back().id));
}

Outcome run_case(const Case& which, const Subject& subject) {
  Outcome outcome{&which};
  Stopwatch watch;
  outcome.evidence.examine("", [&] {
    const auto lap = watch.start();
    which.verify(subject, outcome.evidence);
  });
  outcome.seconds = watch.seconds();
  return outcome;
}

}  // namespace nacre::verification

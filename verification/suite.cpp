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
    {"B01", "patch tests", benchmark_patches},
    {"B02", "obstacle course", benchmark_obstacle_course},
    {"B03", "in-plane bending", benchmark_in_plane_beams},
    {"B04", "large rotations", benchmark_large_rotations},
    {"B05", "hinged roof", benchmark_hinged_roof},
    {"B06", "LE5, Z-section", benchmark_z_section},
    {"B07", "FV12 and FV16, modes", benchmark_plate_modes},
    {"B08", "13T, damped plate", benchmark_damped_plate},
    {"B09", "R0031/1, laminate", benchmark_laminated_strip},
    {"B10", "spherical cap", benchmark_spherical_cap},
});

bool is_same_name(std::string_view a, std::string_view b) {
  const auto upper = [](unsigned char letter) { return std::toupper(letter); };
  return std::ranges::equal(a, b, {}, upper, upper);
}

bool is_benchmark(const Case& which) {
  return which.id.starts_with('B');
}

}  // namespace

const Case& find_case(std::string_view id) {
  for (const Case& candidate : cases) {
    if (is_same_name(candidate.id, id)) return candidate;
  }
  throw InputError(
      fmt::format("there is no verification case \"{}\". The cases are C01 to C08, and B01 to B10, which "
                  "\"benchmarks\" names together",
                  id));
}

std::vector<ListedCase> list_cases(std::span<const std::string> names) {
  std::vector<ListedCase> listed;
  for (const Case& which : cases) listed.push_back({&which, names.empty() && !is_benchmark(which)});
  for (const std::string& name : names) {
    const Case* named = is_same_name(name, "benchmarks") ? nullptr : &find_case(name);
    for (auto& [which, is_asked] : listed)
      is_asked |= named != nullptr ? which == named : is_benchmark(*which);
  }
  for (const bool group : {false, true}) {
    const auto is_member = [&](const ListedCase& entry) { return is_benchmark(*entry.which) == group; };
    if (std::ranges::none_of(listed,
                             [&](const ListedCase& entry) { return is_member(entry) && entry.is_asked; })) {
      std::erase_if(listed, is_member);
    }
  }
  return listed;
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

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>

#include "nacre/core/error.hpp"
#include "verification/exact_solution.hpp"

namespace nacre::verification {
namespace {

/// C01 under any load, on grids from `steps` on.
Evidence oscillator_study(int steps, double load = 1) {
  Evidence evidence;
  const auto solution = [=](const Taylor& t) { return Pair{load * (1 - cos(t))}; };
  judge_convergence(study_of({}, oscillator(1, load), solution, steps), evidence);
  return evidence;
}

auto orders_in(const Evidence& evidence) {
  return std::ranges::count_if(evidence.checks(), [](const Check& c) { return c.name.starts_with("order"); });
}

// On C01, 100 times the round-off carried to a is 1e-12 N² over N steps, and the time error of v is
// 0.27/N². They cross near N = 700.

TEST_CASE("a grid too fine for round-off is inconclusive, which is no pass") {
  const Evidence evidence = oscillator_study(4096);
  CHECK(evidence.verdict() == Verdict::inconclusive);
  CHECK(name_of(evidence.verdict()) == "INCONCLUSIVE");
  CHECK(orders_in(evidence) == 0);
  CHECK(evidence.studies().at(0).steps == std::vector{1024, 2048, 4096, 8192, 16384});
}

TEST_CASE("an inconclusive study takes its order from coarser grids that stand clear") {
  const Evidence evidence = oscillator_study(256);
  CHECK(evidence.verdict() == Verdict::pass);
  CHECK(orders_in(evidence) == 3);
  CHECK(evidence.studies().at(0).steps == std::vector{128, 256, 512, 1024});
}

TEST_CASE("a grid too coarse for the error bound fails, whatever its order") {
  const Evidence evidence = oscillator_study(8);
  CHECK(evidence.verdict() == Verdict::fail);
  CHECK(evidence.worst()->name.starts_with("error of"));
}

TEST_CASE("errors that are exactly zero pass without an order") {
  const Evidence evidence = oscillator_study(64, 0);
  CHECK(evidence.verdict() == Verdict::pass);
  CHECK(orders_in(evidence) == 0);
  CHECK(evidence.checks().back().note.starts_with("every error is exactly zero"));
}

TEST_CASE("a value that is not finite meets no limit") {
  for (const double value : {std::nan(""), std::numeric_limits<double>::infinity(), relative(1, 0)}) {
    Peak peak;
    for (const double added : {1.0, value, 2.0}) peak.add(added);
    Evidence evidence;
    evidence.at_most("N1", "below", -peak.value(), 1);
    evidence.at_least("N1", "above", peak.value(), 1);
    for (const Check& check : evidence.checks()) CHECK(check.verdict == Verdict::fail);
  }
}

TEST_CASE("a case takes the verdict of its worst check") {
  Evidence evidence;
  CHECK(evidence.verdict() == Verdict::not_run);
  evidence.at_most("N2", "far", 1, 100);
  evidence.at_least("N2", "near", 3, 2);
  evidence.at_most("N2", "a gate that Newton has just reached", 0.99, 1);
  evidence.set_gate();
  CHECK(evidence.verdict() == Verdict::pass);
  CHECK(evidence.worst()->name == "near");
  evidence.examine("no scratch folder", [] { throw WriteError("full"); });
  CHECK(evidence.verdict() == Verdict::not_run);
  evidence.examine("a failed increment", [] { throw Error("singular"); });
  CHECK(evidence.verdict() == Verdict::fail);
  CHECK(evidence.worst()->note == "singular");
}

}  // namespace
}  // namespace nacre::verification

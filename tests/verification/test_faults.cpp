#include <doctest/doctest.h>

#include <set>

#include "verification/cases.hpp"
#include "verification/faults.hpp"
#include "verification/suite.hpp"

// The suite must be able to fail: each fault is caught by a named check of a named case.

namespace nacre::verification {
namespace {

struct Misses {
  Misses(std::string_view id, const Subject& subject) : evidence(run_case(find_case(id), subject).evidence) {}
  /// Of one part of a long case.
  Misses(Part* verify, const Subject& subject) { verify(subject, evidence); }

  [[nodiscard]] std::set<std::string> names() const {
    std::set<std::string> failed;
    for (const Check& check : evidence.checks()) {
      if (check.verdict == Verdict::fail) failed.insert(check.name);
    }
    return failed;
  }
  [[nodiscard]] bool include(const std::string& name) const {
    return evidence.verdict() == Verdict::fail && names().contains(name);
  }
  /// On each grid.
  [[nodiscard]] std::vector<double> errors_of(std::string_view quantity) const {
    for (const ErrorSeries& series : evidence.studies().at(0).series) {
      if (series.quantity == quantity) return series.errors;
    }
    throw std::out_of_range("no such quantity");
  }

  Evidence evidence;
};

TEST_CASE("the wrapper that the faults are built on changes nothing by itself") {
  for (const char* id : {"C01", "C02", "C03", "C04", "C05"}) {
    CAPTURE(id);
    CHECK(run_case(find_case(id), wrapped_in<Faulty>()).evidence.verdict() == Verdict::pass);
  }
}

TEST_CASE("C01 catches a in place of A in the update") {
  // With alpha = 0 in A = (1 + alpha) a - alpha a_n, and the true beta and gamma.
  const auto scheme = [](double alpha) {
    return HhtScheme{0, HhtScheme::of(alpha).beta, HhtScheme::of(alpha).gamma};
  };
  const Misses misses("C01", {.scheme = scheme});
  CHECK(misses.include("order of q"));
  CHECK(misses.include("error of q"));
}

TEST_CASE("C01 and C07 catch a wrong gamma") {
  const Subject subject{.scheme = [](double alpha) {
    return HhtScheme{alpha, HhtScheme::of(alpha).beta, 0.5};
  }};
  CHECK(Misses("C01", subject).include("order of q"));
  CHECK(Misses(verify_amplification, subject).include("spectral radius - 1"));
}

TEST_CASE("C03 and C05 catch a dropped c") {
  CHECK(Misses("C03", wrapped_in<WithoutVelocityForce>()).include("error of q"));
  CHECK(Misses("C05", wrapped_in<WithoutVelocityForce>()).include("inertia force"));
}

TEST_CASE("C05 catches a dropped D_q I or third director derivative, in the sweeps that hold it alone") {
  for (const Subject& subject :
       {wrapped_in<WithoutInertiaGradient>(), wrapped_in<WithoutThirdDirectorDerivative>()}) {
    const Misses misses("C05", subject);
    CHECK(misses.include("D_q I"));
    CHECK(misses.names() == std::set<std::string>{"D_q I", "K_eff"});
  }
}

TEST_CASE("C04 and C08 catch a zeroed null acceleration, whose error stays on every grid") {
  // The error is largest at the start. The two figures, from an independent prototype, are those of the
  // first increment, which keeps this share of it.
  const auto [alpha, beta, gamma, kind] = HhtScheme::of(-0.05);
  const double kept = (1 / (2 * beta) - 1 - alpha) / (1 + alpha);
  const Misses small("C04", wrapped_in<WithoutNullAcceleration>());
  CHECK(small.include("error of q''"));
  CHECK(small.include("initial acceleration"));
  for (const double error : small.errors_of("q''")) CHECK(std::abs(kept * error - 0.91) < 0.01);

  const Misses shell(verify_curved_patch, wrapped_in<WithoutNullAcceleration>());
  CHECK(shell.include("error of phi''"));
  for (const double error : shell.errors_of("phi''")) CHECK(std::abs(kept * error - 0.34) < 0.01);
}

TEST_CASE("C03 and C05 catch a mass that is frozen at its initial value") {
  CHECK(Misses("C03", wrapped_in<WithFrozenMass>()).include("error of q"));
  const Misses misses("C05", wrapped_in<WithFrozenMass>());
  CHECK(misses.include("null action"));
  CHECK(misses.include("volume kinetic energy"));
  CHECK_FALSE(misses.include("C_k"));
}

TEST_CASE("C02, C05 and C08 catch a lumped mass") {
  CHECK(Misses("C02", wrapped_in<WithLumpedMass<1>>()).include("error of q"));
  CHECK(Misses("C05", wrapped_in<WithLumpedMass<2>>()).include("C_k"));
  CHECK(Misses(verify_exact_shells, wrapped_in<WithLumpedMass<2>>()).include("error of u"));
}

}  // namespace
}  // namespace nacre::verification

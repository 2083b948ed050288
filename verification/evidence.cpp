#include "verification/evidence.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "nacre/core/error.hpp"

namespace nacre::verification {
namespace {

bool is_met(double value, Relation relation, double limit) {
  if (!std::isfinite(value)) return false;
  if (relation == Relation::equal) return value == limit;
  return relation == Relation::at_most ? value <= limit : value >= limit;
}

double share_of_limit(const Check& check) {
  if (!std::isfinite(check.value)) return std::numeric_limits<double>::infinity();
  if (check.relation == Relation::equal) return check.value == check.limit ? 0 : 1;
  if (check.relation == Relation::at_most) return relative(check.value, check.limit);
  return check.limit / std::max(check.value, 0.0);
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"PASS", "NOT RUN", "INCONCLUSIVE", "FAIL"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string_view symbol_of(Relation relation) {
  constexpr std::array symbols{"<=", ">=", "=="};
  return symbols[static_cast<std::size_t>(relation)];
}

void Evidence::examine(const std::string& fixture, const std::function<void()>& work) {
  const std::string outer = std::exchange(fixture_, fixture_.empty() ? fixture : fixture_ + ", " + fixture);
  try {
    work();
  } catch (const WriteError& error) {
    // No room for scratch files says nothing about the solver.
    holds("N7", "runs to its end", false);
    note(error.what());
    checks_.back().verdict = Verdict::not_run;
  } catch (const Error& error) {
    holds("N7", "runs to its end", false);
    note(error.what());
  }
  fixture_ = outer;
}

void Evidence::record(std::string_view rule, std::string_view name, double value, Relation relation,
                      double limit) {
  checks_.push_back({std::string(rule), std::string(name), fixture_, value, relation, limit,
                     is_met(value, relation, limit) ? Verdict::pass : Verdict::fail});
}

void Evidence::at_most(std::string_view rule, std::string_view name, double value, double limit) {
  record(rule, name, value, Relation::at_most, limit);
}

void Evidence::at_least(std::string_view rule, std::string_view name, double value, double limit) {
  record(rule, name, value, Relation::at_least, limit);
}

void Evidence::equal(std::string_view rule, std::string_view name, double value, double expected) {
  record(rule, name, value, Relation::equal, expected);
}

void Evidence::holds(std::string_view rule, std::string_view name, bool fact) {
  equal(rule, name, fact ? 1 : 0, 1);
}

void Evidence::note(std::string text) {
  checks_.back().note = std::move(text);
}

void Evidence::set_inconclusive() {
  checks_.back().verdict = Verdict::inconclusive;
}

void Evidence::set_gate() {
  checks_.back().is_gate = true;
}

void Evidence::add(Study study) {
  study.name = fixture_;
  studies_.push_back(std::move(study));
}

void Evidence::add(Sweep sweep) {
  sweep.fixture = fixture_;
  sweeps_.push_back(std::move(sweep));
}

Verdict Evidence::verdict() const {
  return checks_.empty() ? Verdict::not_run : worst()->verdict;
}

const Check* Evidence::worst() const {
  const auto badness = [](const Check& check) {
    return std::tuple(check.verdict, !check.is_gate, share_of_limit(check));
  };
  return checks_.empty() ? nullptr : &*std::ranges::max_element(checks_, {}, badness);
}

void Peak::add(double value) {
  if (std::abs(value) > value_ || std::isnan(value)) value_ = std::abs(value);
}

}  // namespace nacre::verification

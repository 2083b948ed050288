#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// What a case measures, and the verdict that follows from it.

namespace nacre::verification {

/// From best to worst. Only `pass` passes.
enum class Verdict { pass, not_run, inconclusive, fail };

/// "PASS", "NOT RUN", "INCONCLUSIVE" or "FAIL".
[[nodiscard]] std::string_view name_of(Verdict verdict);

enum class Relation { at_most, at_least, equal };

/// "<=", ">=" or "==".
[[nodiscard]] std::string_view symbol_of(Relation relation);

/// One measured value beside its limit. A value that is not finite fails.
struct Check {
  std::string rule{};     ///< of the contract, or the case that sets the bound
  std::string name{};     ///< docs/verification.md cites it
  std::string fixture{};  ///< what it was measured on
  double value = 0;
  Relation relation = Relation::at_most;
  double limit = 0;
  Verdict verdict = Verdict::not_run;
  std::string note{};
  bool is_gate = false;  ///< the solver stops at this limit, so a value just inside it says nothing
};

/// The error of one quantity on each grid of a study.
struct ErrorSeries {
  std::string quantity{};
  std::vector<double> errors{};
  std::vector<double> noise{};  ///< N7: what Newton and round-off may have left; empty if not estimated
};

/// Errors against the size of the time step, from the coarsest grid to the finest.
struct Study {
  std::string name{};
  double duration = 0;
  std::vector<int> steps{};
  std::vector<ErrorSeries> series{};
};

struct SweepPoint {
  int exponent = 0;  ///< the difference step is 2^-exponent
  double error = 0;
};

/// N5: a derivative against central differences of shrinking step.
struct Sweep {
  std::string name{};
  std::string fixture{};
  std::string direction{};
  bool is_zero = false;  ///< the action is exactly zero in theory
  std::vector<SweepPoint> points{};
};

class Evidence {
 public:
  /// Labels with `fixture` all that `work` records. If it throws, that is recorded, and the case goes on.
  void examine(const std::string& fixture, const std::function<void()>& work);

  void at_most(std::string_view rule, std::string_view name, double value, double limit);
  void at_least(std::string_view rule, std::string_view name, double value, double limit);
  void equal(std::string_view rule, std::string_view name, double value, double expected);
  /// Records 1 or 0, which has to be 1.
  void holds(std::string_view rule, std::string_view name, bool fact);
  /// Adds a remark to the last check.
  void note(std::string text);
  /// The last check shows nothing, whatever its value.
  void set_inconclusive();
  /// The last check is one of the solver's gates.
  void set_gate();

  void add(Study study);
  void add(Sweep sweep);

  /// That of the worst check; NOT RUN if there is none.
  [[nodiscard]] Verdict verdict() const;
  /// Of the checks with the worst verdict, the one that takes the largest share of its limit; or null.
  /// Gates come last.
  [[nodiscard]] const Check* worst() const;

  [[nodiscard]] const std::vector<Check>& checks() const { return checks_; }
  [[nodiscard]] const std::vector<Study>& studies() const { return studies_; }
  [[nodiscard]] const std::vector<Sweep>& sweeps() const { return sweeps_; }

 private:
  void record(std::string_view rule, std::string_view name, double value, Relation relation, double limit);

  std::string fixture_;
  std::vector<Check> checks_;
  std::vector<Study> studies_;
  std::vector<Sweep> sweeps_;
};

/// N1: 0/0 is 0, and any other value over 0 is not finite, so that it fails.
[[nodiscard]] inline double relative(double value, double scale) {
  return value == 0 && scale == 0 ? 0 : value / scale;
}

[[nodiscard]] inline double mismatch(double found, double expected) {
  return std::abs(relative(found - expected, expected));
}

/// The largest magnitude of the values added. It keeps a NaN, which `std::max` would drop.
class Peak {
 public:
  void add(double value);
  [[nodiscard]] double value() const { return value_; }

 private:
  double value_ = 0;
};

/// The largest difference from a reference, over the reference's largest size.
class Deviation {
 public:
  void add(double found, double reference) {
    difference_.add(found - reference);
    size_.add(reference);
  }
  [[nodiscard]] double value() const { return relative(difference_.value(), size_.value()); }
  [[nodiscard]] double size() const { return size_.value(); }

 private:
  Peak difference_, size_;
};

}  // namespace nacre::verification

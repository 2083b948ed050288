#pragma once

#include "verification/transient.hpp"

// N7: convergence in time.

namespace nacre::verification {

inline constexpr double least_order = 1.8;

/// q, v and the physical a at one time, in a system's own rows.
using Motion = std::array<std::vector<double>, 3>;

struct JudgedChannel {
  int channel = 0;
  std::string_view symbol = "q";
  std::array<double, 3> bounds{1e-4, 1e-4, 1e-4};  ///< of the finest error in q, v and a
};

struct TimeStudy {
  std::function<Transient(int steps)> run{};
  std::function<Motion(double time)> reference{};
  int steps = 0;  ///< of the coarsest grid; the others have twice and four times as many
  std::vector<JudgedChannel> channels{JudgedChannel{}};
  bool has_null_space = false;  ///< then its hidden defects have to fall with h
};

/// Judges the gates on each grid, the finest error, and the order over both refinements. Where an error
/// does not stand clear of Newton and round-off, it takes the order from grids of half or a quarter of the
/// steps; failing that, the order is inconclusive. Returns the errors that it has recorded.
Study judge_convergence(const TimeStudy& study, Evidence& evidence);

/// The lesser order over the two refinements from `errors[first]`.
[[nodiscard]] double order_of(const std::vector<double>& errors, std::size_t first = 0);

}  // namespace nacre::verification

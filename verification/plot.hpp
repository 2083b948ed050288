#pragma once

#include <string>
#include <vector>

#include "verification/evidence.hpp"

// Log-log plots, as SVG documents that stand alone.

namespace nacre::verification {

/// Each quantity's error against the time step, beside a line of second order.
[[nodiscard]] std::string plot_study(const std::string& title, const Study& study);

/// For each derivative, the worst error of its nonzero sweeps against the difference step.
[[nodiscard]] std::string plot_sweeps(const std::string& title, const std::vector<Sweep>& sweeps);

}  // namespace nacre::verification

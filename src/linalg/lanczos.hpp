#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/aligned.hpp"

namespace nacre {

/// Writes the image of its first argument to its second.
using LinearMap = std::function<void(std::span<const double>, std::span<double>)>;

struct LanczosRequest {
  int count = 0;
  int basis_size = 0;
  bool by_magnitude = false;  ///< else the largest eigenvalues are those that are most positive
};

/// Spectra's restarted Lanczos method, for a map that is self-adjoint in a positive definite metric. Both
/// should have a norm near one. Returns the vectors that converged of those with the largest eigenvalues, the
/// largest first. Copies of a repeated eigenvalue may be missing.
[[nodiscard]] std::vector<Vector> lanczos(const LinearMap& map, const LinearMap& metric,
                                          std::span<const double> start, const LanczosRequest& request);

}  // namespace nacre

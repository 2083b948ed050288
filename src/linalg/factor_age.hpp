#pragma once

#include <algorithm>

namespace nacre {

/// The iterations that solves have taken with one factor. The mean cost of a solve, factorisation
/// included, is least if the factor goes when the next solve would cost more than that mean: when
/// what solves take now, over what the earlier ones took, adds up to more than a factorisation.
class FactorAge {
 public:
  /// Solves differ, so "now" is a running mean of the last `memory` or so.
  explicit FactorAge(double memory) : memory_(memory) {}

  void restart() { solves_ = total_ = recent_ = 0; }
  void record(int iterations) {
    solves_ += 1;
    total_ += iterations;
    recent_ += (iterations - recent_) / std::min(solves_, memory_);
  }

  [[nodiscard]] double excess_iterations() const { return recent_ * solves_ - total_; }

 private:
  double memory_;
  double solves_ = 0;
  double total_ = 0;
  double recent_ = 0;
};

}  // namespace nacre

#pragma once

#include "solve/recent_vectors.hpp"

namespace nacre {

/// Anderson acceleration of x <- x + f(x). Of the recent iterates it takes the combination with the least
/// f, and steps from there (Walker and Ni, SIAM J. Numer. Anal. 49, 2011).
class Anderson {
 public:
  Anderson(const Layout& layout, int depth);

  void restart();
  /// Replaces f by the correction, which the caller must apply whole before the next call.
  void accelerate(std::span<double> f);

 private:
  const Layout* layout_;
  RecentVectors f_changes_, step_changes_;  ///< differences of f and of x + f
  GramMatrix gram_;
  Vector previous_f_, previous_correction_;
  bool has_previous_ = false;
};

}  // namespace nacre

#pragma once

#include <functional>

#include "solve/system.hpp"
#include "verification/taylor.hpp"

namespace nacre::verification {

using Pair = std::array<Taylor, 2>;

/// The terms of E = M a + c + f_phys + f_drill - F at one state.
struct SmallTerms {
  std::array<Pair, 2> mass{};
  Pair velocity_force{};
  Pair physical_force{};
  Pair load{};
  Pair drill_force{};
  Taylor twist{};                        ///< chi, of the drill energy chi²/2
  std::optional<Pair> null_direction{};  ///< of the mass, with unit length
};

struct SmallEquations {
  int unknowns = 1;  ///< 1 or 2
  std::function<SmallTerms(const Pair& q, const Pair& v)> terms{};
};

/// Equations in one or two unknowns, as the first rows of one node, with ell = 1.
/// Every derivative comes from `Taylor` arithmetic.
class SmallSystem final : public System {
 public:
  explicit SmallSystem(SmallEquations equations);

  [[nodiscard]] const BlockPattern& pattern() const override { return pattern_; }
  [[nodiscard]] Status evaluate(const Trial& trial, std::span<double> residual) override;
  void tangent(const TangentWeights& weights, BlockMatrix& matrix) override;
  void measure(double null_tolerance, Scales& scales) override;
  [[nodiscard]] Audit audit(const Scales& scales, std::span<PsiDerivatives> derivatives) override;

 private:
  using Direction = std::array<double, 2>;

  /// E, as q, v and a move by their weights along a direction.
  [[nodiscard]] Pair residual_along(const Direction& direction, const TangentWeights& weights) const;
  /// The terms at rest, as q moves along a direction.
  [[nodiscard]] SmallTerms static_terms_along(const Direction& direction) const;

  SmallEquations equations_;
  Team team_{1};
  Layout layout_;
  BlockPattern pattern_;
  Trial trial_;
};

/// q'' + stiffness q = load
[[nodiscard]] SmallEquations oscillator(double stiffness, double load);

}  // namespace nacre::verification

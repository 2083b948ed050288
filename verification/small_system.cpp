#include "verification/small_system.hpp"

#include <algorithm>

namespace nacre::verification {
namespace {

constexpr std::array<std::array<double, 2>, 2> axes{{{1, 0}, {0, 1}}};

Pair moving(std::span<const double> x, const std::array<double, 2>& direction = {}, double weight = 1) {
  return {Taylor(x[0], weight * direction[0]), Taylor(x[1], weight * direction[1])};
}

Taylor static_force(const SmallTerms& terms, int row) {
  return terms.physical_force[row] + terms.drill_force[row] - terms.load[row];
}

Taylor psi_of(const SmallTerms& terms) {
  const Pair& z = *terms.null_direction;
  return z[0] * static_force(terms, 0) + z[1] * static_force(terms, 1);
}

void add(double term, Defect& defect) {
  defect.value += term;
  defect.size += std::abs(term);
}

}  // namespace

SmallSystem::SmallSystem(SmallEquations equations)
    : equations_(std::move(equations)),
      layout_({static_cast<FreeMask>((1 << equations_.unknowns) - 1)}, team_, chosen_instruction_set()),
      pattern_(layout_, {}, 1) {}

Pair SmallSystem::residual_along(const Direction& direction, const TangentWeights& weights) const {
  const SmallTerms terms = equations_.terms(moving(trial_.position, direction, weights.position),
                                            moving(trial_.velocity, direction, weights.velocity));
  const Pair a = moving(trial_.acceleration, direction, weights.acceleration);
  const auto row = [&](int i) {
    return terms.mass[i][0] * a[0] + terms.mass[i][1] * a[1] + terms.velocity_force[i] +
           static_force(terms, i);
  };
  return {row(0), row(1)};
}

SmallTerms SmallSystem::static_terms_along(const Direction& direction) const {
  return equations_.terms(moving(trial_.position, direction), {});
}

Status SmallSystem::evaluate(const Trial& trial, std::span<double> residual) {
  trial_ = trial;
  const Pair rows = residual_along({}, {});
  std::ranges::fill(residual, 0.0);
  for (int i = 0; i < equations_.unknowns; ++i) residual[i] = rows[i].value;
  return {};
}

void SmallSystem::tangent(const TangentWeights& weights, BlockMatrix& matrix) {
  matrix.set_zero();
  for (int j = 0; j < 2; ++j) {
    const Pair column = residual_along(axes[j], weights);
    for (int i = 0; i < 2; ++i) matrix.block(0)[node_dofs * j + i] = column[i].first;
  }
  matrix.finish();
}

void SmallSystem::measure(double /*null_tolerance*/, Scales& scales) {
  const SmallTerms terms = equations_.terms(moving(trial_.position), moving(trial_.velocity));
  for (int i = 0; i < 2; ++i) {
    scales.plain[i] = std::abs(terms.velocity_force[i].value) + std::abs(terms.physical_force[i].value) +
                      std::abs(terms.drill_force[i].value) + std::abs(terms.load[i].value);
    scales.round[i] = 0;
    for (int j = 0; j < 2; ++j) {
      const double reach = std::max(std::abs(trial_.position[j]), std::abs(trial_.committed_position[j]));
      scales.plain[i] += std::abs(terms.mass[i][j].value * trial_.acceleration[j]);
      scales.round[i] += std::abs(static_force(static_terms_along(axes[j]), i).first) * reach;
    }
    scales.null_basis[i] = terms.null_direction.value_or(Pair{})[i].value;
  }
  scales.nullity[0] = terms.null_direction ? Nullity::exact : Nullity::none;
  scales.psi[0] = terms.null_direction ? psi_of(terms).value : 0;
}

Audit SmallSystem::audit(const Scales& scales, std::span<PsiDerivatives> derivatives) {
  if (scales.nullity[0] == Nullity::none) return {};
  const SmallTerms along_null = static_terms_along({scales.null_basis[0], scales.null_basis[1]});
  PsiDerivatives psi{.rate = {},
                     .second_rate = {},
                     .stiffness = psi_of(along_null).first,
                     .drill_scale = along_null.twist.first * along_null.twist.first};
  for (int j = 0; j < 2; ++j) {
    const double gradient = psi_of(static_terms_along(axes[j])).first;
    add(gradient * trial_.velocity[j], psi.rate);
    add(gradient * trial_.acceleration[j], psi.second_rate);
  }
  add(psi_of(static_terms_along({trial_.velocity[0], trial_.velocity[1]})).second, psi.second_rate);
  derivatives[0] = psi;
  return {};
}

SmallEquations oscillator(double stiffness, double load) {
  return {1, [=](const Pair& q, const Pair& /*v*/) {
            return SmallTerms{.mass = {{{1}}}, .physical_force = {stiffness * q[0]}, .load = {load}};
          }};
}

}  // namespace nacre::verification

#include "linalg/linear_solver.hpp"

#include <cmath>

#include "linalg/factor_age.hpp"
#include "linalg/gmres.hpp"
#include "linalg/kept_factor.hpp"
#include "linalg/vectors.hpp"

namespace nacre {
namespace {

class KrylovSolver final : public LinearSolver {
 public:
  explicit KrylovSolver(const BlockPattern& pattern)
      : pattern_(&pattern), factor_(pattern), gmres_(pattern.layout()) {}

  LinearStatus solve(const BlockMatrix& matrix, std::span<const double> rhs, double tolerance,
                     std::span<double> x) override {
    const auto [rhs_norm] = largest_over_rows<1>(pattern_->layout(), [&](const RowRange& rows) {
      rows.zero(x.data());
      return std::array{rows.largest(rhs.data())};
    });
    if (!std::isfinite(rhs_norm) || !std::isfinite(matrix.norm())) return LinearStatus::not_converged;
    if (rhs_norm == 0) return LinearStatus::solved;

    const auto iterate = [&](double factorisations) {
      constexpr double reduction = 1e-4;
      constexpr double fewest_iterations = 12;
      const double budget = std::max(factorisations * factorisation_in_iterations(), fewest_iterations);
      return gmres_.solve(
          matrix, factor_, rhs,
          {.backward_error = tolerance, .reduction = reduction, .most_iterations = static_cast<int>(budget)},
          x);
    };

    if (!factor_.is_of(matrix)) {
      if (factor_.exists() && age_.excess_iterations() <= factorisation_in_iterations()) {
        // Without the reduction, only a factor of this very matrix can tell that it is not singular.
        const Gmres::Outcome outcome = iterate(1);
        age_.record(outcome.iterations);
        if (outcome.met_backward_error && outcome.met_reduction) return LinearStatus::solved;
      }
      if (factorise(matrix) == Definiteness::singular) return LinearStatus::singular;
    }
    do {
      const Gmres::Outcome outcome = iterate(2);
      if (outcome.met_backward_error) {
        age_.record(outcome.iterations);
        return LinearStatus::solved;
      }
      age_.restart();
    } while (factor_.strengthen(matrix));
    return factor_.exists() ? LinearStatus::not_converged : LinearStatus::singular;
  }

  Definiteness factorise(const BlockMatrix& matrix) override {
    age_.restart();
    return factor_.factorise(matrix);
  }

  void forget() override { factor_.forget(); }
  [[nodiscard]] bool has_factor() const override { return factor_.exists(); }
  void turn(std::span<const NodeTurn> turns) override { factor_.turn(turns); }
  void precondition(std::span<const double> rhs, std::span<double> x) override { factor_.apply(rhs, x); }
  [[nodiscard]] SolverWork work() const override { return factor_.work(); }

 private:
  /// An iteration is a back-solve and a product, whose entries are twice as long.
  [[nodiscard]] double factorisation_in_iterations() const {
    const double product = 2.0 * block_size * static_cast<double>(pattern_->columns().size());
    return factor_.cost().factorise / (factor_.cost().apply + product);
  }

  const BlockPattern* pattern_;
  KeptFactor factor_;
  Gmres gmres_;
  FactorAge age_{6};
};

}  // namespace

std::unique_ptr<LinearSolver> make_krylov_solver(const BlockPattern& pattern) {
  return std::make_unique<KrylovSolver>(pattern);
}

double backward_error(const BlockMatrix& matrix, std::span<const double> x, std::span<const double> rhs,
                      std::span<double> defect) {
  return measure_solve(matrix, x, rhs, defect).backward_error(matrix.norm());
}

}  // namespace nacre

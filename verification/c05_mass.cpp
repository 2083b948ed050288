// C05: the identities of N4, against integrals over the volume.

#include "verification/cases.hpp"
#include "verification/fixtures.hpp"
#include "verification/grid.hpp"
#include "verification/volume_integral.hpp"

namespace nacre::verification {
namespace {

double infinity_norm(const Dense& a) {
  return a.cwiseAbs().rowwise().sum().maxCoeff();
}

/// At rest, the blocks of the scaled mass are ell² C_0 I, ell C_1 G_j and C_2 G_iᵀG_j, where G e = e × d.
std::array<Dense, 3> moments_in(const Dense& mass, const Shell& shell) {
  const double ell = shell.mesh.length_scale();
  std::array<Dense, 3> moments;
  moments.fill(Dense(shell.nodes(), shell.nodes()));
  for (Index i = 0; i < shell.nodes(); ++i) {
    for (Index j = 0; j < shell.nodes(); ++j) {
      const auto form = [&](int row, const Vector3& left, int column, const Vector3& right) {
        const auto entries = [&](int k) {
          return read3(&mass(node_dofs * i + row, node_dofs * j + column + k));
        };
        return dot(left, times(by_columns(entries), right));
      };
      const Vector3 spin = normalised(cross(shell.director(j), axis<double>(0)));
      const Vector3 tilt_i = cross(spin, shell.director(i));
      const Vector3 tilt_j = cross(spin, shell.director(j));
      moments[0](i, j) = form(0, spin, 0, spin) / (ell * ell);
      moments[1](i, j) = form(0, tilt_j, 3, spin) / ell;
      moments[2](i, j) = form(3, spin, 3, spin) / dot(tilt_i, tilt_j);
    }
  }
  return moments;
}

/// At a fold the blocks mix several directors, and the inertia force stands for C_k.
void judge_constants(Probe& shell, bool is_smooth, Evidence& evidence) {
  const State rest = shell.rest();
  const std::array<Dense, 3> expected = integrate_volume(shell, rest).moments;
  const double total = expected[0].sum();
  evidence.at_most("N4", "total mass", mismatch(shell.mesh.totals().mass, total), 1e-12);
  evidence.holds("N4", "element mass is accepted", !shell.mesh.check_element_masses());
  if (!is_smooth) return;

  const std::array<Dense, 3> found = moments_in(shell.mass(rest.q), shell);
  const double element_mass = total / static_cast<double>(shell.model.elements.size());
  Peak error;
  for (int k = 0; k < 3; ++k) {
    const double scale = element_mass * std::pow(shell.model.sections[0].thickness / 2, k);
    error.add((found[k] - expected[k]).cwiseAbs().maxCoeff<Eigen::PropagateNaN>() / scale);
  }
  evidence.at_most("N4", "C_k", error.value(), 1e-12);
}

void judge_matrix(Probe& shell, const State& state, int fold_nodes, Evidence& evidence) {
  const Dense mass = shell.mass(state.q);
  const Dense null = shell.null_basis(state);
  evidence.at_most("N4", "mass symmetry", deviation(mass.transpose(), mass), 1e-12);
  evidence.equal("N4", "null dimension", static_cast<double>(null.cols()), shell.nodes() - fold_nodes);
  evidence.at_most("N4", "null action", product(mass, null).norm() / (mass.norm() * null.norm()), 1e-12);

  const Dense physical = complement(null);
  const Dense identity = Dense::Identity(shell.rows(), shell.rows());
  Dense basis(shell.rows(), shell.rows());
  basis << null, physical;
  evidence.at_most("N4", "orthonormal bases", (congruent(identity, basis) - identity).norm(), 1e-12);

  const Dense block = congruent(mass, physical);
  const Dense factor = cholesky(block);
  const Dense inverse = solve_positive(block, Dense::Identity(block.rows(), block.cols()));
  evidence.at_most("N4", "Cholesky reconstruction", deviation(product(factor, factor.transpose()), block),
                   1e-12);
  evidence.at_least("N4", "mass rcond", 1 / (infinity_norm(block) * infinity_norm(inverse)), 0x1p-32);
}

void judge_motion(Probe& shell, const State& state, Evidence& evidence) {
  const VolumeIntegrals volume = integrate_volume(shell, state);
  const Dense mass = shell.mass(state.q);
  const auto energy_of = [&](const Column& v) { return congruent(mass, v).value() / 2; };
  evidence.at_most("N4", "volume kinetic energy", mismatch(energy_of(state.v), volume.kinetic_energy), 1e-12);
  evidence.at_most("N4", "recorded kinetic energy",
                   mismatch(shell.energies(state).kinetic, volume.kinetic_energy), 1e-12);

  const Vector3 speed{0.3, -0.5, 0.8};
  const Column uniform = rigid_motion(shell, {}, (1 / shell.mesh.length_scale()) * speed);
  evidence.at_most("N4", "translation energy",
                   mismatch(energy_of(uniform), volume.moments[0].sum() * dot(speed, speed) / 2), 1e-12);

  const Column inertia = shell.inertia(state);
  const Dense null = shell.null_basis(state);
  evidence.at_most("N4", "inertia force", deviation(inertia, volume.inertia), 1e-10);
  evidence.at_most("N4", "null action of inertia", product(null.transpose(), inertia).norm() / inertia.norm(),
                   1e-10);
  evidence.at_most("N4", "kinetic power", mismatch(inertia.dot(state.v), volume.power), 1e-10);
}

/// A flat unit square has rcond = t²/108, which is 2^-32 at t = 1.59e-4.
void judge_thin_elements(Evidence& evidence) {
  const auto refusal = [](double t) {
    return Shell(Grid(1, 1, rectangle(1, 1), steel(), t).model).mesh.check_element_masses();
  };
  const Status thin = refusal(1.5e-4);
  evidence.holds("N4", "thin element is refused",
                 thin && thin->cause == Cause::element_mass && !refusal(1.7e-4));
  if (thin) evidence.at_most("N4", "rcond of a square", mismatch(thin->value, 1.5e-4 * 1.5e-4 / 108), 1e-12);
}

/// Of two elements at a right angle, only the four nodes off the fold have a null direction.
void judge_null_rule(const Subject& subject, Evidence& evidence) {
  const auto null_dimension = [&](const Model& model) {
    Probe shell(model, subject);
    return static_cast<double>(shell.null_basis(shell.rest()).cols());
  };
  const auto fold = [](double a, double b) { return Vector3{a, b, std::abs(a - 0.5)}; };
  evidence.equal("N4", "null dimension at a fold", null_dimension(Grid(2, 1, fold, steel(), 0.1).model), 4);
  for (const double slope : {0.0, 1e-14}) {
    Grid hinged(
        1, 1,
        [=](double a, double b) {
          return Vector3{a, b, slope * a};
        },
        steel(), 0.1);
    hinged.fix_column(0, {3});
    evidence.equal("N4", "null dimension at a support", null_dimension(hinged.model), slope == 0 ? 4 : 2);
  }
}

}  // namespace

void verify_mass(const Subject& subject, Evidence& evidence) {
  Arbitrary arbitrary;
  for (const Fixture& fixture : element_fixtures()) {
    Probe shell(fixture.model, subject);
    evidence.examine(fixture.name, [&] { judge_constants(shell, fixture.fold_nodes == 0, evidence); });
    for (const Pose& pose : poses()) {
      const State state = arbitrary.state(shell, pose.angle);
      evidence.examine(fixture.name + ", " + pose.name, [&] {
        judge_motion(shell, state, evidence);
        judge_matrix(shell, state, fixture.fold_nodes, evidence);
      });
    }
  }
  judge_thin_elements(evidence);
  judge_null_rule(subject, evidence);
}

}  // namespace nacre::verification

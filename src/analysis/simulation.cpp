#include "nacre/analysis/simulation.hpp"

#include <fmt/format.h>

#include <bit>

#include "analysis/run.hpp"
#include "assembly/terms.hpp"
#include "core/stopwatch.hpp"

namespace nacre {
namespace {

Model validated(Model model, const RunOptions& options) {
  if (options.threads < 0) throw InputError(fmt::format("the thread count is {}, below 0", options.threads));
  validate(model);
  for (Index index = 0; index < std::ssize(model.steps); ++index) {
    const Step& step = model.steps[index];
    if (options.policy != Policy::strict || step.procedure != Procedure::dynamic) continue;
    const auto refuse = [index](const std::string& text) {
      throw ModelError(ModelError::Part::step, index,
                       text + ", or use the default policy, which would go on.");
    };
    if (step.backward_euler) refuse("the strict policy has no backward Euler scheme\nRemove APPLICATION");
    if (step.alpha < -1.0 / 3)
      refuse(fmt::format("alpha is {}, and the strict policy needs it between -1/3 and 0\nRaise it",
                         step.alpha));
    if (!step.solves_initial_acceleration)
      refuse("the strict policy always solves for the initial acceleration\nSet INITIAL=YES");
  }
  return model;
}

/// Those that decide the planes of symmetry.
std::span<const Support> first_supports(const Model& model) {
  if (model.steps.empty()) return {};
  const auto general = std::ranges::find_if(
      model.steps, [](const Step& step) { return step.procedure != Procedure::frequency; });
  return (general == model.steps.end() ? model.steps.front() : *general).supports;
}

void count_nodes(const ShellMesh& mesh, const Unknowns& unknowns, Survey& survey) {
  survey.null_dimension = std::ssize(unknowns.massless);
  for (Index node = 0; node < mesh.layout().nodes(); ++node) {
    const FreeMask free = unknowns.free[node];
    const Vector3& director = unknowns.null_directors[node];
    survey.free_dofs += std::popcount(free);
    survey.fold_nodes += node < mesh.order().used_nodes && length(mesh.directors()[node]) == 0 ? 1 : 0;
    survey.null_dimension +=
        length(director) > 0 && length(director - masked({{}, director}, free).phi) == 0 ? 1 : 0;
  }
}

bool has_density(const Model& model, const ShellSection& section) {
  const auto is_given = [&](Index material) { return model.materials[material].density.has_value(); };
  if (section.added_mass > 0) return true;
  return section.plies.empty() ? is_given(section.material)
                               : std::ranges::all_of(section.plies, is_given, &Ply::material);
}

Survey survey_of(const Model& model, const ShellMesh& mesh) {
  MeshTotals totals = mesh.totals();
  for (const PointMass& body : model.masses) {
    totals.mass += body.mass;
    totals.mass_moment += body.mass * to_vector(model.nodes[body.node].position);
  }
  Survey survey{.length_scale = mesh.length_scale(),
                .area = totals.area,
                .instruction_set = std::string(name_of(mesh.layout().instruction_set())),
                .threads = mesh.layout().team().size()};
  const Step none;
  const Step& first = model.steps.empty() ? none : model.steps.front();
  count_nodes(mesh, Unknowns(mesh, model, first), survey);
  if (std::ranges::all_of(model.elements, [&](const Element& element) {
        return has_density(model, model.sections[element.section]);
      })) {
    survey.mass = totals.mass;
    survey.centre_of_mass = to_point((1 / totals.mass) * totals.mass_moment);
  }
  const auto [force, moment] = nominal_load(mesh, model, first);
  survey.total_force = to_point(force);
  survey.total_moment = to_point(moment);
  return survey;
}

}  // namespace

struct Simulation::Parts {
  Parts(Model given, RunOptions chosen)
      : options(std::move(chosen)),
        model(validated(std::move(given), options)),
        team(options.threads),
        mesh(model, first_supports(model), options.policy, team),
        survey(survey_of(model, mesh)) {
    if (const Index element = mesh.first_invalid_element(); element >= 0) {
      const Index index = mesh.order().model_element[element];
      throw ModelError(ModelError::Part::element, index,
                       fmt::format("element {} turns inside out within its thickness, or is too warped (N5)\n"
                                   "Check its thickness and units, or refine the mesh where it curves.",
                                   model.elements[index].label));
    }
  }

  RunOptions options;
  Model model;
  Team team;
  ShellMesh mesh;
  Survey survey;
  double set_up_seconds = 0;
};

Simulation::Simulation(Model model, RunOptions options) {
  Stopwatch watch;
  {
    const auto lap = watch.start();
    parts_ = std::make_unique<Parts>(std::move(model), std::move(options));
  }
  parts_->set_up_seconds = watch.seconds();
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const Survey& Simulation::survey() const {
  return parts_->survey;
}

RunSummary Simulation::run(Observer& observer) {
  if (parts_->model.steps.empty())
    throw InputError("the model has no step to run. Add *STEP with *STATIC, *DYNAMIC or *FREQUENCY");
  RunSummary summary = Run(parts_->model, parts_->mesh, parts_->options, observer).through_steps();
  summary.timings.insert(summary.timings.begin(), {"preparing elements", parts_->set_up_seconds});
  return summary;
}

RunSummary Simulation::run() {
  Observer silent;
  return run(silent);
}

}  // namespace nacre

#include "nacre/analysis/simulation.hpp"

#include <fmt/format.h>

#include <bit>

#include "analysis/messages.hpp"
#include "analysis/step_run.hpp"
#include "assembly/shell_system.hpp"
#include "core/stopwatch.hpp"

namespace nacre {
namespace {

Model validated(Model model, const RunOptions& options) {
  if (options.threads < 0) throw InputError(fmt::format("the thread count is {}, below 0", options.threads));
  validate(model);
  for (Index index = 0; index < std::ssize(model.steps); ++index) {
    if (options.policy != Policy::strict || model.steps[index].alpha >= -1.0 / 3) continue;
    throw ModelError(ModelError::Part::step, index,
                     fmt::format("alpha is {}, and the strict policy needs it between -1/3 and 0\n"
                                 "Raise it, or use the default policy, which would go on.",
                                 model.steps[index].alpha));
  }
  return model;
}

std::span<const Support> first_supports(const Model& model) {
  return model.steps.empty() ? std::span<const Support>{} : model.steps.front().supports;
}

void count_nodes(const ShellMesh& mesh, Survey& survey) {
  for (Index node = 0; node < mesh.order().used_nodes; ++node) {
    const FreeMask free = mesh.layout().free()[node];
    const Vector3& director = mesh.directors()[node];
    const bool is_smooth = length(director) > 0;
    survey.free_dofs += std::popcount(free);
    survey.fold_nodes += is_smooth ? 0 : 1;
    survey.null_dimension += is_smooth && length(director - masked({{}, director}, free).phi) == 0 ? 1 : 0;
  }
}

void add_loads(const Model& model, const Step& step, Survey& survey) {
  Vector3 force{};
  Vector3 moment{};
  for (const PointLoad& load : step.loads) {
    const Vector3 vector = load.magnitude * axis<double>(load.dof % 3);
    if (load.dof < 3) force += vector;
    moment += load.dof < 3 ? cross(to_vector(model.nodes[load.node].position), vector) : vector;
  }
  survey.total_force = to_point(force);
  survey.total_moment = to_point(moment);
}

Survey survey_of(const Model& model, const ShellMesh& mesh) {
  const MeshTotals& totals = mesh.totals();
  Survey survey{.length_scale = mesh.length_scale(),
                .area = totals.area,
                .instruction_set = std::string(name_of(mesh.layout().instruction_set())),
                .threads = mesh.layout().team().size()};
  count_nodes(mesh, survey);
  if (std::ranges::all_of(model.elements, [&](const Element& element) {
        return model.materials[model.sections[element.section].material].density.has_value();
      })) {
    survey.mass = totals.mass;
    survey.centre_of_mass = to_point((1 / totals.mass) * totals.mass_moment);
  }
  if (!model.steps.empty()) add_loads(model, model.steps.front(), survey);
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
  if (parts_->model.steps.empty()) throw InputError("the model has no step to run. Add *STEP and *DYNAMIC");
  RunSummary summary = run_step(parts_->model, parts_->mesh, parts_->options, observer);
  summary.timings.insert(summary.timings.begin(), {"preparing elements", parts_->set_up_seconds});
  return summary;
}

RunSummary Simulation::run() {
  Observer silent;
  return run(silent);
}

}  // namespace nacre

#include "analysis/run.hpp"

#include <fmt/format.h>

namespace nacre {

Run::Run(const Model& its_model, ShellMesh& its_mesh, const RunOptions& options, Observer& its_observer)
    : model(its_model),
      mesh(its_mesh),
      policy(options.policy),
      observer(its_observer),
      output(model, mesh, options, observer),
      state(initial_carryover(mesh, model)) {}

void Run::count(const SolverWork& work) {
  summary.factorisations += work.factorisations;
  summary.back_solves += work.back_solves;
}

RunSummary Run::through_steps() {
  for (int index = 0; index < std::ssize(model.steps) && !summary.failure; ++index) {
    const Step& step = model.steps[index];
    if (const Status failure =
            step.procedure == Procedure::statics ? Status{} : mesh.check_element_masses()) {
      summary.failure =
          "the step could not start: " + Messages(model, step, mesh.order(), policy).explain(*failure);
    } else {
      summary.failure = step.procedure == Procedure::frequency ? run_frequency_step(*this, index)
                                                               : run_increments(*this, index);
    }
    if (summary.failure && model.steps.size() > 1)
      summary.failure = fmt::format("in step {}, {}", index + 1, *summary.failure);
  }
  summary.result_file = output.close(!summary.failure);
  summary.frames = output.frames();
  summary.timings = {{"pattern and ordering", set_up_time.seconds()},
                     {"residuals", solve_seconds[0]},
                     {"tangents", solve_seconds[1]},
                     {"linear algebra", solve_seconds[2]},
                     {"gates and checks", solve_seconds[3]},
                     {"output", output.seconds()}};
  if (mode_time.seconds() > 0) summary.timings.push_back({"natural modes", mode_time.seconds()});
  return summary;
}

}  // namespace nacre

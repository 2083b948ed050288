#include <algorithm>

#include "assembly/drives.hpp"
#include "assembly/shell_system.hpp"
#include "assembly/terms.hpp"

// How the equations of a step take over from the last, and hand over to the next.

namespace nacre {
namespace {

const Layout& layout_with(ShellMesh& mesh, const std::vector<FreeMask>& free) {
  mesh.set_free_rows(free);
  return mesh.layout();
}

}  // namespace

Carryover initial_carryover(const ShellMesh& mesh, const Model& model) {
  const std::size_t rows = mesh.layout().rows();
  Carryover start{
      0, MotionState(rows), Charts(mesh.layout().nodes()), {}, Vector(rows), Vector(rows), Vector(rows), {}};
  start.state.velocity = mesh.scaled_vector(model.initial_velocities, &InitialVelocity::value, -1);
  return start;
}

ShellSystem::ShellSystem(ShellMesh& mesh, const Model& model, Policy policy)
    : ShellSystem(mesh, model, model.steps.front(), initial_carryover(mesh, model), policy) {}

ShellSystem::ShellSystem(ShellMesh& mesh, const Model& model, const Step& step, Carryover before,
                         Policy policy)
    : mesh_(mesh),
      unknowns_(mesh, model, step),
      layout_(layout_with(mesh, unknowns_.free)),
      node_kernels_(kernels_for<NodeKernels>(layout_.instruction_set())),
      nonlinear_(step.nonlinear_geometry ? 1 : 0),
      pattern_(layout_, coupled_nodes(mesh, model), max_corners),
      elements_(mesh, pattern_),
      terms_(std::make_unique<Terms>(mesh, model, step, before.time, &before)),
      drives_(std::make_unique<Drives>(mesh, model, step, before)),
      chart_changes_(layout_, std::move(before.charts), drives_->masks(), policy),
      opening_(std::move(before.state)),
      opening_totals_(std::move(before.totals)),
      motions_(layout_.nodes()),
      charts_(layout_.nodes()),
      spin_derivatives_(layout_.nodes()),
      null_axes_(layout_.nodes()),
      imbalance_(layout_.rows()),
      reach_(layout_.rows()),
      committed_ledger_{std::move(before.loads), std::move(before.damping)},
      turn_origins_(nonlinear_ == 0 ? 0 : layout_.nodes()),
      turns_(turn_origins_.size()) {
  if (nonlinear_ != 0) chart_changes_.open(opening_);
  drives_->open(opening_);
  for (Index node = 0; node < layout_.nodes(); ++node) {
    for (Vector* rates : {&opening_.velocity, &opening_.acceleration}) {
      set_values(masked(values_at(*rates, node), layout_.free()[node]), *rates, node);
    }
  }
  std::ranges::transform(committed_ledger_.loads, before.reactions, committed_ledger_.loads.begin(),
                         std::plus{});
  if (step.procedure == Procedure::statics) committed_ledger_.damping.clear();
  committed_ledger_.damping.resize(mesh.is_damped() || terms_->sums(0) != nullptr ? layout_.rows() : 0);
  trial_ledger_ = committed_ledger_;
  set_time(0);
}

ShellSystem::~ShellSystem() = default;

std::vector<double> ShellSystem::corners() const {
  std::vector<double> times;
  terms_->add_corners(times);
  drives_->add_corners(times);
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

Carryover ShellSystem::hand_over(const MotionState& committed, double total_time) const {
  const std::size_t rows = layout_.rows();
  Carryover after{total_time,   committed,    chart_changes_.charts(),  unknowns_.free, Vector(rows),
                  Vector(rows), Vector(rows), committed_ledger_.damping};
  for (Index node = 0; node < layout_.nodes(); ++node) {
    const FreeMask free = layout_.free()[node];
    const NodeValues<double> now{motions_[node].displacement, result(node).position.phi};
    set_values(masked(now, free) + masked(values_at(opening_totals_, node), all_free & ~free), after.totals,
               node);
    set_values(terms_->load(node), after.loads, node);
    set_values(reaction(node), after.reactions, node);
  }
  drives_->record_totals(after.totals);
  return after;
}

}  // namespace nacre

#include "analysis/output.hpp"

#include <limits>

#include "core/stopwatch.hpp"
#include "results/result_writer.hpp"

namespace nacre {

class Output::Parts {
 public:
  Parts(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer)
      : model_(model), mesh_(mesh), observer_(observer), file_(options.result_file) {
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      fields_[field].resize(model.nodes.size());
      frame_.fields[field] = fields_[field];
    }
    if (file_.empty()) return;
    writer_.emplace(file_, model, options.policy);
    for (const Notice& notice : writer_->notices()) observer.on_notice(notice);
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    try {
      mesh_.layout().team().finish_background();
    } catch (...) {  // NOLINT(bugprone-empty-catch): without `close`, another exception is on its way
    }
  }

  [[nodiscard]] bool is_frame(const Increment& increment) const {
    return increment.number % model_.steps[increment.step - 1].frame_interval == 0;
  }

  template <class ResultOf>
  void commit(const Increment& increment, const ResultOf& result_of) {
    Team& team = mesh_.layout().team();
    team.finish_background();
    frame_.increment = increment;
    mesh_.layout().for_ranges([&](Index first, Index end) {
      for (Index node = first; node < end; ++node) {
        const auto write = [&](Field translation, Field rotation, const NodeValues<double>& values) {
          const Index model_node = mesh_.order().model_node[node];
          fields_[static_cast<std::size_t>(translation)][model_node] = to_point(values.u);
          fields_[static_cast<std::size_t>(rotation)][model_node] = to_point(values.phi);
        };
        const NodeResult result = result_of(node);
        write(Field::displacement, Field::rotation, result.position);
        write(Field::velocity, Field::angular_velocity, result.velocity);
        write(Field::acceleration, Field::angular_acceleration, result.acceleration);
        write(Field::reaction_force, Field::reaction_moment, result.reaction);
      }
    });
    if (writer_) team.start_background(*this);
    ++frames;
    observer_.on_frame(frame_);
  }

  std::filesystem::path close(bool complete) {
    mesh_.layout().team().finish_background();
    if (!writer_) return {};
    if (!complete) return writer_->partial_file();
    writer_->finish();
    return file_;
  }

  /// The background job.
  void operator()() { writer_->commit(frame_); }

  std::int64_t frames = 0;
  Stopwatch watch;

 private:
  const Model& model_;
  const ShellMesh& mesh_;
  Observer& observer_;
  std::filesystem::path file_;
  std::optional<ResultWriter> writer_;
  std::array<std::vector<Point>, nodal_field_count> fields_;
  Frame frame_;
};

Output::Output(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer)
    : parts_(std::make_unique<Parts>(model, mesh, options, observer)) {}

Output::~Output() = default;

void Output::accept(const ShellSystem& system, const Increment& increment, bool ends_step) {
  const auto lap = parts_->watch.start();
  if (!ends_step && !parts_->is_frame(increment)) return;
  parts_->commit(increment, [&](Index node) { return system.result(node); });
}

void Output::accept_mode(const Increment& increment, std::span<const NodeValues<double>> shape) {
  const auto lap = parts_->watch.start();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const NodeValues<double> none{{nan, nan, nan}, {nan, nan, nan}};
  parts_->commit(increment, [&](Index node) { return NodeResult{shape[node], none, none, none}; });
}

std::int64_t Output::frames() const {
  return parts_->frames;
}

double Output::seconds() const {
  return parts_->watch.seconds();
}

std::filesystem::path Output::close(bool complete) {
  const auto lap = parts_->watch.start();
  return parts_->close(complete);
}

}  // namespace nacre

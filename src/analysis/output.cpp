#include "analysis/output.hpp"

#include <cmath>
#include <optional>

#include "analysis/section_fields.hpp"
#include "core/stopwatch.hpp"
#include "results/result_writer.hpp"

namespace nacre {

class Output::Parts {
 public:
  Parts(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer)
      : model_(model),
        mesh_(mesh),
        observer_(observer),
        file_(options.result_file),
        sections_(model, mesh, tracked_fields(model)) {
    for (std::vector<Point>& field : vectors_) field.resize(model.nodes.size());
    state_ = view_of(tracked_fields(model));
    for (const Step& step : model.steps) step_frames_.push_back(view_of(frame_fields(model, step)));
    if (file_.empty()) return;
    writer_.emplace(file_, model, options.policy);
    for (const Notice& notice : writer_->notices()) observer.on_notice(notice);
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    try {
      if (!is_closed_) close(false);
    } catch (...) {  // NOLINT(bugprone-empty-catch): without `close`, another exception is on its way
    }
  }

  void accept(const ShellSystem& system, const Increment& increment, bool ends_step) {
    const Step& step = model_.steps[increment.step - 1];
    if (step.procedure == Procedure::frequency) return;
    const bool is_frame = is_due(step, increment) || ends_step;
    if (!is_frame && !writer_) return;

    team().finish_background();
    for_nodes([&](Index node) {
      const NodeResult result = system.result(node);
      put(node, Field::displacement, result.position);
      put(node, Field::velocity, result.velocity);
      put(node, Field::acceleration, result.acceleration);
      put(node, Field::reaction_force, result.reaction);
    });
    sections_.update(system.arrays());
    state_.increment = increment;
    // Where frames are far apart, it costs little to keep the history abreast of them.
    job_ = {.has_state = true, .ends_step = ends_step, .commits_history = is_frame && job_.frame == nullptr};
    hand_over(increment, is_frame);
  }

  void accept_mode(const Increment& increment, std::span<const NodeValues<double>> shape) {
    team().finish_background();
    for_nodes([&](Index node) { put(node, Field::displacement, shape[node]); });
    job_ = {};
    hand_over(increment, true);
  }

  std::filesystem::path close(bool complete) {
    is_closed_ = true;
    team().finish_background();
    if (!writer_) return {};
    writer_->commit_history();
    if (!complete) return writer_->partial_file();
    writer_->finish();
    return file_;
  }

  /// The background job.
  void operator()() {
    if (job_.has_state) writer_->record(state_, job_.ends_step);
    if (job_.commits_history) writer_->commit_history();
    if (job_.frame != nullptr) writer_->commit(*job_.frame);
  }

  std::int64_t frames = 0;
  Stopwatch watch;

 private:
  struct Job {
    bool has_state = false, ends_step = false, commits_history = false;
    const Frame* frame = nullptr;
  };

  [[nodiscard]] Team& team() const { return mesh_.layout().team(); }

  [[nodiscard]] Frame view_of(const FieldKeys& keys) const {
    Frame frame;
    for (const FieldKey key : keys) {
      const auto index = static_cast<std::size_t>(key.field);
      if (is_vector(key.field)) {
        frame.fields[index] = vectors_[index];
      } else {
        frame.section_fields[static_cast<std::size_t>(key.location)][index - nodal_field_count] =
            sections_.view(key);
      }
    }
    return frame;
  }

  bool is_due(const Step& step, const Increment& increment) {
    if (!step.frame_time_interval) return increment.number % step.frame_interval == 0;
    constexpr double rounding = 1e-9;
    const double marks = std::floor(increment.step_time / *step.frame_time_interval * (1 + rounding));
    return std::exchange(time_marks_, marks) < marks || increment.number == 0;
  }

  template <class Work>
  void for_nodes(const Work& work) {
    mesh_.layout().for_ranges([&](Index first, Index end) {
      for (Index node = first; node < end; ++node) {
        const Index later = mesh_.order().model_node[std::min(node + rows_ahead, mesh_.layout().nodes() - 1)];
        for (const std::vector<Point>& field : vectors_) __builtin_prefetch(&field[later][2]);
        work(node);
      }
    });
  }

  /// Each field of rotations follows its field of translations.
  void put(Index node, Field translation, const NodeValues<double>& values) {
    const Index model_node = mesh_.order().model_node[node];
    vectors_[static_cast<std::size_t>(translation)][model_node] = to_point(values.u);
    vectors_[static_cast<std::size_t>(translation) + 1][model_node] = to_point(values.phi);
  }

  void hand_over(const Increment& increment, bool is_frame) {
    Frame& frame = step_frames_[increment.step - 1];
    frame.increment = increment;
    job_.frame = is_frame ? &frame : nullptr;
    if (writer_) team().start_background(*this);
    if (!is_frame) return;
    ++frames;
    observer_.on_frame(frame);
  }

  const Model& model_;
  const ShellMesh& mesh_;
  Observer& observer_;
  std::filesystem::path file_;
  std::array<std::vector<Point>, nodal_field_count> vectors_;
  SectionFields sections_;
  Frame state_;                     ///< every tracked field
  std::vector<Frame> step_frames_;  ///< of those, what each step's frames hold
  double time_marks_ = 0;           ///< the multiples of `Step::frame_time_interval` that have passed
  std::optional<ResultWriter> writer_;
  Job job_;
  bool is_closed_ = false;
};

Output::Output(const Model& model, ShellMesh& mesh, const RunOptions& options, Observer& observer)
    : parts_(std::make_unique<Parts>(model, mesh, options, observer)) {}

Output::~Output() = default;

void Output::accept(const ShellSystem& system, const Increment& increment, bool ends_step) {
  const auto lap = parts_->watch.start();
  parts_->accept(system, increment, ends_step);
}

void Output::accept_mode(const Increment& increment, std::span<const NodeValues<double>> shape) {
  const auto lap = parts_->watch.start();
  parts_->accept_mode(increment, shape);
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

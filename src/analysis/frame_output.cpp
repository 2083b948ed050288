#include "analysis/frame_output.hpp"

namespace nacre {

FrameOutput::FrameOutput(const Model& model, const ShellMesh& mesh, const RunOptions& options,
                         Observer& observer)
    : mesh_(mesh), observer_(observer), file_(options.result_file) {
  for (std::size_t field = 0; field < fields_.size(); ++field) {
    fields_[field].resize(model.nodes.size());
    frame_.fields[field] = fields_[field];
  }
  if (file_.empty()) return;
  writer_.emplace(file_, model, options.policy);
  for (const Notice& notice : writer_->notices()) observer.on_notice(notice);
}

FrameOutput::~FrameOutput() {
  try {
    mesh_.layout().team().finish_background();
  } catch (...) {  // NOLINT(bugprone-empty-catch): without `close`, another exception is on its way
  }
}

void FrameOutput::commit(const ShellSystem& system, const Increment& increment) {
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
      const NodeResult result = system.result(node);
      write(Field::displacement, Field::rotation, result.position);
      write(Field::velocity, Field::angular_velocity, result.velocity);
      write(Field::acceleration, Field::angular_acceleration, result.acceleration);
      write(Field::reaction_force, Field::reaction_moment, result.reaction);
    }
  });
  if (writer_) team.start_background(*this);
  observer_.on_frame(frame_);
}

std::filesystem::path FrameOutput::close(bool complete) {
  mesh_.layout().team().finish_background();
  if (!writer_) return {};
  if (!complete) return writer_->partial_file();
  writer_->finish();
  return file_;
}

}  // namespace nacre

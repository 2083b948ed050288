#include "verification/recording.hpp"

#include "verification/evidence.hpp"

namespace nacre::verification {

Recording::Recording(const Model& model, const RunOptions& options) {
  Simulation simulation(model, options);
  survey = simulation.survey();
  summary = simulation.run(*this);
  if (summary.failure) throw Error(*summary.failure);
}

void Recording::on_frame(const Frame& frame) {
  increments.push_back(frame.increment);
  for (std::size_t field = 0; field < fields.size(); ++field) {
    fields[field].insert(fields[field].end(), frame.fields[field].begin(), frame.fields[field].end());
  }
}

double deviation(const std::vector<Point>& found, const std::vector<Point>& reference) {
  if (found.size() != reference.size()) throw Error("two runs of one model have different numbers of frames");
  Deviation result;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (int k = 0; k < 3; ++k) result.add(found[i][k], reference[i][k]);
  }
  return result.value();
}

}  // namespace nacre::verification

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nacre/model/model.hpp"
#include "nacre/results/frame.hpp"

namespace nacre {

struct RunOptions {
  Policy policy = Policy::standard;
  int threads = 0;                      ///< 0: every core that the process may use
  std::filesystem::path result_file{};  ///< empty: write none
};

/// What a model amounts to. Counts of unknowns and load totals are those of its first step.
struct Survey {
  std::int64_t free_dofs = 0;
  std::int64_t null_dimension = 0;  ///< free directions without mass (N4); the others are positive
  std::int64_t fold_nodes = 0;
  double length_scale = 0;  ///< ell of N1
  double area = 0;
  std::optional<double> mass{};  ///< absent if a section has no density
  std::optional<Point> centre_of_mass{};
  Point total_force{};
  Point total_moment{};  ///< about the origin
  std::string instruction_set{};
  int threads = 1;
  std::vector<Notice> notices{};
};

/// Wall-clock seconds of one part of a run.
struct Timing {
  std::string part{};
  double seconds = 0;
};

struct RunSummary {
  /// Why the run stopped early: the time, the gate, the worst node and DOF, and what to try.
  std::optional<std::string> failure{};
  std::filesystem::path result_file{};  ///< where the frames are; the partial file after a failure
  std::int64_t increments = 0;
  std::int64_t frames = 0;
  std::int64_t corrections = 0;
  std::int64_t factorisations = 0;
  std::int64_t back_solves = 0;
  double peak_displacement = 0;  ///< the largest |U| of any increment
  Label peak_node = 0;
  double peak_time = 0;
  double energy_remainder = 0;  ///< the change of `Energies::remainder` from start to end
  double peak_energy = 0;       ///< the largest sum of kinetic, strain and drill energy
  GateValues worst_gates{};
  std::vector<Timing> timings{};
  std::int64_t cutbacks = 0;  ///< attempts that were given up for a smaller increment
};

/// Hears of a run as it goes, on the thread that called `Simulation::run`.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_notice(const Notice& /*notice*/) {}
  virtual void on_increment(const Increment& /*increment*/) {}
  /// The frame's fields are valid during the call only.
  virtual void on_frame(const Frame& /*frame*/) {}
};

class Simulation {
 public:
  /// Validates the model and prepares its elements; touches no file. Throws `InputError`.
  explicit Simulation(Model model, RunOptions options = {});
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  [[nodiscard]] const Survey& survey() const;

  /// Runs the model's steps from the start. Throws `InputError` if it has none, and `WriteError`.
  RunSummary run(Observer& observer);
  RunSummary run();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace nacre

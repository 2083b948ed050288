#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <vector>

#include "nacre/analysis/simulation.hpp"

namespace nacre::cli {

/// Logs a run's notices and its progress: one line that is redrawn on a terminal, else a few plain lines.
/// An interrupted run stops here, between two increments.
class Progress final : public Observer {
 public:
  using Modes = std::map<int, std::vector<double>>;  ///< the frequencies that each step has found

  Progress(const Model& model, bool quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override { erase_line(); }

  void on_notice(const Notice& notice) override;
  void on_increment(const Increment& increment) override;
  void on_frame(const Frame& frame) override;
  void erase_line();
  [[nodiscard]] const Modes& modes() const { return modes_; }

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Increment& increment, double done, Clock::time_point now);

  const Model& model_;
  bool quiet_;
  bool terminal_;
  bool line_drawn_ = false;
  std::vector<double> work_before_{0};  ///< each step, and the end; in increments
  std::int64_t increments_ = 0;
  double first_work_ = 0;
  Modes modes_;
  Clock::time_point first_done_;
  Clock::time_point last_shown_;
};

}  // namespace nacre::cli

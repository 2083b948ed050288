#pragma once

#include <chrono>
#include <cstdint>

#include "nacre/analysis/simulation.hpp"

namespace nacre::cli {

/// Logs a run's notices and its progress: one line that is redrawn on a terminal, else a few plain lines.
/// An interrupted run stops here, between two increments.
class Progress final : public Observer {
 public:
  Progress(const Model& model, bool quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override { erase_line(); }

  void on_notice(const Notice& notice) override;
  void on_increment(const Increment& increment) override;
  void erase_line();

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Increment& increment, Clock::time_point now);

  bool quiet_;
  bool terminal_;
  bool line_drawn_ = false;
  std::int64_t total_ = 0;
  std::int64_t done_ = 0;
  Clock::time_point first_done_;
  Clock::time_point last_shown_;
};

}  // namespace nacre::cli

#pragma once

#include <chrono>

namespace nacre {

/// Adds up the wall-clock time of the scopes that it is started in.
class Stopwatch {
 public:
  using Clock = std::chrono::steady_clock;

  class Lap {
   public:
    explicit Lap(Stopwatch& watch) : watch_(watch) {}
    Lap(const Lap&) = delete;
    Lap& operator=(const Lap&) = delete;
    ~Lap() { watch_.total_ += Clock::now() - start_; }

   private:
    Stopwatch& watch_;
    Clock::time_point start_ = Clock::now();
  };

  [[nodiscard]] Lap start() { return Lap(*this); }
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(total_).count(); }

 private:
  Clock::duration total_{};
};

}  // namespace nacre

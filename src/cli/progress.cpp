#include "cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "cli/console.hpp"
#include "cli/interruption.hpp"

namespace nacre::cli {
namespace {

constexpr auto redraw_interval = std::chrono::milliseconds(100);
constexpr auto plain_line_interval = std::chrono::seconds(5);

bool log_is_terminal() {
  const char* kind = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

/// Steps whose increments are not known beforehand count as a typical number of them.
double work_of(const Step& step) {
  if (step.procedure == Procedure::frequency) return 0;
  if (!step.automatic) return static_cast<double>(step.increment_count());
  return step.procedure == Procedure::statics ? 10 : 200;
}

}  // namespace

Progress::Progress(const Model& model, bool quiet)
    : model_(model), quiet_(quiet), terminal_(log_is_terminal()) {
  for (const Step& step : model.steps) work_before_.push_back(work_before_.back() + work_of(step));
}

void Progress::on_notice(const Notice& notice) {
  if (quiet_ && notice.severity == Severity::note) return;
  erase_line();
  log_notice(notice);
}

void Progress::on_increment(const Increment& increment) {
  stop_if_interrupted();
  if (quiet_ || increment.number == 0 || increment.frequency_hz) return;
  const Step& step = model_.steps[increment.step - 1];
  const double done =
      work_before_[increment.step - 1] + (step.automatic ? work_of(step) * (increment.step_time / step.period)
                                                         : static_cast<double>(increment.number));
  const bool is_last = done >= work_before_.back();
  const Clock::time_point now = Clock::now();
  // The first increment pays for the first factorisation, so the pace is taken from the later ones.
  if (++increments_ == 1) {
    first_done_ = now;
    first_work_ = done;
    if (!is_last) return;
  }
  const bool due = now - last_shown_ >= (terminal_ ? redraw_interval : plain_line_interval);
  if (due || increments_ == 2 || is_last) show(increment, done, now);
}

void Progress::on_frame(const Frame& frame) {
  if (const auto hertz = frame.increment.frequency_hz) modes_[frame.increment.step].push_back(*hertz);
}

void Progress::show(const Increment& increment, double done, Clock::time_point now) {
  constexpr double longest = 1e9;  // seconds, which tiny first increments could otherwise exceed by far
  const double total = work_before_.back();
  const double elapsed = std::chrono::duration<double>(now - first_done_).count();
  const double pace = done > first_work_ ? elapsed / (done - first_work_) : 0;
  const std::int64_t left = std::llround(std::ceil(std::clamp(pace * (total - done), 0.0, longest)));
  log("{}{:3}%  step {}  increment {}  time {:.6g}  left {}:{:02}:{:02}{}", terminal_ ? "\r" : "",
      static_cast<int>(100 * (done / total)), increment.step, increment.number, increment.time, left / 3600,
      left / 60 % 60, left % 60, terminal_ ? "\x1b[K" : "\n");
  line_drawn_ = terminal_;
  last_shown_ = now;
}

void Progress::erase_line() {
  if (line_drawn_) log("\r\x1b[K");
  line_drawn_ = false;
}

}  // namespace nacre::cli

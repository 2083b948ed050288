#include "cli/progress.hpp"

#include <unistd.h>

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

}  // namespace

Progress::Progress(const Model& model, bool quiet) : quiet_(quiet), terminal_(log_is_terminal()) {
  for (const Step& step : model.steps) total_ += step.increment_count();
}

void Progress::on_notice(const Notice& notice) {
  if (quiet_ && notice.severity == Severity::note) return;
  erase_line();
  log_notice(notice);
}

void Progress::on_increment(const Increment& increment) {
  stop_if_interrupted();
  if (quiet_ || increment.number == 0) return;
  const Clock::time_point now = Clock::now();
  // The first increment pays for the first factorisation, so the pace is taken from the later ones.
  if (++done_ == 1) {
    first_done_ = now;
    if (total_ > 1) return;
  }
  const bool due = now - last_shown_ >= (terminal_ ? redraw_interval : plain_line_interval);
  if (due || done_ == 2 || done_ == total_) show(increment, now);
}

void Progress::show(const Increment& increment, Clock::time_point now) {
  const double elapsed = std::chrono::duration<double>(now - first_done_).count();
  const double pace = done_ > 1 ? elapsed / static_cast<double>(done_ - 1) : 0;
  const std::int64_t left = std::llround(std::ceil(pace * static_cast<double>(total_ - done_)));
  log("{}{:3}%  step {}  increment {}  time {:.6g}  left {}:{:02}:{:02}{}", terminal_ ? "\r" : "",
      100 * done_ / total_, increment.step, increment.number, increment.time, left / 3600, left / 60 % 60,
      left % 60, terminal_ ? "\x1b[K" : "\n");
  line_drawn_ = terminal_;
  last_shown_ = now;
}

void Progress::erase_line() {
  if (line_drawn_) log("\r\x1b[K");
  line_drawn_ = false;
}

}  // namespace nacre::cli

#include "core/team.hpp"

#include <sched.h>

#include <utility>

namespace nacre {
namespace {

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// Spins at first, since the gaps between loops last microseconds, then offers the core to others.
void idle(int round) {
  constexpr int spins = 200;
  if (round >= spins) {
    std::this_thread::yield();
    return;
  }
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

}  // namespace

Team::Team(int threads) {
  const int count = threads > 0 ? threads : usable_cores();
  for (int i = 1; i < count; ++i) workers_.emplace_back([this] { work(); });
}

Team::~Team() {
  stopping_ = true;
  wake_workers();
  for (std::thread& worker : workers_) worker.join();
}

void Team::share(int count, const void* context, void (*call)(const void*, int)) {
  task_context_ = context;
  task_call_ = call;
  unfinished_.store(count, std::memory_order_relaxed);
  unclaimed_ = static_cast<std::uint64_t>(count);
  wake_workers();
  while (run_one_task(true)) {
  }
  for (int round = 0; unfinished_.load(std::memory_order_acquire) > 0; ++round) idle(round);
}

bool Team::run_one_task(bool from_front) {
  constexpr std::uint64_t front_step = std::uint64_t{1} << 32U;
  std::uint64_t range = unclaimed_.load();
  for (;;) {
    const auto first = static_cast<int>(range / front_step);
    const auto end = static_cast<int>(range % front_step);
    if (first >= end) return false;
    if (unclaimed_.compare_exchange_weak(range, from_front ? range + front_step : range - 1)) {
      task_call_(task_context_, from_front ? first : end - 1);
      unfinished_.fetch_sub(1, std::memory_order_release);
      return true;
    }
  }
}

void Team::post(void* context, void (*call)(void*)) {
  job_context_ = context;
  job_call_ = call;
  job_state_ = JobState::posted;
  if (workers_.empty()) run_posted_job();
  wake_workers();
}

bool Team::run_posted_job() {
  JobState expected = JobState::posted;
  if (job_state_.load() != expected || !job_state_.compare_exchange_strong(expected, JobState::running)) {
    return false;
  }
  try {
    job_call_(job_context_);
  } catch (...) {
    job_error_ = std::current_exception();
  }
  job_state_ = JobState::none;
  job_state_.notify_all();
  return true;
}

void Team::finish_background() {
  run_posted_job();
  job_state_.wait(JobState::running);
  if (job_error_) std::rethrow_exception(std::exchange(job_error_, nullptr));
}

void Team::wake_workers() {
  if (sleepers_.load() == 0) return;
  ++wake_count_;
  wake_count_.notify_all();
}

void Team::work() {
  constexpr int rounds_before_sleep = 5000;
  for (int round = 0; !stopping_; ++round) {
    if (run_posted_job() || run_one_task(false)) {
      round = 0;
    } else if (round < rounds_before_sleep) {
      idle(round);
    } else {
      // Work posted before the count of sleepers rose is seen below; work posted after it wakes us.
      const std::uint32_t seen = wake_count_;
      ++sleepers_;
      if (!stopping_ && !run_posted_job() && !run_one_task(false)) wake_count_.wait(seen);
      --sleepers_;
      round = 0;
    }
  }
}

}  // namespace nacre

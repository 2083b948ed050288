#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace nacre {

/// Threads that share out numbered tasks. The caller works too, and waits for tasks rather than for
/// threads: a worker that is busy with the background job, or has lost its core, delays nobody.
/// No call allocates. One thread at a time may call a team.
class Team {
 public:
  /// `threads` counts the caller; 0 means every core that the process may use.
  explicit Team(int threads);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  [[nodiscard]] int size() const { return static_cast<int>(workers_.size()) + 1; }

  /// Calls `task(i)` for i in [0, count), in any order and on any thread. A task must not throw or
  /// call the team. The caller takes tasks from the front and workers from the back, so that
  /// successive loops over the same data tend to find it in their own cache.
  template <class Task>
  void for_each(int count, const Task& task) {
    if (count <= 1 || workers_.empty()) {
      for (int i = 0; i < count; ++i) task(i);
      return;
    }
    share(count, &task, [](const void* context, int i) { (*static_cast<const Task*>(context))(i); });
  }

  /// Runs `job()` on a worker beside later loops, or at once if there is no worker.
  /// The job must outlive `finish_background`, which must come before the next start.
  template <class Job>
  void start_background(Job& job) {
    post(&job, [](void* context) { (*static_cast<Job*>(context))(); });
  }

  /// Waits for the background job, if there is one, and rethrows what it threw.
  void finish_background();

 private:
  enum class JobState { none, posted, running };

  void share(int count, const void* context, void (*call)(const void*, int));
  void post(void* context, void (*call)(void*));
  bool run_one_task(bool from_front);
  bool run_posted_job();
  void wake_workers();
  void work();

  alignas(64) std::atomic<std::uint64_t> unclaimed_{0};  // first task in the high half, end in the low
  const void* task_context_ = nullptr;
  void (*task_call_)(const void*, int) = nullptr;
  alignas(64) std::atomic<int> unfinished_{0};

  alignas(64) std::atomic<JobState> job_state_{JobState::none};
  void* job_context_ = nullptr;
  void (*job_call_)(void*) = nullptr;
  std::exception_ptr job_error_;

  std::atomic<std::uint32_t> wake_count_{0};
  std::atomic<int> sleepers_{0};
  std::atomic<bool> stopping_{false};
  std::vector<std::thread> workers_;
};

}  // namespace nacre

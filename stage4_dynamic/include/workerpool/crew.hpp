#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/fast/cache_line.hpp>
#include <workerpool/metrics.hpp>
#include <workerpool/options.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// The scaling rules: when a worker is added, and when one retires.
//
// 1. The crew is never left short-handed. Whoever may have made it so (by queueing a task, taking
//    one, retiring or raising the limit) makes the change first and looks afterwards. Of two
//    threads that race, the later one therefore sees both changes.
// 2. A queued task always has a worker. With no worker the queue is closed: the last to retire
//    closes it, only if it is empty, and a submit that finds it so starts a worker first.
//
// mutex_ guards every change, except that workers move themselves in and out of idle_. The
// atomics let a submit see that there is nothing to do without taking it.
template <class Queue>
class Crew {
 public:
  // `start_thread` must start a thread that takes tasks from this crew, or throw.
  Crew(Queue& queue, const Options& options, std::function<void()> start_thread)
      : queue_(queue),
        start_thread_(std::move(start_thread)),
        threshold_(checked_threshold(options)),
        idle_timeout_(checked_idle_timeout(options)),
        min_(options.min_workers),
        max_(checked_max_workers(options.min_workers, options.max_workers)) {
    queue_.close();
  }

  // Throws if a thread cannot be started.
  void start_minimum() {
    const std::lock_guard lock(mutex_);
    while (!closed_ && workers_ < min_) add_worker();
  }

  // For a submit that found the queue closed. False if the pool is closed; true if the queue was
  // only unattended, and is worth another try. Throws if it needs a thread and cannot start one.
  bool revive() {
    const std::lock_guard lock(mutex_);
    if (closed_) return false;
    if (workers_ == 0) add_worker();
    return true;
  }

  void grow_if_needed() {
    if (!short_handed()) return;
    const std::lock_guard lock(mutex_);
    if (short_handed()) try_add_worker();
  }

  void resize(std::size_t min_workers, std::size_t max_workers) {
    const std::size_t checked_max = checked_max_workers(min_workers, max_workers);
    const std::lock_guard lock(mutex_);
    min_ = min_workers;
    max_ = checked_max;
    ++resizes_;
    queue_.wake_receivers();
    while ((!closed_ && workers_ < min_) || short_handed()) {
      if (!try_add_worker()) break;
    }
  }

  // Closes the queue for good. Workers retire as it runs dry.
  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    queue_.close();
  }

  // What a worker remembers between calls.
  struct Worker {
    std::uint64_t resizes_seen = 0;
  };

  // For an idle worker. With a task it becomes busy; without one it has retired.
  std::optional<Task> wait_for_task(Worker& worker) {
    const Deadline retire_at = deadline_after(idle_timeout_);
    Deadline deadline = retire_at;
    while (true) {
      if (std::optional<Task> task = receive_until(worker, deadline)) {
        --idle_;
        grow_if_needed();  // Before the task runs, since it may wait for the ones behind it.
        return task;
      }
      const bool timed_out = Clock::now() >= retire_at;
      const std::lock_guard lock(mutex_);
      if (try_retire(timed_out)) return std::nullopt;
      worker.resizes_seen = resizes_;
      // While this worker is idle the crew cannot grow, so only a resize can make it surplus.
      deadline = timed_out && workers_ <= min_ ? forever : retire_at;
    }
  }

  // For a busy worker. Never waits; without a task the worker becomes idle.
  std::optional<Task> next_task(const Worker& worker) {
    std::optional<Task> task = receive_until(worker, no_wait);
    if (!task) ++idle_;
    return task;
  }

  // Fills in workers, peak_workers and running.
  void report(Metrics& metrics) const {
    const std::lock_guard lock(mutex_);
    metrics.workers = workers_;
    metrics.peak_workers = peak_;
    metrics.running = workers_ - idle_;
  }

 private:
  bool short_handed() const { return workers_ < max_ && idle_ == 0 && queue_.size() >= threshold_; }

  // After a resize, a worker takes no task until it has checked that it is still wanted.
  std::optional<Task> receive_until(const Worker& worker, Deadline deadline) {
    return queue_.receive_until(deadline, [&] { return resizes_ != worker.resizes_seen; });
  }

  // The rest need mutex_.

  // The new worker counts as idle from before it starts, so one backlog adds one worker.
  void add_worker() {
    count_in();
    try {
      start_thread_();
    } catch (...) {
      count_out();
      throw;
    }
    peak_ = std::max<std::size_t>(peak_, workers_);
    if (workers_ == 1) queue_.reopen();
  }

  bool try_add_worker() {
    try {
      add_worker();
      return true;
    } catch (const std::exception&) {
      return false;  // The workers there are carry on, and the next backlog tries again.
    }
  }

  bool try_retire(bool timed_out) {
    const bool surplus = workers_ > max_;
    const bool unneeded = closed_ || (timed_out && workers_ > min_);
    if (!surplus && !unneeded) return false;
    count_out();
    if (surplus || (workers_ == 0 ? queue_.close_if_empty() : queue_.size() == 0)) return true;
    count_in();  // A task has just arrived, and its submitter may be counting on this worker.
    return false;
  }

  void count_in() {
    ++workers_;
    ++idle_;
  }

  void count_out() {
    --idle_;
    --workers_;
  }

  Queue& queue_;
  const std::function<void()> start_thread_;
  const std::size_t threshold_;
  const std::chrono::milliseconds idle_timeout_;

  std::size_t min_;
  std::atomic<std::size_t> max_;
  std::atomic<std::size_t> workers_ = 0;
  std::atomic<std::uint64_t> resizes_ = 0;
  std::size_t peak_ = 0;
  bool closed_ = false;

  // Changes often, so it is kept away from the fields that every submit reads.
  alignas(fast::cache_line) std::atomic<std::size_t> idle_ = 0;
  mutable std::mutex mutex_;
};

}  // namespace workerpool::detail

#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <unordered_set>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/counting/worker_counters.hpp>
#include <workerpool/detail/queue/overflow.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/detail/wait_until.hpp>

namespace workerpool::detail {

// Adds up the workers' counters, and so knows when the pool is idle.
//
// A worker changes running_ only at each end of a run of tasks. As it stops, it lowers running_
// and then reads waiters_, while a waiter raises waiters_ and then reads running_. So either the
// worker wakes the waiter, or the waiter sees that the worker has stopped.
//
// mutex_ guards workers_ and others_, so a worker's counts are in one of them and never in both.
class TaskCounts {
 public:
  struct Totals {
    std::uint64_t completed = 0;
    std::uint64_t failed = 0;
    std::uint64_t cancelled = 0;
    std::uint64_t finished = 0;
  };

  explicit TaskCounts(const Overflow& overflow) : overflow_(overflow) {}

  void add_worker(const WorkerCounters& counters) {
    const std::lock_guard lock(mutex_);
    workers_.insert(&counters);
    announce_if_idle();  // Its start hook may have run a job.
  }

  void remove_worker(WorkerCounters& counters) {
    const std::lock_guard lock(mutex_);
    workers_.erase(&counters);
    add(others_, counters);
    for (Counter* counter : {&counters.completed, &counters.failed, &counters.finished}) {
      counter->reset();
    }
  }

  void start_running() { ++running_; }

  void stop_running() {
    if (--running_ > 0 || waiters_ == 0) return;
    const std::lock_guard lock(mutex_);
    announce_if_idle();
  }

  std::size_t running() const { return running_; }

  // For tasks that were cancelled, or that left the queue, without a worker's help.
  void count_elsewhere(std::size_t cancelled, std::size_t finished) {
    const std::lock_guard lock(mutex_);
    others_.cancelled += cancelled;
    others_.finished += finished;
    announce_if_idle();
  }

  Totals totals() const {
    const std::lock_guard lock(mutex_);
    return sum();
  }

  // Returns false if the deadline comes first.
  bool wait_until_idle(Deadline deadline) {
    std::unique_lock lock(mutex_);
    ++waiters_;
    const bool idle = wait_until(idle_, lock, deadline, [this] { return is_idle(); });
    --waiters_;
    return idle;
  }

 private:
  static void add(Totals& totals, const WorkerCounters& counters) {
    totals.completed += counters.completed.read();
    totals.failed += counters.failed.read();
    totals.finished += counters.finished.read();
  }

  // The rest need mutex_.

  Totals sum() const {
    Totals totals = others_;
    for (const WorkerCounters* counters : workers_) add(totals, *counters);
    return totals;
  }

  // A job can still be running, or being cancelled, after a worker has thrown its ticket away.
  bool is_idle() const {
    if (running_ > 0) return false;
    const Totals totals = sum();  // First, so that the queue's counts cover it.
    return totals.finished == overflow_.total_kept() &&
           totals.completed + totals.failed + totals.cancelled == overflow_.total_sent();
  }

  void announce_if_idle() {
    if (waiters_ > 0 && is_idle()) idle_.notify_all();
  }

  const Overflow& overflow_;
  alignas(tuning::cache_line) std::atomic<std::size_t> running_ = 0;
  std::atomic<std::size_t> waiters_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable idle_;
  std::unordered_set<const WorkerCounters*> workers_;
  Totals others_;
};

}  // namespace workerpool::detail

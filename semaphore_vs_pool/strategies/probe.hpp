#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include <comparison/work.hpp>

#include "histogram.hpp"

namespace comparison {

// What happened to one task, in nanoseconds from the start of the run.
struct TaskRecord {
  std::int64_t arrived = 0;   // With a rate, when it was due; otherwise the same as `offered`.
  std::int64_t offered = 0;   // The producer's call began...
  std::int64_t answered = 0;  // ...and returned.
  std::int64_t started = 0;
  std::int64_t ended = 0;
  std::size_t thread = 0;  // From 1, in the order of their first tasks.
  bool blocked = false;    // There was no room, and the producer waited for some.
  bool rejected = false;   // There was no room, and the task never ran.
};

// The life of one thread, on the same clock.
struct ThreadRecord {
  std::int64_t started = 0;
  std::int64_t ended = 0;
  std::size_t thread = 0;   // As in TaskRecord, or 0 if it ran no task.
  bool supervises = false;  // It started other threads.
};

class Probe;

// The task that every strategy is given. Two words, so that no strategy allocates to hold it.
struct Job {
  Probe* probe;
  std::int64_t note;  // How closely to watch it: see Probe.

  void operator()() const;
};

// Runs the work, and watches from inside the tasks. Reading the clock, or changing a counter that
// other cores share, costs more than `tuned` spends on a whole task; so there is a choice of jobs,
// from the cheapest to the most telling. Read the figures after the runner's threads have ended.
//
// threads_mutex_ guards threads_.
class Probe {
 public:
  explicit Probe(Work work, std::span<TaskRecord> records = {}) : work_(work), records_(records) {
    current_ = this;
  }

  // There is one probe at a time, and it outlives the runners that it watches.
  static Probe& current() { return *current_; }

  // Only adds to tasks_run, unless it is a thread's first task.
  Job plain_job() { return {this, plain}; }
  // Also counts towards peak_concurrency.
  Job counted_job() { return {this, counted}; }
  // Also adds to waits and responses. For a probe without records.
  Job timed_job(std::int64_t arrived) { return {this, arrived}; }
  // Also fills in its record. For a probe with records.
  Job recorded_job(std::size_t index) { return {this, static_cast<std::int64_t>(index)}; }

  void run(std::int64_t note) {
    if (++tally_.tasks == 1) {
      tally_.thread = ++threads_seen_;
    } else if (note == plain) {
      return work_();
    }
    if (note < 0) return run_counted();
    if (records_.empty()) return run_timed(note, now());
    run_recorded(records_[static_cast<std::size_t>(note)]);
  }

  // Called by a thread that has just started another.
  void count_new_thread() {
    ++threads_created_;
    tally_.supervises = true;
  }

  // Called by a new thread, with all that it is to do.
  template <class Body>
  void run_thread(Body& body) {
    const std::int64_t started = records_.empty() ? 0 : now();
    body();
    tasks_run_ += tally_.tasks;
    if (records_.empty()) return;
    const std::lock_guard lock(threads_mutex_);
    threads_.push_back({started, now(), tally_.thread, tally_.supervises});
  }

  // Nanoseconds since the probe was made.
  std::int64_t now() const { return std::chrono::nanoseconds(Clock::now() - epoch_).count(); }

  std::uint64_t tasks_run() const { return tasks_run_; }
  std::size_t peak_concurrency() const { return peak_; }
  const Histogram& waits() const { return waits_; }
  const Histogram& responses() const { return responses_; }
  const std::vector<ThreadRecord>& threads() const { return threads_; }

  // May be read during the run.
  std::uint64_t threads_created() const { return threads_created_; }
  std::size_t recorded_starts() const { return recorded_starts_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::int64_t plain = -1;
  static constexpr std::int64_t counted = -2;

  // One thread's own count, which run_thread hands in.
  struct Tally {
    std::uint64_t tasks;
    std::size_t thread;
    bool supervises;
  };

  void run_counted() {
    const std::size_t running = ++running_;
    std::size_t peak = peak_;
    while (peak < running && !peak_.compare_exchange_weak(peak, running)) continue;
    work_();
    --running_;
  }

  void run_timed(std::int64_t arrived, std::int64_t started) {
    waits_.add(static_cast<std::uint64_t>(started - arrived));
    run_counted();
    responses_.add(static_cast<std::uint64_t>(now() - arrived));
  }

  void run_recorded(TaskRecord& record) {
    ++recorded_starts_;
    record.thread = tally_.thread;
    record.started = now();
    run_timed(record.arrived, record.started);
    record.ended = now();
  }

  static inline Probe* current_ = nullptr;
  static inline thread_local Tally tally_{};

  const Work work_;
  const std::span<TaskRecord> records_;
  Histogram waits_;
  Histogram responses_;
  const Clock::time_point epoch_ = Clock::now();  // After those, whose zeroing is not the run's.

  // Written by many threads, so kept off the cache lines that every task reads.
  alignas(128) std::atomic<std::size_t> running_ = 0;
  std::atomic<std::size_t> peak_ = 0;
  std::atomic<std::size_t> threads_seen_ = 0;
  std::atomic<std::size_t> recorded_starts_ = 0;
  std::atomic<std::uint64_t> tasks_run_ = 0;
  std::atomic<std::uint64_t> threads_created_ = 0;
  std::mutex threads_mutex_;
  std::vector<ThreadRecord> threads_;
};

inline void Job::operator()() const {
  probe->run(note);
}

}  // namespace comparison

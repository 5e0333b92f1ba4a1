#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>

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
class Probe {
 public:
  explicit Probe(Work work, std::span<TaskRecord> records = {}) : work_(work), records_(records) {}

  // Only adds to tasks_run, unless it is a thread's first task.
  Job plain_job() { return {this, plain}; }
  // Also counts towards peak_concurrency.
  Job counted_job() { return {this, counted}; }
  // Also adds its wait to waits. For a probe without records.
  Job timed_job(std::int64_t arrived) { return {this, arrived}; }
  // Also fills in its record. For a probe with records.
  Job recorded_job(std::size_t index) { return {this, static_cast<std::int64_t>(index)}; }

  void run(std::int64_t note) {
    thread_local Tally tally(*this);
    const bool first_on_this_thread = ++tally.tasks == 1;
    if (note == plain && !first_on_this_thread) return work_();
    if (note < 0) return run_counted();
    if (records_.empty()) return run_timed(note, now());
    run_recorded(records_[static_cast<std::size_t>(note)], tally.thread);
  }

  // Nanoseconds since the probe was made.
  std::int64_t now() const { return std::chrono::nanoseconds(Clock::now() - epoch_).count(); }

  std::uint64_t tasks_run() const { return tasks_run_; }
  std::size_t peak_concurrency() const { return peak_; }
  const Histogram& waits() const { return waits_; }

  // May be read during the run.
  std::size_t recorded_starts() const { return recorded_starts_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::int64_t plain = -1;
  static constexpr std::int64_t counted = -2;

  // One thread's own count, handed in when the thread ends. A thread serves one probe only.
  struct Tally {
    explicit Tally(Probe& owner) : probe(owner), thread(++owner.threads_seen_) {}
    ~Tally() { probe.tasks_run_ += tasks; }

    Probe& probe;
    std::size_t thread;
    std::uint64_t tasks = 0;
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
  }

  void run_recorded(TaskRecord& record, std::size_t thread) {
    ++recorded_starts_;
    record.thread = thread;
    record.started = now();
    run_timed(record.arrived, record.started);
    record.ended = now();
  }

  const Work work_;
  const std::span<TaskRecord> records_;
  Histogram waits_;
  const Clock::time_point epoch_ = Clock::now();  // After waits_, whose zeroing is not the run's.

  // Written by many threads, so kept off the cache lines that every task reads.
  alignas(128) std::atomic<std::size_t> running_ = 0;
  std::atomic<std::size_t> peak_ = 0;
  std::atomic<std::size_t> threads_seen_ = 0;
  std::atomic<std::size_t> recorded_starts_ = 0;
  std::atomic<std::uint64_t> tasks_run_ = 0;
};

inline void Job::operator()() const {
  probe->run(note);
}

}  // namespace comparison

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "strategy.hpp"

namespace comparison {

enum class Outcome { crashed, ok, skipped, out_of_memory, out_of_threads, thread_cap };

// What was observed in one run. Times are in nanoseconds.
struct Figures {
  Outcome outcome = Outcome::crashed;  // Until the run lives to say otherwise.
  std::uint64_t tasks_run = 0;
  std::uint64_t rejected = 0;
  std::uint64_t threads_created = 0;
  std::uint64_t peak_concurrency = 0;
  std::uint64_t peak_memory_kib = 0;
  std::uint64_t waits_sampled = 0;
  std::int64_t wall = 0;
  std::int64_t cpu = 0;
  std::int64_t wait_p50 = 0;
  std::int64_t wait_p99 = 0;

  double tasks_per_second() const {
    return 1e9 * static_cast<double>(tasks_run) / static_cast<double>(wall);
  }
};

// One run, task by task.
struct Recording {
  Figures figures;
  std::span<const TaskRecord> tasks;
  std::shared_ptr<const void> memory;  // Keeps `tasks` alive.
};

// What became of one strategy.
struct Row {
  Strategy strategy;
  Figures figures{};   // The run with the median wall time. After a failure, only the outcome.
  std::string note{};  // Why, if the outcome is not ok.
  std::int64_t fastest_wall = 0;
  std::int64_t slowest_wall = 0;
  Recording recording{};  // One more run, if a timeline or a trace was asked for.

  bool ok() const { return figures.outcome == Outcome::ok; }
  std::string name() const { return std::string(strategy.name); }
};

}  // namespace comparison

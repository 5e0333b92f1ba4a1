#pragma once

#include <cstdint>
#include <string>
#include <vector>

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
  std::int64_t response_p99 = 0;

  double tasks_per_second() const {
    return 1e9 * static_cast<double>(tasks_run) / static_cast<double>(wall);
  }
};

// One run. The lists are empty unless it was recorded.
struct Recording {
  Figures figures;
  std::vector<TaskRecord> tasks{};
  std::vector<ThreadRecord> threads{};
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

  void fail(Outcome outcome, const std::string& why) {
    figures.outcome = outcome;
    note = why;
  }
};

}  // namespace comparison

#include "measure.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <ctime>
#include <new>
#include <string>
#include <system_error>

#include "child_process.hpp"
#include "options.hpp"
#include "producer.hpp"
#include "progress.hpp"
#include "text.hpp"
#include "thread_count.hpp"

namespace comparison {
namespace {

std::int64_t cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

std::uint64_t peak_memory_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss);
}

constexpr int out_of_memory_status = 12;

[[noreturn]] void exit_out_of_memory() {
  std::_Exit(out_of_memory_status);
}

// Ends the process from whichever thread is refused memory, before a strategy can swallow the
// std::bad_alloc or be terminated by it. The C library does not throw, but aborts: for instance,
// when it has no memory to register the destructor of a thread_local.
void exit_when_memory_is_refused() {
  std::set_new_handler(exit_out_of_memory);
  std::signal(SIGABRT, [](int) {
    if (errno == ENOMEM) exit_out_of_memory();
  });
}

// The whole life of a child process.
[[noreturn]] void run_and_exit(const Settings& settings, const Strategy& strategy,
                               std::span<TaskRecord> records, Figures& figures) {
  exit_when_memory_is_refused();
  const std::int64_t cpu_before = cpu_time();
  Probe probe(settings.work, records);
  std::unique_ptr<Runner> runner;  // Outlives the `try`: a run that has failed is not drained.
  try {
    runner = strategy.make(settings.limits);
    Producer producer(settings, strategy, *runner, probe);
    records.empty() ? producer.offer_all() : producer.offer_all_recorded(records);
    runner->close();
    figures.wall = probe.now();
    figures.cpu = cpu_time() - cpu_before;
    figures.tasks_run = probe.tasks_run();
    figures.rejected = producer.rejected();
    figures.peak_concurrency = probe.peak_concurrency();
    figures.peak_memory_kib = peak_memory_kib();
    figures.waits_sampled = probe.waits().count();
    figures.wait_p50 = static_cast<std::int64_t>(probe.waits().percentile(50));
    figures.wait_p99 = static_cast<std::int64_t>(probe.waits().percentile(99));
    figures.outcome = Outcome::ok;
  } catch (const TooManyThreads&) {
    figures.outcome = Outcome::thread_cap;
  } catch (const std::bad_alloc&) {  // From an allocator that does not use operator new.
    exit_out_of_memory();
  } catch (const std::system_error&) {
    figures.outcome = Outcome::out_of_threads;
  }
  figures.threads_created = threads_created();
  std::_Exit(EXIT_SUCCESS);
}

void fail(Row& row, Outcome outcome, const std::string& note) {
  row.figures.outcome = outcome;
  row.note = note;
}

void fail_for_memory(Row& row) {
  fail(row, Outcome::out_of_memory, "ran out of memory");
}

// One run's figures. If the run fails, the row is made to say why.
Figures run_once(const Settings& settings, Row& row, std::span<TaskRecord> records = {}) {
  const auto figures = share_with_children<Figures>(1);
  const Ending ending =
      run_in_child([&] { run_and_exit(settings, row.strategy, records, *figures); });

  if (figures->outcome == Outcome::out_of_threads) {
    fail(row, Outcome::out_of_threads,
         "the system ran out of threads, or of memory for them, after starting " +
             with_commas(figures->threads_created));
  } else if (figures->outcome == Outcome::thread_cap) {
    fail(row, Outcome::thread_cap,
         "stopped at the cap of " + count_of(settings.limits.live_threads, "thread") +
             " alive at once");
  } else if (ending.status == out_of_memory_status) {
    fail_for_memory(row);
  } else if (ending.killed()) {
    fail(row, Outcome::crashed, "its process was killed, perhaps because memory ran out");
  } else if (ending.signal != 0) {
    fail(row, Outcome::crashed, "its process ended with signal " + std::to_string(ending.signal));
  } else if (ending.status != 0) {
    fail(row, Outcome::crashed,
         "its process ended with exit status " + std::to_string(ending.status));
  }
  return *figures;
}

// Recording costs memory and time, so it has a run of its own, whose figures stay out of the table.
void record(const Settings& settings, Row& row) {
  try {
    const auto memory = share_with_children<TaskRecord>(settings.tasks);
    const std::span records(memory.get(), settings.tasks);
    const Figures figures = run_once(settings, row, records);
    if (row.ok()) row.recording = {figures, records, memory};
  } catch (const std::bad_alloc&) {
    fail_for_memory(row);
  }
  if (!row.ok()) row.note = "while recording: " + row.note;
}

void keep_median(std::vector<Figures>& runs, Row& row) {
  std::ranges::sort(runs, {}, &Figures::wall);
  row.figures = runs[(runs.size() - 1) / 2];
  row.fastest_wall = runs.front().wall;
  row.slowest_wall = runs.back().wall;
}

}  // namespace

// The strategies take turns, so that a machine that slows down for a while slows them all.
std::vector<Row> measure(const Settings& settings) {
  std::vector<Row> rows;
  for (const Strategy& strategy : settings.strategies) {
    rows.push_back({strategy});
    if (const auto why = obstacle(strategy, settings)) {
      fail(rows.back(), Outcome::skipped, "skipped: " + *why);
    }
  }

  std::vector<std::vector<Figures>> runs(rows.size());
  const std::size_t turns = (settings.repeat + (settings.records() ? 1 : 0)) * rows.size();
  Progress progress(turns);
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const std::size_t index = turn % rows.size();
    Row& row = rows[index];
    if (!row.note.empty()) continue;
    progress.begin_run(turn, row.strategy.name);
    if (runs[index].size() == settings.repeat) {
      record(settings, row);
    } else {
      runs[index].push_back(run_once(settings, row));
      if (runs[index].size() == settings.repeat && row.note.empty()) keep_median(runs[index], row);
    }
  }
  return rows;
}

}  // namespace comparison

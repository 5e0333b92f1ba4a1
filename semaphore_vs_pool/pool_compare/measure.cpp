#include "measure.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <ctime>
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

// The whole life of a child process.
[[noreturn]] void run_and_exit(const Settings& settings, const Strategy& strategy,
                               std::span<TaskRecord> records, Figures& figures) {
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
  } catch (const std::system_error&) {
    figures.outcome = Outcome::out_of_threads;
  }
  figures.threads_created = threads_created();
  std::_Exit(EXIT_SUCCESS);
}

// Adds one run to the row: it leaves its figures there, and its note or recording if it has one.
void run_once(const Settings& settings, bool record, Row& row) {
  const auto figures = share_with_children<Figures>(1);
  const auto memory = record ? share_with_children<TaskRecord>(settings.tasks) : nullptr;
  const std::span records(memory.get(), record ? settings.tasks : 0);
  const auto bad_end =
      run_in_child([&] { run_and_exit(settings, row.strategy, records, *figures); });

  row.figures = *figures;
  if (row.figures.outcome == Outcome::out_of_threads) {
    row.note =
        "the system ran out of threads after starting " + with_commas(row.figures.threads_created);
  } else if (row.figures.outcome == Outcome::thread_cap) {
    row.note = "stopped at the cap of " + count_of(settings.limits.live_threads, "thread") +
               " alive at once";
  } else if (bad_end) {
    row.figures.outcome = Outcome::crashed;
    row.note = "its process ended with " + *bad_end;
  } else if (record) {
    row.recording = {row.figures, records, memory};
  }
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
      rows.back().figures.outcome = Outcome::skipped;
      rows.back().note = "skipped: " + *why;
    }
  }

  std::vector<std::vector<Figures>> runs(rows.size());
  Progress progress(settings.repeat * rows.size());
  for (std::size_t turn = 0; turn < settings.repeat * rows.size(); ++turn) {
    const std::size_t index = turn % rows.size();
    Row& row = rows[index];
    if (!row.note.empty()) continue;
    progress.begin_run(turn, row.strategy.name);
    const bool last = runs[index].size() + 1 == settings.repeat;
    run_once(settings, last && settings.records(), row);
    runs[index].push_back(row.figures);
    if (last && row.ok()) keep_median(runs[index], row);
  }
  return rows;
}

}  // namespace comparison

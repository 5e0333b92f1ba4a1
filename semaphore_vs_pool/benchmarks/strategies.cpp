// Every strategy, by task length and by task count:
//
//   by_length/<strategy>/<cpu or sleep>/<nanoseconds>
//   by_count/<strategy>/<tasks>                           (empty tasks)
//
// An iteration makes the runner, submits the tasks and closes it, so a pool pays for its threads
// and the clock stops only when every task has run. ns_per_task is that time over the tasks.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <string>

#include <benchmark/benchmark.h>

#include <comparison/work.hpp>

#include "probe.hpp"
#include "strategy.hpp"

namespace {

using namespace comparison;
using namespace std::chrono_literals;

constexpr Limits limits{.workers = 2, .min_workers = 2, .queue = 1024};

void run_tasks(benchmark::State& state, const Strategy& strategy, Work work, std::int64_t tasks) {
  Probe probe(work);
  const std::int64_t start = probe.now();
  for ([[maybe_unused]] auto iteration : state) {
    const auto runner = strategy.make(limits);
    for (std::int64_t task = 0; task < tasks; ++task) runner->submit(probe.plain_job());
    runner->close();
  }
  const std::int64_t elapsed = probe.now() - start;
  const auto submitted = static_cast<std::uint64_t>(state.iterations() * tasks);
  if (probe.tasks_run() != submitted) state.SkipWithError("not every task ran exactly once");
  state.counters["ns_per_task"] = static_cast<double>(elapsed) / static_cast<double>(submitted);
  state.counters["tasks"] = static_cast<double>(tasks);
  state.counters["workers"] = limits.workers;
}

void add(const std::string& name, const Strategy& strategy, Work work, std::int64_t tasks) {
  benchmark::RegisterBenchmark(name.c_str(), run_tasks, strategy, work, tasks)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

// Enough tasks to hide the making of a pool, and few enough for about 0.1 s of work.
void add_by_length(const std::string& kind, Work work) {
  const std::int64_t tasks =
      std::clamp<std::int64_t>(100ms / std::max(work.length(), 1ns), 20, 10'000);
  const std::string suffix = "/" + kind + "/" + std::to_string(work.length().count());
  for (const Strategy& strategy : strategies) {
    add("by_length/" + std::string(strategy.name) + suffix, strategy, work, tasks);
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  using Length = std::chrono::nanoseconds;
  for (const Length length :
       std::initializer_list<Length>{0ns, 100ns, 1us, 10us, 100us, 1ms, 10ms}) {
    add_by_length("cpu", Work::cpu(length));
  }
  // A shorter sleep would measure only the system's timer.
  for (const Length length : std::initializer_list<Length>{100us, 1ms, 10ms}) {
    add_by_length("sleep", Work::sleep(length));
  }
  for (const std::int64_t tasks : {1, 10, 100, 1'000, 10'000}) {
    for (const Strategy& strategy : strategies) {
      add("by_count/" + std::string(strategy.name) + "/" + std::to_string(tasks), strategy, {},
          tasks);
    }
  }

  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

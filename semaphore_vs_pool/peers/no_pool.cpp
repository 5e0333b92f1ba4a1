// Perfect use of two cores: the same work, split between two threads, with nothing handed off.
#include <cstdint>
#include <thread>

#include <benchmark/benchmark.h>

#include "workloads.hpp"

namespace {

using namespace std::chrono_literals;

void split_in_advance(benchmark::State& state) {
  const peers::Work work = peers::Work::cpu(10us);
  const auto run = [&work](std::int64_t tasks) {
    for (std::int64_t i = 0; i < tasks; ++i) work();
  };
  const std::int64_t tasks = state.max_iterations;
  while (state.KeepRunningBatch(tasks)) {
    std::thread other(run, tasks / 2);
    run(tasks - tasks / 2);
    other.join();
  }
}

BENCHMARK(split_in_advance)->Name("cpu_10us/no_pool")->MeasureProcessCPUTime()->UseRealTime();

}  // namespace

// What the work costs with nothing handed off: split in advance, or done by one thread.
#include <cstdint>
#include <thread>

#include <benchmark/benchmark.h>

#include "dividing.hpp"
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

struct OneThread {
  template <class F>
  void enter(F function) {
    function();
  }

  template <class A, class B>
  void fork_join(A a, B b) {
    a();
    b();
  }

  template <class F>
  void loop(int count, F body) {
    for (int i = 0; i < count; ++i) body(i);
    benchmark::ClobberMemory();
  }

  template <class F>
  void uneven_loop(int count, F body) {
    loop(count, body);
  }
};

const peers::Divider<OneThread> divider("one_thread");

}  // namespace

#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <comparison/work.hpp>

#include "busy_machine.hpp"
#include "finish_line.hpp"

// Every workload, written once over an adapter. An adapter is made from a Shape and has
// `submit(f)`; if its pool has futures, it also has `async(f)`, whose result has `get()`. If it
// has groups, `group()` makes one, with `run(f)` and `wait()`. Ours also have `group(limit)` and
// `result_group()`.
//
// One benchmark iteration is one task, so the reported times are per task. The clock runs from the
// first submit until the last task has finished. Making and closing the pool are outside it.
namespace peers {

using namespace std::chrono_literals;
using comparison::Work;

struct Shape {
  std::size_t workers = 2;
  std::size_t capacity = 1024;  // Unbounded pools ignore it.
  bool busy_machine = false;
};

// On a cache line of its own, since every task reads it.
struct alignas(64) Load {
  std::int64_t producers = 1;
  Work work{};
  Work then{};
  std::chrono::nanoseconds gap{0};  // Between submits.
};

template <class Adapter, std::size_t CaptureWords = 3>
void hand_off(benchmark::State& state, Shape shape, const Load& load) {
  FinishLine finish;
  Adapter pool(shape);
  const auto produce = [&](std::int64_t tasks) {
    for (std::int64_t i = 0; i < tasks; ++i) {
      pool.submit([&finish, &load, padding = std::array<std::int64_t, CaptureWords - 2>{i}] {
        benchmark::DoNotOptimize(std::int64_t{padding[0]});
        load.work();
        load.then();
        finish.cross();
      });
      if (load.gap > 0ns) std::this_thread::sleep_for(load.gap);
    }
  };
  const std::int64_t tasks = state.max_iterations;
  while (state.KeepRunningBatch(tasks)) {
    const std::int64_t share = tasks / load.producers;
    std::vector<std::thread> others;
    for (std::int64_t i = 1; i < load.producers; ++i) others.emplace_back(produce, share);
    produce(tasks - share * (load.producers - 1));
    for (std::thread& other : others) other.join();
    finish.wait_for(tasks);
  }
}

// Asks for `batch` results, then collects them. A batch of one is a round trip.
template <class Adapter>
void futures(benchmark::State& state, Shape shape, std::int64_t batch) {
  Adapter pool(shape);
  const auto ask = [&pool, batch](std::int64_t i) {
    return pool.async([i, batch, one = std::int64_t{1}] { return i + batch * one; });
  };
  std::vector<decltype(ask(0))> pending;
  while (state.KeepRunningBatch(batch)) {
    for (std::int64_t i = 0; i < batch; ++i) pending.push_back(ask(i));
    std::int64_t expected = batch;
    for (auto& future : pending) {
      if (future.get() != expected++) state.SkipWithError("a future held the wrong value");
    }
    pending.clear();
  }
}

template <class Adapter, std::size_t... Limit>
void group(benchmark::State& state, Shape shape, std::int64_t size) {
  Adapter pool(shape);
  while (state.KeepRunningBatch(size)) {
    auto tasks = pool.group(Limit...);
    for (std::int64_t i = 0; i < size; ++i) {
      tasks.run([i, size, one = std::int64_t{1}] { benchmark::DoNotOptimize(i + size * one); });
    }
    tasks.wait();
  }
}

template <class Adapter>
void result_group(benchmark::State& state, Shape shape, std::int64_t size) {
  Adapter pool(shape);
  while (state.KeepRunningBatch(size)) {
    auto tasks = pool.result_group();
    for (std::int64_t i = 0; i < size; ++i) {
      tasks.run([i, size, one = std::int64_t{1}] { return i + size * one; });
    }
    for (auto& result : tasks) benchmark::DoNotOptimize(result.value());
  }
}

// Submits a task that submits two more, and so on, making `tasks` in all.
template <class Adapter>
void submit_tree(Adapter& pool, FinishLine& finish, std::int64_t tasks) {
  if (tasks == 0) return;
  pool.submit([&pool, &finish, below = tasks - 1] {
    submit_tree(pool, finish, below / 2);
    submit_tree(pool, finish, below - below / 2);
    finish.cross();
  });
}

template <class Adapter>
void tree(benchmark::State& state, Shape shape, std::int64_t size) {
  FinishLine finish;
  Adapter pool(shape);
  for (std::int64_t submitted = size; state.KeepRunningBatch(size); submitted += size) {
    submit_tree(pool, finish, size);
    finish.wait_for(submitted);
  }
}

// Reports the 99th percentile of the time from a submit to the start of its task.
template <class Adapter>
void latency(benchmark::State& state, Shape shape, std::chrono::nanoseconds gap) {
  using Clock = std::chrono::steady_clock;
  std::vector<std::chrono::nanoseconds> waits(static_cast<std::size_t>(state.max_iterations));
  FinishLine finish;
  Adapter pool(shape);
  while (state.KeepRunningBatch(state.max_iterations)) {
    for (std::chrono::nanoseconds& wait : waits) {
      pool.submit([&finish, &wait, submitted = Clock::now()] {
        wait = Clock::now() - submitted;
        finish.cross();
      });
      std::this_thread::sleep_for(gap);
    }
    finish.wait_for(state.max_iterations);
  }
  std::sort(waits.begin(), waits.end());
  state.counters["ns_per_task"] = static_cast<double>(waits[waits.size() * 99 / 100].count());
}

// Registers workloads under the name <workload>/<pool>.
template <class Adapter>
class Contender {
 public:
  explicit Contender(std::string name) : name_(std::move(name)) {}

  // The workloads with one producer and no more workers than cores.
  void add_core_each_workloads() const {
    add("empty", hand_off<Adapter>, Shape{}, Load{});
    add("cpu_10us", hand_off<Adapter>, Shape{}, Load{.work = Work::cpu(10us)});
    add("trickle", hand_off<Adapter>, Shape{}, Load{.gap = 1ms});
    add("latency", latency<Adapter>, Shape{}, 50us);
    if constexpr (has_futures) {
      add("futures", futures<Adapter>, Shape{}, 1000);
      add("round_trip", futures<Adapter>, Shape{}, 1);
    }
  }

  void add_crowded_workloads() const {
    add("empty_4_producers", hand_off<Adapter>, Shape{}, Load{.producers = 4});
    add("empty_16_workers", hand_off<Adapter>, Shape{.workers = 16}, Load{});
    add("busy_empty", beside_busy_processes<hand_off<Adapter>, Load>, Shape{}, Load{});
    if constexpr (has_futures) {
      add("tree", tree<Adapter>, Shape{}, 100'000);
      add("busy_futures", beside_busy_processes<futures<Adapter>, std::int64_t>, Shape{}, 1000);
      add("busy_round_trip", beside_busy_processes<futures<Adapter>, std::int64_t>, Shape{}, 1);
    }
  }

  void add_group_workloads() const {
    if constexpr (requires(Adapter pool) { pool.group(); }) {
      for (const std::int64_t size : {1, 8, 1000, 100'000}) {
        add("group:" + std::to_string(size), group<Adapter>, Shape{}, size);
      }
    }
    if constexpr (requires(Adapter pool) { pool.result_group(); }) {
      add("group:limit_2", group<Adapter, 2>, Shape{}, 1000);
      add("group:limit_64", group<Adapter, 64>, Shape{}, 1000);
      add("group:results_8", result_group<Adapter>, Shape{}, 8);
      add("group:results_1000", result_group<Adapter>, Shape{}, 1000);
    }
  }

  // Sizes that it was not built for.
  void add_awkward_workloads() const {
    add("capacity_1", hand_off<Adapter>, Shape{.capacity = 1}, Load{});
    add("capacity_1_8_producers", hand_off<Adapter>, Shape{.capacity = 1}, Load{.producers = 8});
    add("capacity_37", hand_off<Adapter>, Shape{.workers = 3, .capacity = 37}, Load{});
    add("capacity_100000", hand_off<Adapter>, Shape{.capacity = 100'000}, Load{});
    add("1_worker", hand_off<Adapter>, Shape{.workers = 1}, Load{});
    add("64_workers", hand_off<Adapter>, Shape{.workers = 64}, Load{});
    add("32_producers", hand_off<Adapter>, Shape{}, Load{.producers = 32});
    add("capture_40_bytes", hand_off<Adapter, 5>, Shape{}, Load{});
    add("capture_256_bytes", hand_off<Adapter, 32>, Shape{}, Load{});
    add("cpu_1us", hand_off<Adapter>, Shape{}, Load{.work = Work::cpu(1us)});
    if constexpr (has_futures) {
      add("futures_10", futures<Adapter>, Shape{}, 10);
      add("futures_50000", futures<Adapter>, Shape{}, 50'000);
    }
  }

  // One setting at a time, for the page on sizing.
  void add_sweeps() const {
    for (const std::size_t workers : {1U, 2U, 4U, 8U, 16U, 32U, 64U, 128U, 256U, 512U}) {
      const Shape shape{.workers = workers};
      const std::string at = ":" + std::to_string(workers);
      add("workers_computing" + at, hand_off<Adapter>, shape, Load{.work = Work::cpu(100us)});
      add("workers_waiting" + at, hand_off<Adapter>, shape,
          Load{.work = Work::cpu(100us), .then = Work::sleep(2ms)});
    }
    for (const std::size_t capacity : {1U, 4U, 16U, 64U, 256U, 1024U, 4096U, 65'536U}) {
      const Shape shape{.capacity = capacity};
      const std::string at = ":" + std::to_string(capacity);
      add("capacity_empty" + at, hand_off<Adapter>, shape, Load{});
      add("capacity_10us" + at, hand_off<Adapter>, shape, Load{.work = Work::cpu(10us)});
    }
  }

 private:
  static constexpr bool has_futures = requires(Adapter pool, int (*f)()) { pool.async(f); };

  template <auto Workload, class Size>
  static void beside_busy_processes(benchmark::State& state, Shape shape, const Size& size) {
    const BusyMachine busy;
    shape.busy_machine = true;
    Workload(state, shape, size);
  }

  template <class Workload, class Size>
  void add(const std::string& workload, Workload run, Shape shape, const Size& size) const {
    benchmark::RegisterBenchmark((workload + "/" + name_).c_str(), run, shape, size)
        ->MeasureProcessCPUTime()
        ->UseRealTime();
  }

  std::string name_;
};

// Call from the initialiser of a variable, so that linking an adapter in is what enters it.
template <class Adapter>
Contender<Adapter> enter(std::string name) {
  const Contender<Adapter> contender(std::move(name));
  contender.add_core_each_workloads();
  contender.add_crowded_workloads();
  contender.add_group_workloads();
  contender.add_awkward_workloads();
  return contender;
}

}  // namespace peers

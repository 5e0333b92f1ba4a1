// What scaling and metrics cost and buy. Every iteration that submits tasks ends only when
// they have finished.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <thread>

#include <benchmark/benchmark.h>
#include <workerpool/pool.hpp>

namespace {

using namespace std::chrono_literals;
using Arguments = benchmark::Fixture::Benchmark;  // Its namespace depends on the version.
using workerpool::Pool;

std::size_t argument(const benchmark::State& state, std::size_t index) {
  return static_cast<std::size_t>(state.range(index));
}

template <class F>
void run_batch(Pool& pool, std::size_t tasks, F task) {
  for (std::size_t i = 0; i < tasks; ++i) pool.submit(task);
  pool.wait_idle();
}

void worker_counts(Arguments* arguments) {
  arguments->ArgName("workers")->Arg(1)->Arg(64);
}

void metrics(benchmark::State& state) {
  const Pool pool(argument(state, 0), 1024);
  for (auto _ : state) benchmark::DoNotOptimize(pool.metrics());
}
BENCHMARK(metrics)->Apply(worker_counts)->UseRealTime();

// Every worker is woken to check the limits, and stays.
void resize_to_the_same(benchmark::State& state) {
  const std::size_t workers = argument(state, 0);
  Pool pool(workers, 1024);
  for (auto _ : state) pool.resize(workers, workers);
}
BENCHMARK(resize_to_the_same)->Apply(worker_counts)->UseRealTime();

// Adds that many workers, and waits until they have retired again.
void resize_up_and_down(benchmark::State& state) {
  const std::size_t workers = 1 + argument(state, 0);
  Pool pool(1, 1024);
  for (auto _ : state) {
    pool.resize(workers, workers);
    pool.resize(1, 1);
    while (pool.metrics().workers > 1) std::this_thread::yield();
  }
}
BENCHMARK(resize_up_and_down)->Apply(worker_counts)->UseRealTime();

void sizes_at_the_start(Arguments* arguments) {
  arguments->ArgNames({"min", "capacity"})->ArgsProduct({{0, 8}, {16, 65'536}});
}

void make_and_close(benchmark::State& state) {
  for (auto _ : state) {
    Pool pool({.min_workers = argument(state, 0),
               .max_workers = 8,
               .queue_capacity = argument(state, 1),
               .on_worker_start = [] {}});
    pool.close();
  }
}
BENCHMARK(make_and_close)->Apply(sizes_at_the_start)->UseRealTime();

void cold_and_warm(Arguments* arguments) {
  arguments->ArgNames({"min", "tasks"})->ArgsProduct({{0, 2}, {1, 1000}});
}

// The first tasks on a new pool: min 0 has to start its workers, min 2 has them.
void first_batch(benchmark::State& state) {
  for (auto _ : state) {
    state.PauseTiming();
    {
      Pool pool({.min_workers = argument(state, 0), .max_workers = 2});
      state.ResumeTiming();
      run_batch(pool, argument(state, 1), [] {});
      state.PauseTiming();
    }
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * state.range(1));
}
BENCHMARK(first_batch)->Apply(cold_and_warm)->UseRealTime();

// Two fixed pools, and two that scale between and below them.
void limits_with(Arguments* arguments, std::int64_t tasks) {
  arguments->ArgNames({"min", "max", "tasks"});
  arguments->Args({2, 2, tasks})->Args({0, 2, tasks})->Args({0, 16, tasks})->Args({16, 16, tasks});
}

template <class F>
void batches_of(F task, benchmark::State& state) {
  Pool pool({.min_workers = argument(state, 0), .max_workers = argument(state, 1)});
  for (auto _ : state) run_batch(pool, argument(state, 2), task);
  state.SetItemsProcessed(state.iterations() * state.range(2));
  state.counters["peak_workers"] = static_cast<double>(pool.metrics().peak_workers);
}

void short_and_long_batches(Arguments* arguments) {
  limits_with(arguments, 10);
  limits_with(arguments, 20'000);
}

// What scaling costs: more workers cannot help these.
void empty_tasks(benchmark::State& state) {
  batches_of([] {}, state);
}
BENCHMARK(empty_tasks)->Apply(short_and_long_batches)->UseRealTime();

void one_burst(Arguments* arguments) {
  limits_with(arguments, 64);
}

// What scaling buys: these need a thread each, and no core.
void sleeping_tasks(benchmark::State& state) {
  batches_of([] { std::this_thread::sleep_for(1ms); }, state);
}
BENCHMARK(sleeping_tasks)->Apply(one_burst)->UseRealTime();

void polling_intervals(Arguments* arguments) {
  arguments->ArgName("microseconds")->Arg(10)->Arg(1000);
}

// What a reader of the metrics costs the tasks: compare with empty_tasks on two fixed workers.
void empty_tasks_while_polled(benchmark::State& state) {
  constexpr std::int64_t tasks = 20'000;
  Pool pool(2, 1024);
  std::atomic<bool> finished = false;
  std::thread poller([&, interval = std::chrono::microseconds(state.range(0))] {
    for (; !finished; std::this_thread::sleep_for(interval))
      benchmark::DoNotOptimize(pool.metrics());
  });
  for (auto _ : state) run_batch(pool, tasks, [] {});
  finished = true;
  poller.join();
  state.SetItemsProcessed(state.iterations() * tasks);
}
BENCHMARK(empty_tasks_while_polled)->Apply(polling_intervals)->UseRealTime();

}  // namespace

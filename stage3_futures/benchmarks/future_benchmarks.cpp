// What a result costs. Every iteration ends only when its tasks have finished or been cancelled.
#include <chrono>
#include <cstddef>
#include <future>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <workerpool/pool.hpp>

namespace {

using workerpool::Future;
using workerpool::Pool;

using Arguments = benchmark::Fixture::Benchmark;  // Its namespace depends on the version.

constexpr std::size_t workers = 2;
constexpr std::size_t capacity = 1024;
constexpr auto answer = [] { return 42; };

// From a single round trip to many times the queue's capacity.
void batch_sizes(Arguments* benchmark) {
  benchmark->ArgName("tasks")->Arg(1)->Arg(1000)->Arg(20'000)->UseRealTime();
}

std::size_t batch_size(const benchmark::State& state) {
  return static_cast<std::size_t>(state.range(0));
}

void count_tasks(benchmark::State& state) {
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

template <class F>
std::vector<Future<int>> fan_out(Pool& pool, std::size_t tasks, F function) {
  std::vector<Future<int>> futures(tasks);
  for (Future<int>& future : futures) future = pool.async(function);
  return futures;
}

// The baseline: the same tasks with no result.
void submit_then_wait_idle(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) {
    for (std::size_t i = 0; i < batch_size(state); ++i) pool.submit(answer);
    pool.wait_idle();
  }
  count_tasks(state);
}
BENCHMARK(submit_then_wait_idle)->Apply(batch_sizes);

void async_then_get(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) {
    for (Future<int>& future : fan_out(pool, batch_size(state), answer)) {
      benchmark::DoNotOptimize(future.get());
    }
  }
  count_tasks(state);
}
BENCHMARK(async_then_get)->Apply(batch_sizes);

// When the pool is full, waits for the newest task that it took.
void try_async_then_wait(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) {
    Future<int> newest;
    for (std::size_t accepted = 0; accepted < batch_size(state);) {
      if (auto future = pool.try_async([](int half) { return 2 * half; }, 21)) {
        newest = std::move(*future);
        ++accepted;
      } else if (newest.valid()) {
        newest.wait();
      }
    }
    pool.wait_idle();
  }
  count_tasks(state);
}
BENCHMARK(try_async_then_wait)->Apply(batch_sizes);

// The same through the standard library's future.
void packaged_task_then_get(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) {
    std::vector<std::future<int>> futures(batch_size(state));
    for (std::future<int>& future : futures) {
      std::packaged_task<int()> task(answer);
      future = task.get_future();
      pool.submit(std::move(task));
    }
    for (std::future<int>& future : futures) benchmark::DoNotOptimize(future.get());
  }
  count_tasks(state);
}
BENCHMARK(packaged_task_then_get)->Apply(batch_sizes);

void async_then_wait_all(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) benchmark::DoNotOptimize(wait_all(fan_out(pool, batch_size(state), answer)));
  count_tasks(state);
}
BENCHMARK(async_then_wait_all)->Apply(batch_sizes);

void async_then_wait_for(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) {
    for (const Future<int>& future : fan_out(pool, batch_size(state), answer)) {
      benchmark::DoNotOptimize(future.wait_for(std::chrono::hours(1)));
    }
  }
  count_tasks(state);
}
BENCHMARK(async_then_wait_for)->Apply(batch_sizes);

void async_that_throws_then_result(benchmark::State& state) {
  Pool pool(workers, capacity);
  for (auto _ : state) {
    for (Future<int>& future : fan_out(pool, batch_size(state), []() -> int { throw 42; })) {
      benchmark::DoNotOptimize(future.result());
    }
  }
  count_tasks(state);
}
BENCHMARK(async_that_throws_then_result)->Apply(batch_sizes);

// Called from the only worker, so that every cancel comes before its task can start.
void async_then_cancel(benchmark::State& state) {
  Pool pool(1, capacity);
  for (auto _ : state) {
    pool.submit([&pool, tasks = batch_size(state)] {
      for (Future<int>& future : fan_out(pool, tasks, answer)) future.cancel();
    });
    pool.wait_idle();
  }
  count_tasks(state);
}
BENCHMARK(async_then_cancel)->Apply(batch_sizes);

void ready(benchmark::State& state) {
  Pool pool(1, 1);
  const Future<int> future = pool.async(answer);
  pool.wait_idle();
  for (auto _ : state) benchmark::DoNotOptimize(future.ready());
}
BENCHMARK(ready);

// Splits in two until there is one leaf: as many tasks as leaves, counting the root.
std::size_t count_leaves(Pool& pool, std::size_t leaves) {
  if (leaves == 1) return 1;
  auto left = pool.async([&pool, leaves] { return count_leaves(pool, leaves / 2); });
  const std::size_t right = count_leaves(pool, leaves - leaves / 2);
  return left.get() + right;
}

void nested_waits(benchmark::State& state) {
  Pool pool(static_cast<std::size_t>(state.range(1)), capacity);
  for (auto _ : state) {
    pool.submit([&] { benchmark::DoNotOptimize(count_leaves(pool, batch_size(state))); });
    pool.wait_idle();
  }
  count_tasks(state);
}
BENCHMARK(nested_waits)
    ->ArgNames({"tasks", "workers"})
    ->ArgsProduct({{16, 20'000}, {1, 2}})
    ->UseRealTime();

}  // namespace

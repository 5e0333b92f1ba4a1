// What it costs to make a pool, and to have it run a task. Only `close` can tell that the tasks
// have finished, so every iteration has a pool of its own; make_and_close shows that share.
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

#include <benchmark/benchmark.h>
#include <workerpool/pool.hpp>

namespace {

using workerpool::Pool;

// The first two arguments of every benchmark here.
Pool make_pool(const benchmark::State& state) {
  return {static_cast<std::size_t>(state.range(0)), static_cast<std::size_t>(state.range(1))};
}

void make_and_close(benchmark::State& state) {
  for (auto _ : state) make_pool(state).close();
}
BENCHMARK(make_and_close)
    ->ArgNames({"workers", "capacity"})
    ->Args({1, 1})
    ->Args({8, 1024})
    ->Args({256, 1024})
    ->Args({1, 1'000'000})
    ->UseRealTime();

// Tasks that do next to nothing, and capture this many bytes.
template <std::size_t Bytes>
void submit(benchmark::State& state) {
  const std::int64_t producers = state.range(2);
  const std::int64_t tasks = state.range(3);
  const std::array<char, Bytes - sizeof(void*)> payload{1};
  for (auto _ : state) {
    std::atomic<std::int64_t> ran = 0;
    Pool pool = make_pool(state);
    const auto produce = [&] {
      for (std::int64_t i = 0; i < tasks / producers; ++i) {
        pool.submit([&ran, payload] { ran += payload[0]; });
      }
    };
    std::vector<std::thread> other_producers;
    for (std::int64_t i = 1; i < producers; ++i) other_producers.emplace_back(produce);
    produce();
    for (std::thread& producer : other_producers) producer.join();
    pool.close();
    if (ran != tasks) return state.SkipWithError("tasks were lost");
  }
  state.SetItemsProcessed(state.iterations() * tasks);
}
BENCHMARK(submit<24>)
    ->ArgNames({"workers", "capacity", "producers", "tasks"})
    ->Args({3, 3, 1, 10})
    ->Args({2, 1, 1, 10'000})
    ->Args({1, 1024, 1, 100'000})
    ->Args({2, 1024, 1, 100'000})
    ->Args({16, 1024, 1, 100'000})
    ->Args({2, 1024, 4, 100'000})
    ->UseRealTime();
BENCHMARK(submit<256>)
    ->ArgNames({"workers", "capacity", "producers", "tasks"})
    ->Args({2, 1024, 1, 100'000})
    ->UseRealTime();

}  // namespace

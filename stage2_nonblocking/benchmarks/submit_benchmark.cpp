// What stage 2's ways of submitting cost. The clock runs until the pool is idle again.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <future>
#include <stdexcept>
#include <utility>

#include <benchmark/benchmark.h>
#include <workerpool/pool.hpp>

namespace {

using namespace std::chrono_literals;
using workerpool::Pool;
using workerpool::Status;
using Count = std::atomic<std::int64_t>;

// Times `offer(pool, done)`, which must lead to one `++done`, or to one exception.
template <class Offer>
void time_batches(benchmark::State& state, Offer offer) {
  const std::int64_t tasks = state.range(1);
  Count done = 0;
  Pool pool(2, static_cast<std::size_t>(state.range(0)),
            [&](const std::exception_ptr& /*error*/) { ++done; });
  for (auto _ : state) {
    for (std::int64_t i = 0; i < tasks; ++i) offer(pool, done);
    pool.wait_idle();
  }
  if (done != state.iterations() * tasks) state.SkipWithError("tasks were lost");
  state.SetItemsProcessed(done);
}

// The baseline for the rest. With one task, it is a round trip through wait_idle.
void submit(benchmark::State& state) {
  time_batches(state, [](Pool& pool, Count& done) { pool.submit([&done] { ++done; }); });
}
BENCHMARK(submit)
    ->ArgNames({"capacity", "tasks"})
    ->Args({1024, 1})
    ->Args({1024, 10'000})
    ->Args({10'000, 10'000})
    ->UseRealTime();

void try_submit_accepted(benchmark::State& state) {
  time_batches(state, [](Pool& pool, Count& done) {
    benchmark::DoNotOptimize(pool.try_submit([&done] { ++done; }));
  });
}
BENCHMARK(try_submit_accepted)
    ->ArgNames({"capacity", "tasks"})
    ->Args({1024, 1})
    ->Args({10'000, 10'000})
    ->UseRealTime();

void try_submit_for_accepted(benchmark::State& state) {
  time_batches(state, [](Pool& pool, Count& done) {
    benchmark::DoNotOptimize(pool.try_submit_for([&done] { ++done; }, 1min));
  });
}
BENCHMARK(try_submit_for_accepted)
    ->ArgNames({"capacity", "tasks"})
    ->Args({1024, 1})
    ->Args({1, 10'000})
    ->Args({1024, 10'000})
    ->UseRealTime();

void throwing_task(benchmark::State& state) {
  time_batches(state, [](Pool& pool, Count& /*done*/) {
    pool.submit([] { throw std::runtime_error("failed"); });
  });
}
BENCHMARK(throwing_task)
    ->ArgNames({"capacity", "tasks"})
    ->Args({1024, 1})
    ->Args({1024, 10'000})
    ->UseRealTime();

// One task submits all the others, far past the capacity.
void submit_from_own_task(benchmark::State& state) {
  const std::int64_t children = state.range(0);
  Count done = 0;
  Pool pool(2, 16);
  for (auto _ : state) {
    pool.submit([&] {
      for (std::int64_t i = 0; i < children; ++i) pool.submit([&done] { ++done; });
    });
    pool.wait_idle();
  }
  if (done != state.iterations() * children) state.SkipWithError("tasks were lost");
  state.SetItemsProcessed(done);
}
BENCHMARK(submit_from_own_task)->ArgName("children")->Arg(10)->Arg(100'000)->UseRealTime();

// Times `offer(pool, task)` on a pool whose worker is held and whose queue is full.
template <class Offer>
void time_refusals(benchmark::State& state, std::int64_t capacity, Offer offer) {
  std::promise<void> release;
  Pool pool(1, static_cast<std::size_t>(capacity));
  pool.submit([released = release.get_future().share()] { released.wait(); });
  for (std::int64_t i = 0; i < capacity; ++i) pool.submit([] {});
  workerpool::Task task = [] {};
  for (auto _ : state) {
    if (offer(pool, task) == Status::full) continue;
    state.SkipWithError("a full pool did not say so");
    break;
  }
  release.set_value();
}

void try_submit_refused(benchmark::State& state) {
  time_refusals(state, state.range(0), [](Pool& pool, workerpool::Task& task) {
    return pool.try_submit(std::move(task));
  });
}
BENCHMARK(try_submit_refused)->ArgName("capacity")->Arg(1)->Arg(10'000);

// What this takes beyond the timeout is the price of going to sleep and waking.
void try_submit_for_refused(benchmark::State& state) {
  const std::chrono::microseconds timeout(state.range(0));
  time_refusals(state, 1, [timeout](Pool& pool, workerpool::Task& task) {
    return pool.try_submit_for(std::move(task), timeout);
  });
}
BENCHMARK(try_submit_for_refused)->ArgName("timeout_us")->Arg(1)->Arg(1'000)->UseRealTime();

}  // namespace

// What it costs to wait for a pool, and to stop it in each of the three ways.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <future>
#include <latch>
#include <memory>

#include <benchmark/benchmark.h>
#include <workerpool/pool.hpp>

namespace {

using namespace std::chrono_literals;
using workerpool::Pool;

void wait_idle_when_idle(benchmark::State& state) {
  Pool pool(static_cast<std::size_t>(state.range(0)), 1024);
  for (auto _ : state) pool.wait_idle();
}
BENCHMARK(wait_idle_when_idle)->ArgName("workers")->Arg(1)->Arg(64);

enum class Backlog { run, dropped };

// Times `stop(pool)` on one worker with a backlog. The worker is held until the clock starts or,
// if the backlog is to be dropped, until that has happened: a promise that dies frees its waiter.
template <class Stop>
void time_stopping(benchmark::State& state, Backlog fate, Stop stop) {
  const auto backlog = static_cast<std::size_t>(state.range(0));
  for (auto _ : state) {
    std::atomic<std::size_t> ran = 0;
    auto release = std::make_shared<std::promise<void>>();
    std::latch held(1);
    Pool pool(1, backlog);
    pool.submit([&held, released = release->get_future().share()] {
      held.count_down();
      released.wait();
    });
    held.wait();
    for (std::size_t i = 1; i < backlog; ++i) pool.submit([&ran] { ++ran; });
    pool.submit([&ran, release] { ++ran; });

    const auto start = std::chrono::steady_clock::now();
    if (fate == Backlog::run) release->set_value();
    release.reset();
    stop(pool);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(time.count());
    if (ran != (fate == Backlog::run ? backlog : 0)) return state.SkipWithError("wrong number ran");
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void stop_with_close(benchmark::State& state) {
  time_stopping(state, Backlog::run, [](Pool& pool) { pool.close(); });
}
BENCHMARK(stop_with_close)->ArgName("backlog")->Arg(1)->Arg(10'000)->UseManualTime();

void stop_with_close_for(benchmark::State& state) {
  time_stopping(state, Backlog::run, [](Pool& pool) { return pool.close_for(1min); });
}
BENCHMARK(stop_with_close_for)->ArgName("backlog")->Arg(1)->Arg(10'000)->UseManualTime();

void stop_with_close_now(benchmark::State& state) {
  time_stopping(state, Backlog::dropped, [](Pool& pool) { return pool.close_now(); });
}
BENCHMARK(stop_with_close_now)->ArgName("backlog")->Arg(1)->Arg(10'000)->UseManualTime();

}  // namespace

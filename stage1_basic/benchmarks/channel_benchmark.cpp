// What it costs to pass a value through a channel.
#include <cstddef>
#include <cstdint>
#include <thread>

#include <benchmark/benchmark.h>
#include <workerpool/channel.hpp>

namespace {

using workerpool::Channel;

// One thread, so nobody waits or is woken: the cost of the lock and the queue alone.
void channel_fill_then_empty(benchmark::State& state) {
  const std::int64_t capacity = state.range(0);
  Channel<std::int64_t> channel(static_cast<std::size_t>(capacity));
  for (auto _ : state) {
    for (std::int64_t i = 0; i < capacity; ++i) channel.send(i);
    for (std::int64_t i = 0; i < capacity; ++i) benchmark::DoNotOptimize(channel.receive());
  }
  state.SetItemsProcessed(state.iterations() * capacity);
}
BENCHMARK(channel_fill_then_empty)->ArgName("capacity")->Arg(1)->Arg(1024)->Arg(1'000'000);

// A sender, and a range loop on another thread. The smaller the channel, the more often they sleep.
void channel_between_threads(benchmark::State& state) {
  constexpr std::int64_t values = 10'000;
  for (auto _ : state) {
    Channel<std::int64_t> channel(static_cast<std::size_t>(state.range(0)));
    std::int64_t received = 0;
    std::thread receiver([&] {
      for (const std::int64_t value : channel) received += value;
    });
    for (std::int64_t i = 0; i < values; ++i) channel.send(1);
    channel.close();
    receiver.join();
    if (received != values) return state.SkipWithError("values were lost");
  }
  state.SetItemsProcessed(state.iterations() * values);
}
BENCHMARK(channel_between_threads)->ArgName("capacity")->Arg(1)->Arg(16)->Arg(1024)->UseRealTime();

}  // namespace

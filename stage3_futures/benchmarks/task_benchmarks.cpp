// What it costs to wrap a callable or an outcome, with no thread involved.
#include <array>
#include <cstddef>
#include <functional>
#include <utility>

#include <benchmark/benchmark.h>
#include <workerpool/pool.hpp>

namespace {

using Function = std::function<void()>;
using workerpool::Task;

// A task's whole life: wrapped, moved into a queue and out again, called, destroyed.
template <class Wrapper, std::size_t capture_bytes>
void wrap_move_and_call(benchmark::State& state) {
  const std::array<char, capture_bytes> capture{};
  for (auto _ : state) {
    Wrapper made = [capture] { benchmark::DoNotOptimize(capture.data()); };
    benchmark::DoNotOptimize(made);
    Wrapper queued = std::move(made);
    benchmark::DoNotOptimize(queued);
    const Wrapper taken = std::move(queued);
    taken();
  }
}
BENCHMARK(wrap_move_and_call<Function, 8>);
BENCHMARK(wrap_move_and_call<Task, 8>);
BENCHMARK(wrap_move_and_call<Function, 40>);
BENCHMARK(wrap_move_and_call<Task, 40>);
BENCHMARK(wrap_move_and_call<Function, 256>);
BENCHMARK(wrap_move_and_call<Task, 256>);

void make_and_read_a_result(benchmark::State& state) {
  bool throws = state.range(0) != 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(throws);
    auto result = workerpool::Result<int>::of([throws] { return throws ? throw 7 : 7; });
    if (result.ok()) {
      benchmark::DoNotOptimize(result.value());
    } else {
      benchmark::DoNotOptimize(result.error());
    }
  }
}
BENCHMARK(make_and_read_a_result)->ArgName("throws")->Arg(0)->Arg(1);

}  // namespace

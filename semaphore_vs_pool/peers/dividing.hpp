#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <comparison/work.hpp>

// The workloads that divide one job between two threads, written once over an adapter.
//
// An adapter has `fork_join(a, b)`, which is only called inside `enter(f)`, and `loop(count,
// body)`. `uneven_loop` is the same, for a library that has to be told when some indices take
// longer.
namespace peers {

using namespace std::chrono_literals;
using comparison::Work;

inline constexpr int dividing_threads = 2;

template <class Adapter>
std::int64_t fibonacci(Adapter& team, int n) {
  if (n < 2) return n;
  std::int64_t first = 0;
  std::int64_t second = 0;
  team.fork_join([&] { first = fibonacci(team, n - 1); }, [&] { second = fibonacci(team, n - 2); });
  return first + second;
}

// The squares of the next row that queens attack, as bits. A full board has every column attacked.
struct Board {
  unsigned all;
  unsigned columns = 0;
  unsigned left = 0;
  unsigned right = 0;

  unsigned free() const { return all & ~(columns | left | right); }
  Board with(unsigned queen) const {
    return {all, columns | queen, (left | queen) << 1, (right | queen) >> 1};
  }
};

// Counts the solutions that put the next queen on one of `squares`.
template <class Adapter>
std::int64_t queens(Adapter& team, const Board& board, unsigned squares) {
  if (squares == 0) return board.columns == board.all ? 1 : 0;
  const unsigned queen = squares & -squares;
  const Board next = board.with(queen);
  std::int64_t here = 0;
  std::int64_t elsewhere = 0;
  team.fork_join([&] { here = queens(team, next, next.free()); },
                 [&] { elsewhere = queens(team, board, squares ^ queen); });
  return here + elsewhere;
}

template <class Adapter>
void quicksort(Adapter& team, std::span<unsigned> values) {
  if (values.size() < 2000) return std::sort(values.begin(), values.end());
  const unsigned pivot = values[values.size() / 2];
  const auto equal =
      std::partition(values.begin(), values.end(), [=](auto v) { return v < pivot; });
  const auto larger = std::partition(equal, values.end(), [=](auto v) { return v == pivot; });
  team.fork_join([&] { quicksort(team, {values.begin(), equal}); },
                 [&] { quicksort(team, {larger, values.end()}); });
}

template <class Adapter>
void lopsided_tree(Adapter& team, int leaves, const Work& leaf) {
  if (leaves == 1) return leaf();
  const int few = std::max(leaves / 10, 1);
  team.fork_join([&] { lopsided_tree(team, few, leaf); },
                 [&] { lopsided_tree(team, leaves - few, leaf); });
}

// Runs a recursion on one thread, to learn its answer and how often it forks.
struct ForkCounter {
  template <class A, class B>
  void fork_join(A a, B b) {
    ++forks;
    a();
    b();
  }

  std::int64_t forks = 0;
};

// Registers the workloads under the name divide_<workload>/<library>.
template <class Adapter>
class Divider {
 public:
  explicit Divider(std::string name) : name_(std::move(name)) {
    for (const int n : {18, 27, 32}) {
      add_recursion("fibonacci_" + std::to_string(n),
                    [n](auto& team) { return fibonacci(team, n); });
    }
    add_recursion("queens", [](auto& team) { return queens(team, Board{0x7ff}, 0x7ff); });
    add("quicksort", sort);
    add("lopsided", lopsided);
    add("heavy_start", [](benchmark::State& state) { uneven_loop(state, 0); });
    add("heavy_end", [](benchmark::State& state) { uneven_loop(state, 9); });
    for (const int count : {300, 4000, 65'536, 4'000'000}) {
      add("loop_" + std::to_string(count),
          [count](benchmark::State& state) { additions(state, count); });
    }
  }

 private:
  template <class Workload>
  void add(const std::string& workload, Workload run) const {
    benchmark::RegisterBenchmark(("divide_" + workload + "/" + name_).c_str(), run)->UseRealTime();
  }

  // Times one fork.
  template <class Recursion>
  void add_recursion(const std::string& workload, Recursion recursion) const {
    add(workload, [recursion](benchmark::State& state) {
      ForkCounter counter;
      const std::int64_t expected = recursion(counter);
      Adapter team;
      while (state.KeepRunningBatch(counter.forks)) {
        std::int64_t answer = 0;
        team.enter([&] { answer = recursion(team); });
        if (answer != expected) state.SkipWithError("the answer is wrong");
      }
    });
  }

  // Times one sort.
  static void sort(benchmark::State& state) {
    std::vector<unsigned> shuffled(200'000);
    std::generate(shuffled.begin(), shuffled.end(), std::minstd_rand());
    std::vector<unsigned> values;
    Adapter team;
    while (state.KeepRunning()) {
      values = shuffled;
      team.enter([&] { quicksort(team, values); });
    }
    if (!std::is_sorted(values.begin(), values.end())) state.SkipWithError("it is not sorted");
  }

  // Times one leaf.
  static void lopsided(benchmark::State& state) {
    constexpr int leaves = 500;
    const Work leaf = Work::cpu(30us);
    Adapter team;
    while (state.KeepRunningBatch(leaves)) team.enter([&] { lopsided_tree(team, leaves, leaf); });
  }

  // These two time one whole loop.

  static void uneven_loop(benchmark::State& state, int heavy_tenth) {
    const Work heavy = Work::cpu(30us);
    const Work light = Work::cpu(300ns);
    Adapter team;
    while (state.KeepRunning()) {
      team.uneven_loop(2000, [&](int i) { i / 200 == heavy_tenth ? heavy() : light(); });
    }
  }

  static void additions(benchmark::State& state, int count) {
    std::vector<std::int64_t> sums(static_cast<std::size_t>(count));
    Adapter team;
    while (state.KeepRunning()) team.loop(count, [sum = sums.data()](int i) { ++sum[i]; });
    if (std::count(sums.begin(), sums.end(), state.iterations()) != count) {
      state.SkipWithError("a sum is wrong");
    }
  }

  std::string name_;
};

}  // namespace peers

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <exception>
#include <functional>
#include <future>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "future_helpers.hpp"
#include "support/background.hpp"
#include "support/heap.hpp"
#include "support/pool_helpers.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Future;

template <class T, class... More>
auto wait_all_of(Future<T> first, More... more) {
  std::vector<Future<T>> futures;
  futures.push_back(std::move(first));
  (futures.push_back(std::move(more)), ...);
  return wait_all(std::move(futures));
}

TEST(Promise16_NestedWaits, GetResultAndWaitAllRunTheChildOnceOnOneWorker) {
  int runs = 0;
  Pool pool(1, 8);
  const auto child = [&] { return pool.async([&runs] { return ++runs; }); };
  run_as_task(pool, [&] {
    EXPECT_EQ(child().get(), 1);
    EXPECT_EQ(child().result().value(), 2);
    EXPECT_EQ(wait_all_of(child()).at(0).value(), 3);
  });
  support::close(pool);
  EXPECT_EQ(runs, 3);
}

TEST(Promise16_NestedWaits, WaitRunsTheChildAndLeavesItsResult) {
  int runs = 0;
  Pool pool(1, 8);
  run_as_task(pool, [&] {
    Future<int> child = pool.async([&runs] { return ++runs; });
    child.wait();
    EXPECT_EQ(runs, 1);
    EXPECT_EQ(child.get(), 1);
  });
}

TEST(Promise16_NestedWaits, OnlyTheAwaitedTaskIsRun) {
  bool other_ran = false;
  Pool pool(1, 8);
  run_as_task(pool, [&] {
    pool.submit([&other_ran] { other_ran = true; });
    pool.async([] {}).get();
    EXPECT_FALSE(other_ran);
  });
}

TEST(Promise16_NestedWaits, TheAwaitedTaskMayComeFromOutsideAndThePoolBeDraining) {
  Future<int> behind;
  support::BusyPool busy(1, 2);
  Future<int> ahead = busy.pool.async([&behind] { return behind.get() + 1; });
  behind = busy.pool.async([] { return 6; });
  EXPECT_FALSE(busy.pool.close_for(0s));
  busy.gate.open();
  EXPECT_EQ(await(ahead), 7);
}

TEST(Promise16_NestedWaits, TheChildsExceptionGoesToItsFuture) {
  Pool pool(1, 1, [](const std::exception_ptr&) { ADD_FAILURE() << "on_error was called"; });
  run_as_task(pool, [&pool] {
    auto result = pool.async([] { throw std::domain_error("from the child"); }).result();
    EXPECT_THROW(result.value(), std::domain_error);
  });
}

TEST(Promise16_NestedWaits, ReadyAndWaitForRunNothingAndGetRunsNoCancelledTask) {
  Pool pool(1, 1);
  run_as_task(pool, [&pool] {
    Future<void> child = pool.async([] { ADD_FAILURE() << "the child ran"; });
    EXPECT_FALSE(child.ready());
    EXPECT_FALSE(child.wait_for(1ms));
    EXPECT_TRUE(child.cancel());
    EXPECT_THROW(child.get(), workerpool::TaskCancelled);
  });
}

TEST(Promise16_NestedWaits, WaitAllRunsWhatItCanBeforeItWaitsForAnotherWorker) {
  support::Gate gate("the gate that the second child opens");
  Pool pool(2, 2);
  run_as_task(pool, [&] {
    Future<void> started = pool.async([&gate] { gate.pass(); });
    gate.wait_for_arrivals(1);
    const auto results = wait_all_of(std::move(started), pool.async([&gate] { gate.open(); }));
    EXPECT_TRUE(results.at(0).ok() && results.at(1).ok());
  });
  EXPECT_EQ(gate.arrivals(), 1U);
}

TEST(Promise16_NestedWaits, WaitAllRefusesACollectedFutureBeforeItRunsAnything) {
  bool other_ran = false;
  Pool pool(1, 8);
  run_as_task(pool, [&] {
    Future<void> other = pool.async([&other_ran] { other_ran = true; });
    Future<void> collected = pool.async([] {});
    collected.get();
    EXPECT_THROW(wait_all_of(std::move(other), std::move(collected)), std::future_error);
    EXPECT_FALSE(other_ran);
  });
}

TEST(Promise16_NestedWaits, OutsideThreadsNeverRunTasks) {
  support::BusyPool busy(1, 3);
  const auto queue_one = [&] { return busy.pool.async(busy.counted_task()); };
  const support::Background in_get("get", [&] { queue_one().get(); });
  const support::Background in_result("result", [&] { queue_one().result(); });
  const support::Background in_wait_all("wait_all", [&] { wait_all_of(queue_one()); });
  EXPECT_TRUE(in_get.blocks() && in_result.blocks() && in_wait_all.blocks());
  EXPECT_EQ(busy.ran, 0U);
  busy.gate.open();
}

TEST(Promise16_NestedWaits, AnotherPoolsWorkerIsAnOutsideThread) {
  support::BusyPool busy(1, 1);
  Pool other(1, 1);
  Future<void> waiter = other.async([&] { busy.pool.async(busy.counted_task()).get(); });
  support::settle();
  EXPECT_EQ(busy.ran, 0U);
  busy.gate.open();
  await(waiter);
  EXPECT_EQ(busy.ran, 1U);
}

// How far the heap has risen since construction. For one thread at a time.
class HeapRise {
 public:
  // Every test below makes enough calls to pass this by far, if each left a spent task behind.
  static constexpr std::ptrdiff_t flat = 500'000;

  void sample() { peak_ = std::max(peak_, support::heap_in_use() - start_); }
  std::ptrdiff_t peak() const { return peak_; }

 private:
  std::ptrdiff_t start_ = support::heap_in_use();
  std::ptrdiff_t peak_ = 0;
};

TEST(Promise16_SpentTasks, TheHeapGaugeSeesTasksThatDoPileUp) {
  Pool pool(1, 8);
  HeapRise heap;
  run_as_task(pool, [&] {
    for (int i = 0; i < 10'000; ++i) static_cast<void>(pool.async([] {}));
    heap.sample();
  });
  EXPECT_GT(heap.peak(), HeapRise::flat);
}

// Calls `checkpoint` after each large part of the work.
int fibonacci(Pool& pool, int n, const std::function<void()>& checkpoint) {
  if (n < 2) return n;
  Future<int> first = pool.async([&, n] { return fibonacci(pool, n - 1, checkpoint); });
  const int second = fibonacci(pool, n - 2, checkpoint);
  const int sum = first.get() + second;
  if (n >= 18) checkpoint();
  return sum;
}

TEST(Promise16_SpentTasks, FibonacciOf25OnOneWorkerTakesMemoryByDepthNotByCalls) {
  Pool pool(1, 8);
  HeapRise heap;
  const auto checkpoint = [&heap] {
    heap.sample();
    support::note_progress();
  };
  EXPECT_EQ(run_as_task(pool, [&] { return fibonacci(pool, 25, checkpoint); }), 75'025);
  EXPECT_LT(heap.peak(), HeapRise::flat);
}

TEST(Promise16_SpentTasks, DoNotPileUpAfterALargeBurstOfLiveOnes) {
  Pool pool(1, 8);
  run_as_task(pool, [&pool] {
    for (int i = 0; i < 40'000; ++i) pool.submit(support::note_progress);
  });
  pool.wait_idle();
  HeapRise heap;
  const auto checkpoint = [&heap] { heap.sample(); };
  EXPECT_EQ(run_as_task(pool, [&] { return fibonacci(pool, 22, checkpoint); }), 17'711);
  EXPECT_LT(heap.peak(), HeapRise::flat);
}

TEST(Promise16_NestedWaits, FibonacciIsRightWhenWorkersRaceForTheChildren) {
  for (const std::size_t capacity : {1U, 1000U}) {
    Pool pool(4, capacity);
    EXPECT_EQ(run_as_task(pool, [&] { return fibonacci(pool, 21, support::note_progress); }),
              10'946);
  }
}

TEST(Promise16_SpentTasks, DoNotPileUpWhenCancelled) {
  Pool pool(1, 8);
  HeapRise heap;
  run_as_task(pool, [&] {
    for (int i = 0; i < 20'000; ++i) pool.async([] {}).cancel();
    heap.sample();
  });
  EXPECT_LT(heap.peak(), HeapRise::flat);
}

// The last task in the queue is always one that has not run.
TEST(Promise16_SpentTasks, DoNotPileUpAheadOfALiveOne) {
  Pool pool(1, 8);
  HeapRise heap;
  run_as_task(pool, [&] {
    Future<void> newest = pool.async([] {});
    for (int i = 0; i < 20'000; ++i) std::exchange(newest, pool.async([] {})).get();
    heap.sample();
  });
  EXPECT_LT(heap.peak(), HeapRise::flat);
}

TEST(Promise16_SpentTasks, AreDroppedWithoutLosingOrReorderingLiveOnes) {
  std::vector<int> order;
  Pool pool(1, 3);
  run_as_task(pool, [&] {
    for (int i = 0; i < 200; i += 2) {
      pool.submit([&order, i] { order.push_back(i); });
      pool.async([] {}).get();
      static_cast<void>(pool.async([&order, i] { order.push_back(i + 1); }));
      pool.async([] {}).cancel();
    }
  });
  support::close(pool);
  std::vector<int> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

}  // namespace

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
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

// Only a pool can make a future that has a job.
static_assert(
    !std::is_constructible_v<Future<int>, std::shared_ptr<workerpool::detail::JobReturning<int>>>);

int return_seven() {
  return 7;
}

int throw_domain_error() {
  throw std::domain_error("from the task");
}

TEST(Promise15_Futures, GetReturnsTheValue) {
  Pool pool(1, 1);
  Future<int> future = pool.async(return_seven);
  EXPECT_EQ(await(future), 7);
}

TEST(Promise15_Futures, TheCaptureAndTheValueMayBeMoveOnly) {
  Pool pool(1, 1);
  auto future =
      pool.async([owned = std::make_unique<int>(7)]() mutable { return std::move(owned); });
  EXPECT_EQ(*await(future), 7);
}

TEST(Promise15_Futures, AReturnedReferenceIsCopied) {
  std::string text = "before";
  Pool pool(1, 1);
  Future<std::string> future = pool.async([&text]() -> std::string& { return text; });
  support::close(pool);
  EXPECT_EQ(std::exchange(text, "after"), "before");
  EXPECT_EQ(await(future), "before");
}

TEST(Promise15_Futures, GetWaitsForTheTaskToFinish) {
  support::Gate gate;
  bool finished = false;
  Pool pool(1, 1);
  Future<void> future = pool.async([&] {
    gate.pass();
    finished = true;
  });
  gate.wait_for_arrivals(1);
  EXPECT_FALSE(future.ready());
  support::Background getter("get", [&] {
    future.get();
    EXPECT_TRUE(finished);
  });
  EXPECT_TRUE(getter.blocks());
  gate.open();
}

TEST(Promise15_Futures, WaitBlocksAndLeavesTheResultToBeCollected) {
  support::BusyPool busy(1, 1);
  Future<int> future = busy.pool.async(throw_domain_error);
  support::Background waiter("wait", [&] { future.wait(); });
  EXPECT_TRUE(waiter.blocks());
  busy.gate.open();
  waiter.join();
  EXPECT_TRUE(future.ready());
  EXPECT_THROW(await(future), std::domain_error);
}

TEST(Promise15_Futures, ValidSaysWhetherAResultIsStillToBeCollected) {
  Future<int> future;
  EXPECT_FALSE(future.valid());
  support::BusyPool busy(1, 1);
  future = busy.pool.async(return_seven);
  EXPECT_TRUE(future.valid());
  busy.finish();
  future.wait();
  Future<int> moved = std::exchange(future, {});
  EXPECT_FALSE(future.valid());
  EXPECT_TRUE(moved.valid());
  moved.get();
  EXPECT_FALSE(moved.valid());
}

// The usual size of a thread's stack, in bytes.
#if defined(__APPLE__)
constexpr std::size_t usual_stack = 512 << 10;
#elif defined(__MINGW32__)
constexpr std::size_t usual_stack = 2 << 20;
#elif defined(_WIN32)
constexpr std::size_t usual_stack = 1 << 20;
#else
constexpr std::size_t usual_stack = 8 << 20;
#endif

// Three of these do not fit on it.
using LargeValue = std::array<char, usual_stack / 8 * 3>;

LargeValue return_sevens() {
  LargeValue sevens;
  sevens.fill(7);
  return sevens;
}

TEST(Promise15_LargeValues, GetDoesNotOverflowTheStack) {
  Pool pool(1, 1);
  EXPECT_EQ(pool.async(return_sevens).get().back(), 7);
}

TEST(Promise15_LargeValues, ResultDoesNotOverflowTheStack) {
  Pool pool(1, 1);
  EXPECT_EQ(pool.async(return_sevens).result().value().back(), 7);
}

TEST(Promise15_LargeValues, WaitAllDoesNotOverflowTheStack) {
  Pool pool(1, 1);
  std::vector<Future<LargeValue>> futures(2);
  for (auto& future : futures) future = pool.async(return_sevens);
  EXPECT_EQ(wait_all(std::move(futures)).at(1).value().back(), 7);
}

TEST(Promise15_Futures, AKeptFutureHoldsNoMemoryButItsOwn) {
  std::vector<Future<int>> kept(500);
  const std::ptrdiff_t before = support::heap_in_use();
  {
    Pool pool(2, 1024);
    for (Future<int>& future : kept) {
      for (int replaced = 0; replaced < 32; ++replaced) future = pool.async(return_seven);
      support::note_progress();
    }
  }
  EXPECT_LT((support::heap_in_use() - before) / std::ssize(kept), 512);
}

TEST(Promise15_Futures, EveryThreadThatWaitsIsWoken) {
  support::BusyPool busy(1, 1);
  const Future<int> future = busy.pool.async(return_seven);
  const auto wait = [&] { EXPECT_TRUE(future.wait_for(1h)); };
  const support::Background first("the first wait_for", wait);
  const support::Background second("the second wait_for", wait);
  EXPECT_TRUE(first.blocks() && second.blocks());
  busy.gate.open();
}

// Nothing but the future orders the two threads, so ThreadSanitizer checks that it does.
TEST(Promise15_Futures, NoHandOverIsMissedAndEachShowsTheTasksEffects) {
  int effects = 0;
  Pool pool(2, 1);
  const support::WaitingFor waiting("a round trip of async and get");
  for (int round = 1; round <= 3000; ++round) {
    pool.async([&effects] { ++effects; }).get();
    ASSERT_EQ(effects, round);
    support::note_progress();
  }
}

TEST(Promise15_Futures, TheExceptionGoesToTheFutureAndNotToOnError) {
  std::atomic<int> reported = 0;
  Pool pool(1, 4, [&](const std::exception_ptr&) { ++reported; });
  Future<int> standard = pool.async(throw_domain_error);
  Future<void> other = pool.async([] { throw 7; });
  static_cast<void>(pool.async(throw_domain_error));
  EXPECT_THROW(await(standard), std::domain_error);
  EXPECT_THROW(await(other), int);
  support::close(pool);
  EXPECT_EQ(reported, 0);
}

TEST(Promise15_Futures, ResultDoesNotThrowTheTasksError) {
  Pool pool(1, 1);
  const support::WaitingFor waiting("result to return");
  EXPECT_EQ(pool.async(return_seven).result().value(), 7);
  workerpool::Result<int> result = pool.async(throw_domain_error).result();
  EXPECT_THROW(result.value(), std::domain_error);
}

TEST(Promise15_Futures, AValueThatThrowsWhenMovedBecomesTheError) {
  struct Fragile {
    explicit Fragile(int moves) : moves_left(moves) {}
    Fragile(const Fragile& other) : moves_left(other.moves_left - 1) {
      if (moves_left < 0) throw std::domain_error("moved once too often");
    }
    int moves_left;
  };
  Pool pool(1, 1);
  for (const int moves : {0, 1}) {
    Future<Fragile> future = pool.async([moves] { return Fragile(moves); });
    EXPECT_THROW(await(future), std::domain_error);
  }
}

TEST(Promise15_Futures, TheResultCanBeCollectedOnlyOnce) {
  Pool pool(1, 1);
  const support::WaitingFor waiting("get or result to return");
  for (const auto function : {return_seven, throw_domain_error}) {
    Future<int> future = pool.async(function);
    future.result();
    EXPECT_THROW(future.get(), std::future_error);
    EXPECT_THROW(future.result(), std::future_error);
  }
  Future<int> future = pool.async(return_seven);
  future.get();
  Future<int> moved = std::move(future);
  EXPECT_THROW(moved.get(), std::future_error);
}

TEST(Promise15_Futures, AFutureWithNoTaskThrowsInsteadOfWaiting) {
  Future<int> future;
  EXPECT_THROW(future.get(), std::future_error);
  EXPECT_THROW(future.wait(), std::future_error);
  EXPECT_THROW(future.ready(), std::future_error);
  EXPECT_THROW(future.wait_for(1h), std::future_error);
  EXPECT_THROW(future.cancel(), std::future_error);
}

TEST(Promise15_Futures, AFutureMayOutliveItsPool) {
  Future<int> future;
  {
    support::BusyPool busy(1, 1);
    future = busy.pool.async(return_seven);
  }
  ASSERT_TRUE(future.ready());
  EXPECT_FALSE(future.cancel());
  EXPECT_EQ(future.get(), 7);
}

TEST(Promise15_Futures, DroppingAFutureNeitherWaitsNorCancels) {
  support::BusyPool busy(1, 1);
  {
    const support::WaitingFor waiting("a future's destructor to return");
    const Future<void> dropped = busy.pool.async(busy.counted_task());
  }
  busy.finish();
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise15_WaitAll, ReturnsEveryOutcomeInTheOrderGiven) {
  support::BusyPool busy(1, 4);
  std::vector<Future<int>> futures(4);
  futures[3] = busy.pool.async([] { return 3; });
  futures[2] = busy.pool.async(return_seven);
  futures[1] = busy.pool.async(throw_domain_error);
  futures[0] = busy.pool.async([] { return 0; });
  futures[2].cancel();

  std::vector<workerpool::Result<int>> results;
  support::Background waiter("wait_all", [&] { results = wait_all(std::move(futures)); });
  EXPECT_TRUE(waiter.blocks());
  busy.gate.open();
  waiter.join();

  ASSERT_EQ(results.size(), 4U);
  EXPECT_EQ(results[0].value(), 0);
  EXPECT_THROW(results[1].value(), std::domain_error);
  EXPECT_THROW(results[2].value(), workerpool::TaskCancelled);
  EXPECT_EQ(results[3].value(), 3);
}

// Such a deque claims to be copyable, and copying it does not compile.
TEST(Promise15_WaitAll, TakesAContainerOfMoveOnlyValues) {
  using Owners = std::deque<std::unique_ptr<int>>;
  Pool pool(1, 2);
  std::vector<Future<Owners>> futures;
  for (const std::size_t size : {1U, 2U}) {
    futures.push_back(pool.async([size] { return Owners(size); }));
  }
  const auto results = wait_all(std::move(futures));
  EXPECT_EQ(results.at(0).value().size(), 1U);
  EXPECT_EQ(results.at(1).value().size(), 2U);
}

TEST(Promise15_WaitAll, OfNothingIsEmpty) {
  EXPECT_TRUE(wait_all(std::vector<Future<void>>()).empty());
}

TEST(Promise03_Async, BlocksWhileTheQueueIsFull) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  Future<int> future;
  support::Background producer("async", [&] { future = busy.pool.async(return_seven); });
  EXPECT_TRUE(producer.blocks());
  busy.gate.open();
  producer.join();
  EXPECT_EQ(await(future), 7);
}

TEST(Promise04_Async, CloseReleasesItWithPoolClosed) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  const auto refused = [&] {
    EXPECT_THROW(static_cast<void>(busy.pool.async(busy.counted_task())), workerpool::PoolClosed);
  };
  support::Background producer("a blocked async", refused);
  EXPECT_TRUE(producer.blocks());
  EXPECT_FALSE(busy.pool.close_for(0s));
  producer.join();
  refused();
  busy.finish();
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise06_Async, RejectsAnEmptyTask) {
  Pool pool(1, 1);
  const auto rejects = [&pool](auto empty) {
    return support::rejects_naming("empty",
                                   [&] { static_cast<void>(pool.async(std::move(empty))); });
  };
  EXPECT_TRUE(rejects(static_cast<int (*)()>(nullptr)));
  EXPECT_TRUE(rejects(std::function<int()>()));
  EXPECT_TRUE(rejects(workerpool::Task()));
}

TEST(Promise10_Async, FromATaskGoesPastTheCapacityAndRunsNothing) {
  int ran = 0;
  Pool pool(1, 1);
  std::vector<Future<int>> children = run_as_task(pool, [&] {
    std::vector<Future<int>> futures(10);
    for (Future<int>& future : futures) future = pool.async([&ran] { return ran++; });
    EXPECT_EQ(ran, 0);
    return futures;
  });
  for (int turn = 0; Future<int> & child : children) EXPECT_EQ(await(child), turn++);
}

TEST(Promise14_WaitFor, ZeroOrLessDoesNotWait) {
  support::BusyPool busy(1, 1);
  const Future<int> future = busy.pool.async(return_seven);
  const support::WaitingFor waiting("wait_for with no time to return");
  for (const bool finished : {false, true}) {
    if (finished) busy.finish();
    EXPECT_EQ(future.wait_for(0s), finished);
    EXPECT_EQ(future.wait_for(-1ns), finished);
    EXPECT_EQ(future.wait_for(std::chrono::hours::min()), finished);
  }
}

TEST(Promise14_WaitFor, GivesUpOnlyOnceTheTimeHasRunOut) {
  support::BusyPool busy(1, 1);
  Future<int> future = busy.pool.async(return_seven);
  const support::WaitingFor waiting("wait_for to time out");
  const auto start = std::chrono::steady_clock::now();
  EXPECT_FALSE(future.wait_for(10.5ms));
  EXPECT_TRUE(std::chrono::steady_clock::now() - start >= 10.5ms);
  busy.gate.open();
  EXPECT_EQ(await(future), 7);
}

TEST(Promise14_WaitFor, TheLongestDurationWaits) {
  const auto waits = [](auto longest) {
    support::BusyPool busy(1, 1);
    const Future<int> future = busy.pool.async(return_seven);
    const support::Background waiter("wait_for", [&] { EXPECT_TRUE(future.wait_for(longest)); });
    EXPECT_TRUE(waiter.blocks());
    busy.gate.open();
  };
  waits(std::chrono::hours::max());
  waits(std::chrono::nanoseconds::max());
  waits(std::chrono::duration<double>::max());
}

}  // namespace

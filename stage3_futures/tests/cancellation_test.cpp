#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "future_helpers.hpp"
#include "support/background.hpp"
#include "support/ledger.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"

namespace {

using workerpool::Future;

TEST(Promise15_Cancel, IsReadyAtOnceBehindABusyWorker) {
  support::BusyPool busy(1, 1);
  Future<void> future = busy.pool.async(busy.counted_task());
  EXPECT_TRUE(future.cancel());
  EXPECT_TRUE(is_cancelled(future));
}

TEST(Promise15_Cancel, WakesAThreadThatIsInGet) {
  support::BusyPool busy(1, 1);
  Future<void> future = busy.pool.async(busy.counted_task());
  const support::Background getter("get on a cancelled future",
                                   [&] { EXPECT_THROW(future.get(), workerpool::TaskCancelled); });
  EXPECT_TRUE(getter.blocks());
  EXPECT_TRUE(future.cancel());
}

TEST(Promise15_CloseNow, MakesQueuedFuturesReadyWithoutWaitingForRunningTasks) {
  support::BusyPool busy(1, 3);
  std::vector<Future<void>> futures(3);
  for (Future<void>& future : futures) future = busy.pool.async(busy.counted_task());
  const support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 3U); });
  EXPECT_TRUE(closer.blocks());
  for (Future<void>& future : futures) {
    EXPECT_TRUE(is_cancelled(future));
    EXPECT_FALSE(future.cancel());
  }
  busy.finish();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise15_CloseNow, CancelsFuturesPastTheCapacityButNotTheRunningOne) {
  Pool pool(1, 1);
  std::vector<Future<void>> futures(5);
  const std::size_t dropped = run_as_task(pool, [&] {
    for (Future<void>& future : futures) future = pool.async([] {});
    return pool.close_now();
  });
  EXPECT_EQ(dropped, 5U);
  for (Future<void>& future : futures) EXPECT_TRUE(is_cancelled(future));
}

// A task runs its children in order by waiting for them, while close_now cancels them.
TEST(Promise08_Cancel, CloseNowLeavesNoGapAmongTheChildrenOfATask) {
  for (int round = 0; round < 10; ++round) {
    std::vector<Future<void>> children(2'000);
    std::atomic<std::size_t> ran = 0;
    std::size_t gaps = 0;
    Pool pool(1, children.size());
    support::submit(pool, [&] {
      for (std::size_t i = 0; i < children.size(); ++i) {
        children[i] = pool.async([&, i] { gaps += ran++ == i ? 0U : 1U; });
      }
      for (const Future<void>& child : children) child.wait();
    });
    while (ran == 0) std::this_thread::yield();
    const std::size_t dropped = pool.close_now();
    ASSERT_EQ(gaps, 0U) << "a child ran though an earlier one was cancelled";
    ASSERT_EQ(ran + dropped, children.size());
  }
}

TEST(Promise08_Cancel, ACancelledTaskNeverRunsAndTheOthersDo) {
  support::BusyPool busy(1, 3);
  busy.enqueue(1);
  Future<void> future = busy.pool.async(busy.counted_task());
  busy.enqueue(1);
  EXPECT_TRUE(future.cancel());
  EXPECT_FALSE(future.cancel());
  busy.finish();
  EXPECT_EQ(busy.ran, 2U);
}

TEST(Promise08_Cancel, IsFalseAndHarmlessOnceTheTaskHasStarted) {
  support::Gate gate;
  Pool pool(1, 1);
  Future<int> future = pool.async([&gate] {
    gate.pass();
    return 7;
  });
  gate.wait_for_arrivals(1);
  EXPECT_FALSE(future.cancel());
  EXPECT_FALSE(future.ready());
  gate.open();
  support::close(pool);
  EXPECT_FALSE(future.cancel());
  EXPECT_EQ(await(future), 7);
}

TEST(Promise08_Cancel, CloseNowDoesNotCountATaskThatWasCancelledOrHasRun) {
  Pool pool(1, 8);
  const std::size_t dropped = run_as_task(pool, [&pool] {
    pool.async([] {}).cancel();
    pool.async([] {}).get();
    static_cast<void>(pool.async([] {}));
    pool.submit([] {});
    return pool.close_now();
  });
  EXPECT_EQ(dropped, 2U);
}

TEST(Promise08_Cancel, RacingWorkersAndCloseNowGivesEachTaskOneFate) {
  constexpr std::size_t tasks = 400;
  for (int round = 0; round < 50 && !HasFailure(); ++round) {
    support::Ledger ledger;
    support::BusyPool busy(2, tasks);
    std::vector<Future<void>> futures(tasks);
    for (Future<void>& future : futures) {
      const auto entry = ledger.add();
      future = busy.pool.async([entry] { ++entry->runs; });
      entry->accepted = true;
    }

    std::atomic<std::size_t> stopped = 0;
    support::race("cancel or close_now", 3, [&](std::size_t racer) {
      busy.gate.open();
      if (racer == 0 && round % 2 == 0) stopped += busy.pool.close_now();
      for (Future<void>& future : futures) stopped += future.cancel() ? 1 : 0;
    });
    busy.finish();

    ledger.expect_balanced(stopped);
    std::size_t cancelled = 0;
    for (Future<void>& future : futures) cancelled += is_cancelled(future) ? 1U : 0U;
    EXPECT_EQ(cancelled, stopped);
  }
}

// An idle worker and a cancel go for each task at the same moment.
TEST(Promise08_Cancel, RacingAWorkerEitherStopsTheTaskOrLeavesItAlone) {
  constexpr int tasks = 20'000;
  std::atomic<int> ran = 0;
  int cancelled = 0;
  Pool pool(1, 4);
  const support::WaitingFor waiting("async or cancel to return");
  for (int task = 0; task < tasks; ++task) {
    if (pool.async([&ran] { ++ran; }).cancel()) ++cancelled;
    support::note_progress();
  }
  support::close(pool);
  EXPECT_EQ(ran + cancelled, tasks);
}

}  // namespace

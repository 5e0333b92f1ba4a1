#include <atomic>
#include <chrono>
#include <system_error>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/no_new_threads.hpp"

namespace {

TEST(Promise20_NoThreads, ExistingWorkersCarryOnAndThePoolGrowsLater) {
  for_each_way([](const WayToSubmit& way) {
    std::atomic<int> ran = 0;
    Pool pool({.min_workers = 1, .max_workers = 4});
    {
      const support::NoNewThreads no_new_threads;
      Holders holders;
      holders.occupy(pool, 1);
      for (int task = 0; task < 5; ++task) way.submit(pool, [&ran] { ++ran; });
      holders.release();
      wait_until_idle(pool);
    }
    EXPECT_EQ(ran, 5);
    EXPECT_EQ(pool.metrics().workers, 1U);
    EXPECT_EQ(pool.metrics().peak_workers, 1U);
    run_together(pool, 4);
  });
}

TEST(Promise20_NoThreads, WithNoWorkerTheSubmitThrowsAndItsTaskNeverRuns) {
  for_each_way([](const WayToSubmit& way) {
    Pool pool({.min_workers = 0, .max_workers = 2});
    {
      const support::NoNewThreads no_new_threads;
      EXPECT_THROW(way.submit(pool, [] { ADD_FAILURE() << "it ran"; }), std::system_error);
    }
    wait_until_idle(pool);
    const workerpool::Metrics metrics = pool.metrics();
    EXPECT_EQ(metrics.workers, 0U);
    EXPECT_EQ(metrics.accepted, 0U);
    EXPECT_EQ(metrics.rejected, 1U);
    run_together(pool, 2);
  });
}

TEST(Promise20_NoThreads, ItThrowsTooOnceTheLastWorkerHasRetiredAndLeavesTheTask) {
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = std::chrono::milliseconds(1)});
  run_together(pool, 1);
  wait_for_workers(pool, 0);
  const support::NoNewThreads no_new_threads;
  workerpool::Task task = [] {};
  EXPECT_THROW(static_cast<void>(pool.try_submit(std::move(task))), std::system_error);
  EXPECT_TRUE(task);  // NOLINT(bugprone-use-after-move): a refused task is not moved.
}

TEST(Promise20_NoThreads, EveryWayOfSubmittingTriesAgainOnAFullQueue) {
  for_each_way([](const WayToSubmit& way) {
    Pool pool({.min_workers = 1, .max_workers = 2, .queue_capacity = 1});
    const Holders holders;
    holders.occupy(pool, 1);
    {
      const support::NoNewThreads no_new_threads;
      holders.submit(pool, 1);
    }
    const support::WaitingFor waiting("a submit that finds the queue full to add a worker");
    if (way.waits_for_room) {
      way.submit(pool, [] {});
    } else {
      static_cast<void>(pool.try_submit([] {}));
    }
    holders.wait_until_started(2);
  });
}

TEST(Promise20_NoThreads, AResizeKeepsItsNewLimitsForLater) {
  Pool pool(1, 8);
  {
    const support::NoNewThreads no_new_threads;
    pool.resize(3, 3);
    run_together(pool, 1);
    EXPECT_EQ(pool.metrics().workers, 1U);
  }
  run_together(pool, 3);
}

TEST(Promise20_NoThreads, TheConstructorThrowsUnlessTheMinimumIsZero) {
  const support::NoNewThreads no_new_threads;
  EXPECT_THROW(Pool({.min_workers = 1}), std::system_error);
  EXPECT_NO_THROW(Pool({.min_workers = 0}));
}

}  // namespace

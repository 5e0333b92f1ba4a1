#include <chrono>
#include <cstddef>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"

namespace {

using namespace std::chrono_literals;

TEST(Promise19_Resize, AHigherMaximumServesTheBacklogAtOnce) {
  Pool pool(1, 8);
  const Holders holders;
  holders.occupy(pool, 1);
  holders.submit(pool, 5);
  pool.resize(1, 4);
  holders.wait_until_started(4);
  support::settle();
  EXPECT_EQ(pool.metrics().workers, 4U);
}

TEST(Promise19_Resize, AHigherMaximumHelpsADrainAndReopensNothing) {
  Pool pool(1, 8);
  const Holders holders;
  holders.occupy(pool, 1);
  holders.submit(pool, 2);
  EXPECT_FALSE(pool.close_for(0s));
  pool.resize(1, 3);
  holders.wait_until_started(3);
  EXPECT_EQ(pool.try_submit([] {}), workerpool::Status::closed);
}

TEST(Promise19_Resize, AHigherMaximumAloneStartsNoWorker) {
  Pool pool({.min_workers = 0, .max_workers = 1});
  pool.resize(0, 8);
  EXPECT_EQ(pool.metrics().peak_workers, 0U);
}

TEST(Promise19_Resize, AHigherMinimumStartsWorkersAndKeepsThem) {
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  pool.resize(3, 4);
  EXPECT_EQ(pool.metrics().workers, 3U);
  run_together(pool, 4);
  wait_for_workers(pool, 3);
  outlast(1ms);
  EXPECT_EQ(pool.metrics().workers, 3U);
}

TEST(Promise19_Resize, ALowerMaximumRetiresIdleWorkersWithoutWaitingForTheTimeout) {
  Pool pool({.min_workers = 6, .max_workers = 6, .idle_timeout = never});
  support::settle();
  pool.resize(0, 2);
  wait_for_workers(pool, 2);
  support::settle();
  EXPECT_EQ(pool.metrics().workers, 2U);
}

TEST(Promise19_Resize, ALowerMinimumLetsLongIdleWorkersRetire) {
  Pool pool({.min_workers = 4, .max_workers = 4, .idle_timeout = 1ms});
  outlast(1ms);
  EXPECT_EQ(pool.metrics().workers, 4U);
  pool.resize(1, 4);
  wait_for_workers(pool, 1);
}

TEST(Promise19_Resize, ALowerMaximumInterruptsNoTaskAndHoldsForTheBacklog) {
  Pool pool({.min_workers = 4, .max_workers = 4, .idle_timeout = never});
  Holders earlier;
  Holders later;
  earlier.occupy(pool, 4);
  later.submit(pool, 4);
  {
    const support::WaitingFor waiting("resize to return while tasks run");
    pool.resize(1, 1);
  }
  support::settle();
  EXPECT_EQ(pool.metrics().running, 4U);

  earlier.release();
  later.wait_until_started(1);
  support::settle();
  EXPECT_EQ(later.started(), 1U);
  EXPECT_EQ(pool.metrics().workers, 1U);

  later.release();
  wait_until_idle(pool);
  EXPECT_EQ(pool.metrics().completed, 8U);
}

TEST(Promise19_Resize, ATaskSubmittedAfterAShrinkIsNeitherLostNorRunByTheSurplus) {
  for (int round = 0; round < 30; ++round) {
    Pool pool({.min_workers = 4, .max_workers = 4, .idle_timeout = never});
    if (round % 2 == 0) run_together(pool, 4);
    const Holders holders;
    pool.resize(1, 2);
    holders.submit(pool, 4);
    holders.wait_until_started(2);
    support::settle();
    ASSERT_EQ(holders.started(), 2U);
  }
}

TEST(Promise19_Resize, ShrinkingAndGrowingAgainLeavesRoomForEveryTask) {
  Pool pool({.min_workers = 4, .max_workers = 4, .idle_timeout = never});
  for (int round = 0; round < 100; ++round) {
    pool.resize(0, 1);
    pool.resize(0, 4);
    run_together(pool, 4);
  }
  EXPECT_EQ(pool.metrics().peak_workers, 4U);
}

TEST(Promise19_Resize, ATaskMayShrinkItsOwnPoolAndGrowIt) {
  Pool pool(3, 8);
  pool.submit([&pool] {
    pool.resize(1, 1);
    wait_for_workers(pool, 1);
    pool.resize(1, 4);
    Holders().occupy(pool, 3);
  });
  wait_until_idle(pool);
  EXPECT_EQ(pool.metrics().completed, 4U);
}

TEST(Promise19_Resize, ShrinkingThenDestroyingAtOnceJoinsEveryThread) {
  for (int round = 0; round < 50; ++round) {
    Census census;
    {
      const support::WaitingFor waiting("the destructor to return");
      Pool pool({.min_workers = 6, .max_workers = 6, .on_worker_start = census.on_worker_start()});
      pool.resize(0, 1);
    }
    ASSERT_EQ(census.started, 6U);
    ASSERT_EQ(census.alive, 0U);
  }
}

TEST(Promise19_Resize, CloseWaitsForAThreadThatHasRetiredButNotEnded) {
  SKIP_IF_THREADS_END_IN_TURN();
  support::Gate last_words("the gate in a thread-local destructor");
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  pool.submit([&last_words] { stop_at_thread_exit(last_words); });
  last_words.wait_for_arrivals(1);
  run_together(pool, 1);
  const support::Background closer("close", [&] { pool.close(); });
  EXPECT_TRUE(closer.blocks());
  last_words.open();
}

TEST(Promise19_Resize, StartsNoWorkerOnceThePoolIsClosed) {
  Pool pool(1, 1);
  support::close(pool);
  pool.resize(4, 4);
  EXPECT_THROW(pool.submit([] {}), workerpool::PoolClosed);
  EXPECT_EQ(pool.metrics().workers, 0U);
  EXPECT_EQ(pool.metrics().peak_workers, 1U);
}

}  // namespace

// Acceptance tests for pause and resume. Each suite is named for a rule in the statement.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "missing.hpp"
#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "support/racers.hpp"

namespace pausing {

using namespace std::chrono_literals;
using workerpool::Pool;
using workerpool::Status;

void pause(auto& pool) {
  const support::WaitingFor waiting("pause to return");
  if constexpr (requires { pool.pause(); }) {
    pool.pause();
  } else {
    missing("pause()");
  }
}

void resume(auto& pool) {
  const support::WaitingFor waiting("resume to return");
  if constexpr (requires { pool.resume(); }) {
    pool.resume();
  } else {
    missing("resume()");
  }
}

bool paused(const auto& pool) {
  if constexpr (requires { pool.paused(); }) {
    return pool.paused();
  } else {
    missing("paused() const");
  }
}

// Makes tasks that count themselves. Declare it before the pool.
struct Tally {
  void submit(auto& pool, std::size_t tasks) {
    const support::WaitingFor waiting("submit to return");
    for (std::size_t i = 0; i < tasks; ++i) pool.submit([this] { ++ran; });
  }

  // The count once no thread can go any further.
  std::size_t settled() const {
    support::settle();
    return ran;
  }

  std::atomic<std::size_t> ran = 0;
};

// Lets an idle_timeout of 1 ms run out. A slow machine can only hide a fault, not invent one.
void outlast_the_idle_timeout() {
  std::this_thread::sleep_for(30ms);
  support::settle();
}

TEST(Pause1_Holding, QueuedTasksWaitForResumeAndKeepTheirOrder) {
  std::vector<int> order;
  Pool pool(1, 4);
  support::settle();  // The worker is already waiting for a task.
  pause(pool);
  for (int i = 0; i < 3; ++i) pool.submit([&order, i] { order.push_back(i); });
  support::settle();
  EXPECT_EQ(pool.metrics().queued, 3U);
  EXPECT_EQ(pool.metrics().running, 0U);
  resume(pool);
  wait_until_idle(pool);
  EXPECT_EQ(order, (std::vector{0, 1, 2}));
}

TEST(Pause1_Holding, ARunningTaskFinishesAndItsWorkerTakesNoOther) {
  Tally tally;
  Pool pool(1, 4);
  const Holders holders;
  holders.occupy(pool, 1);
  tally.submit(pool, 3);
  pause(pool);
  holders.release();
  EXPECT_EQ(tally.settled(), 0U);
  EXPECT_EQ(pool.metrics().completed, 1U);
}

TEST(Pause1_Holding, ResumePutsEveryWorkerBackToWork) {
  Pool pool(3, 4);
  const Holders holders;
  pause(pool);
  holders.submit(pool, 3);
  support::settle();
  EXPECT_EQ(holders.started(), 0U);
  resume(pool);
  holders.wait_until_started(3);
}

TEST(Pause2_Switch, CallsAreNotCounted) {
  Tally tally;
  Pool pool(1, 4);
  EXPECT_FALSE(paused(pool));
  resume(pool);
  pause(pool);
  EXPECT_TRUE(paused(pool));
  pause(pool);
  tally.submit(pool, 1);
  resume(pool);
  EXPECT_FALSE(paused(pool));
  EXPECT_EQ(tally.settled(), 1U);
}

TEST(Pause2_Switch, RacingCallsLoseNoTask) {
  Tally tally;
  Pool pool({.min_workers = 0, .max_workers = 3, .queue_capacity = 2, .idle_timeout = 1ms});
  support::race("the submitters and switchers", 4, [&](std::size_t racer) {
    for (int round = 0; round < 300; ++round) {
      if (racer < 2) {
        tally.submit(pool, 1);
      } else {
        pause(pool);
        std::this_thread::yield();
        resume(pool);
      }
    }
  });
  wait_until_idle(pool);
  EXPECT_EQ(tally.ran, 600U);
}

TEST(Pause3_Intake, ThePoolFillsEveryPlaceAndThenPushesBack) {
  Tally tally;
  Pool pool(2, 3);
  pause(pool);
  tally.submit(pool, 5);
  support::settle();
  EXPECT_EQ(pool.try_submit([] {}), Status::full);
  support::Background producer("the sixth submit", [&] { tally.submit(pool, 1); });
  EXPECT_TRUE(producer.blocks());
  resume(pool);
  producer.join();
  EXPECT_EQ(tally.settled(), 6U);
}

TEST(Pause3_Intake, AHeldTaskCanBeCancelled) {
  Pool pool(1, 4);
  pause(pool);
  auto future = pool.async([] {});
  support::settle();
  EXPECT_TRUE(future.cancel());
  EXPECT_THROW(future.get(), workerpool::TaskCancelled);
}

TEST(Pause4_WaitIdle, ReturnsIfNothingIsQueued) {
  Pool pool(1, 4);
  pause(pool);
  wait_until_idle(pool);
  EXPECT_TRUE(paused(pool));
}

TEST(Pause4_WaitIdle, WaitsForResumeIfSomethingIs) {
  Tally tally;
  Pool pool(1, 4);
  pause(pool);
  tally.submit(pool, 1);
  const support::Background waiter("wait_idle", [&] { pool.wait_idle(); });
  EXPECT_TRUE(waiter.blocks());
  EXPECT_EQ(tally.ran, 0U);
  resume(pool);
}

TEST(Pause5_Close, RunsTheHeldTasks) {
  Tally tally;
  Pool pool(2, 4);
  pause(pool);
  tally.submit(pool, 4);
  support::settle();
  const support::WaitingFor waiting("close to return");
  pool.close();
  EXPECT_EQ(tally.ran, 4U);
  EXPECT_FALSE(paused(pool));
}

TEST(Pause5_Close, ADrainCannotBePaused) {
  Tally tally;
  Pool pool(1, 4);
  const Holders holders;
  holders.occupy(pool, 1);
  tally.submit(pool, 2);
  pause(pool);
  EXPECT_FALSE(pool.close_for(0s));
  pause(pool);
  EXPECT_FALSE(paused(pool));
  holders.release();
  EXPECT_EQ(tally.settled(), 2U);
}

TEST(Pause6_CloseNow, DropsEveryHeldTaskAndStartsNone) {
  for (int round = 0; round < 100; ++round) {
    Tally tally;
    Pool pool(4, 8);
    pause(pool);
    tally.submit(pool, 8);
    support::settle();
    const support::WaitingFor waiting("close_now to return");
    ASSERT_EQ(pool.close_now(), 8U);
    ASSERT_EQ(tally.ran, 0U);
    ASSERT_FALSE(paused(pool));
  }
}

TEST(Pause7_Destructor, RunsHeldTasksAndTheirFollowUpsEvenIfOnePauses) {
  Tally tally;
  {
    const support::WaitingFor waiting("the destructor to return");
    Pool pool(1, 4);
    pause(pool);
    pool.submit([&] {
      pause(pool);
      tally.submit(pool, 2);
    });
  }
  EXPECT_EQ(tally.ran, 2U);
}

TEST(Pause8_Scaling, ABacklogAddsWorkersOnlyAfterResume) {
  Pool pool({.min_workers = 1, .max_workers = 4, .idle_timeout = never});
  const Holders holders;
  holders.occupy(pool, 1);
  pause(pool);
  holders.submit(pool, 3);
  support::settle();
  EXPECT_EQ(pool.metrics().peak_workers, 1U);
  resume(pool);
  holders.wait_until_started(4);
}

TEST(Pause8_Scaling, WorkersNeitherRetireNorSpinUntilResume) {
  Tally tally;
  Pool pool({.min_workers = 0, .max_workers = 2, .idle_timeout = 1ms});
  const Holders holders;
  holders.occupy(pool, 2);
  pause(pool);
  holders.release();
  outlast_the_idle_timeout();
  EXPECT_EQ(pool.metrics().workers, 2U);
  tally.submit(pool, 1);
  outlast_the_idle_timeout();  // Never returns if a worker spins.
  EXPECT_EQ(tally.ran, 0U);
  resume(pool);
  wait_for_workers(pool, 0);
  EXPECT_EQ(tally.ran, 1U);
}

TEST(Pause8_Scaling, APoolWithNoWorkerStartsNoneUntilResume) {
  Tally tally;
  Pool pool({.min_workers = 0, .max_workers = 4, .idle_timeout = never});
  pause(pool);
  tally.submit(pool, 3);
  EXPECT_EQ(tally.settled(), 0U);
  EXPECT_EQ(pool.metrics().peak_workers, 0U);
  resume(pool);
  EXPECT_EQ(tally.settled(), 3U);
}

TEST(Pause8_Scaling, ResizeStillTakesEffect) {
  Tally tally;
  Pool pool(1, 4);
  pause(pool);
  tally.submit(pool, 2);
  pool.resize(3, 3);
  EXPECT_EQ(tally.settled(), 0U);
  EXPECT_EQ(pool.metrics().workers, 3U);
  pool.resize(1, 1);
  wait_for_workers(pool, 1);
  EXPECT_EQ(tally.settled(), 0U);
}

TEST(Pause9_OwnTasks, MayPauseSubmitPastTheCapacityAndResume) {
  Tally tally;
  Pool pool(2, 1);
  const Holders holders;
  pool.submit([&, hold = holders.task()]() mutable {
    pause(pool);
    tally.submit(pool, 3);
    hold();
    resume(pool);
  });
  holders.wait_until_started(1);
  EXPECT_EQ(tally.settled(), 0U);
  holders.release();
  EXPECT_EQ(tally.settled(), 3U);
}

TEST(Pause9_OwnTasks, StillRunTheTaskThatTheyWaitFor) {
  Pool pool(1, 4);
  auto parent = pool.async([&] {
    pause(pool);
    return pool.async([] { return 42; }).get();
  });
  const support::WaitingFor waiting("a task to get its child's result");
  EXPECT_EQ(parent.get(), 42);
  EXPECT_TRUE(paused(pool));
}

}  // namespace pausing

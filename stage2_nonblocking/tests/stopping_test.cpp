// close_for and close_now: every accepted task runs, or is counted as dropped.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <thread>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"

using namespace std::chrono_literals;
using workerpool::Status;

TEST(Promise08_CloseFor, ReturnsTrueAsSoonAsTheDrainEnds) {
  support::BusyPool busy(2, 3);
  busy.enqueue(3);
  support::Background closer("close_for", [&] {
    EXPECT_TRUE(busy.pool.close_for(support::ages));
    EXPECT_EQ(busy.ran, 3U);
  });
  EXPECT_TRUE(closer.blocks());
  busy.gate.open();
}

TEST(Promise08_CloseFor, ReturnsFalseWhileTheLastTaskIsStillRunning) {
  support::BusyPool busy(1, 1);
  EXPECT_FALSE(support::close_for(busy.pool, 1ms));
}

TEST(Promise08_CloseFor, AfterATimeoutThePoolStaysClosedAndGoesOnDraining) {
  support::BusyPool busy(1, 4);
  busy.enqueue(3);
  EXPECT_FALSE(support::close_for(busy.pool, 1ms));
  EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed);
  busy.gate.open();
  support::eventually("the drain to go on by itself", [&] { return busy.ran == 3; });
  EXPECT_TRUE(support::close_for(busy.pool, support::ages));
}

TEST(Promise08_CloseFor, TimesOutThoughAnotherThreadIsInClose) {
  support::BusyPool busy(1, 1);
  support::Background closer("close", [&] { busy.pool.close(); });
  EXPECT_TRUE(closer.blocks());
  EXPECT_FALSE(support::close_for(busy.pool, 1ms));
  busy.gate.open();
}

TEST(Promise08_CloseNow, DropsTheQueueAtOnceAndWaitsForRunningTasks) {
  const auto capture = std::make_shared<int>(0);
  support::BusyPool busy(2, 5);
  for (int i = 0; i < 5; ++i) support::submit(busy.pool, [capture] { ++*capture; });
  support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 5U); });
  support::eventually("the queued tasks to be destroyed", [&] { return capture.use_count() == 1; });
  EXPECT_TRUE(closer.blocks());
  EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed);
  busy.finish();
  EXPECT_EQ(*capture, 0);
}

// The worker is taking tasks from the queue while close_now empties it.
TEST(Promise08_CloseNow, TheTasksThatRanAreTheFirstOnes) {
  constexpr std::size_t tasks = 10'000;
  for (int round = 0; round < 10; ++round) {
    std::size_t gaps = 0;
    support::BusyPool busy(1, tasks);
    for (std::size_t task = 0; task < tasks; ++task) {
      busy.pool.submit([&, task] {
        if (busy.ran++ != task) ++gaps;
        if (task % 100 == 0) std::this_thread::yield();
      });
    }
    busy.gate.open();
    while (busy.ran == 0) std::this_thread::yield();
    const std::size_t dropped = support::close_now(busy.pool);
    ASSERT_EQ(gaps, 0U) << "a task ran though an earlier one was dropped";
    ASSERT_EQ(busy.ran + dropped, tasks);
  }
}

TEST(Promise08_CloseNow, CutsShortADrainThatHasBegun) {
  support::BusyPool busy(1, 3);
  busy.enqueue(3);
  EXPECT_FALSE(support::close_for(busy.pool, 1ms));
  support::Background patient("close", [&] { busy.pool.close(); });
  EXPECT_TRUE(patient.blocks());
  support::Background impatient("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 3U); });
  EXPECT_TRUE(impatient.blocks());
  busy.finish();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise08_CloseNow, CountsEachTaskOnceAmongSeveralCallers) {
  std::atomic<std::size_t> dropped = 0;
  support::BusyPool busy(1, 100);
  busy.enqueue(100);
  const auto close_now = [&] { dropped += busy.pool.close_now(); };
  support::Background first("the first close_now", close_now);
  support::Background second("the second close_now", close_now);
  EXPECT_TRUE(first.blocks() && second.blocks());
  busy.gate.open();
  first.join();
  second.join();
  EXPECT_EQ(dropped, 100U);
  EXPECT_EQ(support::close_now(busy.pool), 0U);
}

TEST(Promise08_CloseNow, RefusesABlockedSubmitterThoughItMakesRoom) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  support::Background producer("the blocked submit",
                               [&] { EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed); });
  EXPECT_TRUE(producer.blocks());
  support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 1U); });
  producer.join();
  EXPECT_TRUE(closer.blocks());
  busy.finish();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise08_CloseNow, ProducersThatRaceItLoseNothing) {
  support::Racers producers("a producer", 3);
  for (std::size_t round = 0; round < 500; ++round) {
    std::atomic<std::size_t> accepted = 0;
    std::atomic<std::size_t> ran = 0;
    std::atomic<std::size_t> dropped = 0;
    Pool pool(2, 1 + round % 8);
    producers.race([&](std::size_t /*producer*/) {
      while (pool.try_submit_for([&] { ++ran; }, support::ages) == Status::ok) {
        if (accepted++ >= round % 13) dropped += pool.close_now();
      }
    });
    ASSERT_EQ(ran + dropped, accepted) << "round " << round;
  }
}

TEST(Promise05_Captures, ADestructorMayCallThePoolAfterCloseNow) {
  std::atomic<bool> destroyed = false;
  support::BusyPool busy(1, 1);
  const auto call_the_pool = [&] {
    EXPECT_EQ(support::try_submit(busy.pool, [] {}), Status::closed);
    busy.gate.open();
    support::wait_idle(busy.pool);
    EXPECT_EQ(support::close_now(busy.pool), 0U);
    destroyed = true;
  };
  support::submit(busy.pool, [capture = support::on_destruction(call_the_pool)] {});
  EXPECT_EQ(support::close_now(busy.pool), 1U);
  EXPECT_TRUE(destroyed);
}

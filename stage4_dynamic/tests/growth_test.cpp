#include <chrono>
#include <cstddef>
#include <optional>

#include <gtest/gtest.h>
#include <workerpool/detail/scaling/scaling.hpp>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "support/racers.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::detail::Scaling;

// The rules alone. They have no threads, so each test can name the exact state that it means.
class Promise17_Rules : public testing::Test {
 protected:
  Scaling rules(const workerpool::Options& options) {
    return {options, [this] { ++requests_; }};
  }

  // How many workers the rules ask for. They must count each one at once.
  std::size_t added(Scaling& scaling, std::size_t queued, std::size_t idle) {
    const std::size_t before = scaling.workers();
    requests_ = 0;
    scaling.grow_if_needed(queued, idle);
    EXPECT_EQ(scaling.workers(), before + requests_);
    return requests_;
  }

 private:
  std::size_t requests_ = 0;
};

TEST_F(Promise17_Rules, EachTaskThatNoIdleWorkerWillTakeGetsAWorker) {
  Scaling scaling = rules({.min_workers = 2, .max_workers = 8});
  EXPECT_EQ(added(scaling, 0, 0), 0U);
  EXPECT_EQ(added(scaling, 1, 2), 0U);
  EXPECT_EQ(added(scaling, 2, 2), 0U);
  EXPECT_EQ(added(scaling, 5, 2), 3U);
  EXPECT_EQ(scaling.peak(), 5U);
}

TEST_F(Promise17_Rules, TheLastPlaceIsFilledOnce) {
  Scaling scaling = rules({.min_workers = 1, .max_workers = 2});
  EXPECT_EQ(added(scaling, 100, 0), 1U);
  EXPECT_EQ(added(scaling, 100, 0), 0U);
}

TEST_F(Promise17_Rules, GrowthStopsOnceTheBacklogIsBelowTheThreshold) {
  Scaling scaling = rules({.min_workers = 1, .max_workers = 8, .grow_at_backlog = 3});
  EXPECT_EQ(added(scaling, 2, 0), 0U);
  EXPECT_EQ(added(scaling, 4, 0), 2U);
}

TEST_F(Promise17_Rules, TheFirstWorkerNeedsOnlyOneTask) {
  Scaling scaling = rules({.min_workers = 0, .max_workers = 8, .grow_at_backlog = 3});
  EXPECT_EQ(added(scaling, 0, 0), 0U);
  EXPECT_EQ(added(scaling, 2, 0), 1U);
}

TEST_F(Promise17_Rules, OnlyAnOpenPoolIsBroughtUpToItsMinimum) {
  Scaling scaling = rules({.min_workers = 1, .max_workers = 8});
  scaling.set_limits({3, 8});
  EXPECT_EQ(added(scaling, 0, 1), 2U);
  scaling.close();
  scaling.set_limits({6, 8});
  EXPECT_EQ(added(scaling, 0, 3), 0U);
  EXPECT_EQ(added(scaling, 1, 0), 1U);
}

TEST_F(Promise17_Rules, APauseForgetsTheUnstartedAndAsksForNoneUntilItEnds) {
  Scaling scaling = rules({.min_workers = 1, .max_workers = 4});
  EXPECT_EQ(added(scaling, 2, 0), 2U);
  scaling.pause(2);
  EXPECT_EQ(scaling.workers(), 1U);
  EXPECT_EQ(added(scaling, 100, 0), 0U);
  scaling.resume();
  EXPECT_EQ(added(scaling, 100, 0), 3U);
}

TEST(Promise17_Growth, APoolStartsWithItsMinimum) {
  for (const std::size_t minimum : {0U, 1U, 3U}) {
    Census census;
    const Pool pool(
        {.min_workers = minimum, .max_workers = 4, .on_worker_start = census.on_worker_start()});
    EXPECT_EQ(pool.metrics().workers, minimum);
    census.wait_until_alive(minimum);
    support::settle();
    EXPECT_EQ(census.started, minimum);
  }
}

TEST(Promise17_Growth, EveryWayOfSubmittingGrowsThePoolThoughTheQueueIsRoomy) {
  for_each_way([](const WayToSubmit& way) {
    Pool pool({.min_workers = 0, .max_workers = 8, .idle_timeout = never});
    const Holders holders;
    for (std::size_t tasks = 1; tasks <= 4; ++tasks) {
      way.submit(pool, holders.task());
      holders.wait_until_started(tasks);
      EXPECT_EQ(pool.metrics().workers, tasks);
    }
  });
}

TEST(Promise17_Growth, EveryWayOfSubmittingGrowsThePoolFromItsOwnTask) {
  for_each_way([](const WayToSubmit& way) {
    support::Gate child("the child task");
    child.open();
    Pool pool({.min_workers = 1, .max_workers = 2});
    pool.submit([&] {
      way.submit(pool, [&child] { child.pass(); });
      child.wait_for_arrivals(1);
    });
    wait_until_idle(pool);
    EXPECT_EQ(pool.metrics().peak_workers, 2U);
  });
}

TEST(Promise17_Growth, TasksPastTheCapacityGetWorkersToo) {
  Pool pool({.min_workers = 1, .max_workers = 6, .queue_capacity = 1});
  pool.submit([&pool] { Holders().occupy(pool, 5); });
  wait_until_idle(pool);
  EXPECT_EQ(pool.metrics().peak_workers, 6U);
}

TEST(Promise17_Growth, StopsAtTheMaximum) {
  Pool pool({.min_workers = 1, .max_workers = 3});
  const Holders holders;
  support::race("submit", 4, [&](std::size_t) { holders.submit(pool, 5); });
  holders.wait_until_started(3);
  support::settle();
  EXPECT_EQ(holders.started(), 3U);
  EXPECT_EQ(pool.metrics().peak_workers, 3U);
}

TEST(Promise17_Growth, TheEarlierConstructorMeansAFixedSize) {
  support::BusyPool busy(2, 4);
  busy.enqueue(4);
  EXPECT_EQ(busy.pool.metrics().peak_workers, 2U);
  EXPECT_EQ(Pool(3, 4).metrics().workers, 3U);
}

TEST(Promise17_Growth, NoWorkerIsAddedWhileOneIsIdle) {
  Pool pool({.min_workers = 2, .max_workers = 8});
  for (int round = 0; round < 100; ++round) run_together(pool, 2);
  EXPECT_EQ(pool.metrics().peak_workers, 2U);
}

TEST(Promise17_Growth, NoWorkerIsAddedBelowTheThreshold) {
  Pool pool({.min_workers = 1, .max_workers = 8, .grow_at_backlog = 3});
  const Holders holders;
  holders.occupy(pool, 1);
  holders.submit(pool, 2);
  for (std::size_t workers = 1; workers <= 3; ++workers) {
    holders.wait_until_started(workers);
    support::settle();
    EXPECT_EQ(pool.metrics().workers, workers);
    EXPECT_EQ(pool.metrics().queued, 2U);
    holders.submit(pool, 1);
  }
}

TEST(Promise17_Growth, AFullQueueIsEnoughWhateverTheThreshold) {
  for_each_way([](const WayToSubmit& way) {
    Pool pool({.min_workers = 1, .max_workers = 2, .queue_capacity = 3, .grow_at_backlog = 100});
    const Holders holders;
    holders.occupy(pool, 1);
    holders.submit(pool, 2);
    EXPECT_EQ(pool.metrics().workers, 1U);
    way.submit(pool, holders.task());
    holders.wait_until_started(2);
  });
}

TEST(Promise17_Growth, AQueuedTaskHasAWorkerWhateverTheThreshold) {
  for_each_way([](const WayToSubmit& way) {
    Pool pool({.min_workers = 0, .max_workers = 4, .grow_at_backlog = 100});
    const Holders holders;
    way.submit(pool, holders.task());
    holders.wait_until_started(1);
    EXPECT_EQ(pool.metrics().workers, 1U);
  });
}

TEST(Promise17_Growth, WorkersStartSideBySide) {
  support::Gate hook("the gate in on_worker_start");
  Pool pool({.min_workers = 0, .max_workers = 8, .on_worker_start = [&hook] { hook.pass(); }});
  for (int task = 0; task < 8; ++task) pool.submit([] {});
  hook.wait_for_arrivals(8);
  hook.open();
}

// It makes no difference whether the workers have taken their tasks, or have even started.
TEST(Promise03_Growth, ThePoolHoldsExactlyItsMaximumPlusItsCapacity) {
  for (std::size_t round = 0; round < 24; ++round) {
    const std::size_t capacity = 1 + round % 3;
    support::Gate hook("the gate in on_worker_start");
    if (round % 2 == 0) hook.open();
    Pool pool({.min_workers = round / 6,
               .max_workers = 4,
               .queue_capacity = capacity,
               .on_worker_start = [&hook] { hook.pass(); }});
    const Holders holders;
    std::size_t accepted = 0;
    while (accepted < 100 && pool.try_submit(holders.task()) == workerpool::Status::ok) ++accepted;
    hook.open();
    ASSERT_EQ(accepted, 4 + capacity) << "round " << round;
    holders.wait_until_started(4);
    EXPECT_EQ(pool.try_submit([] {}), workerpool::Status::full);
  }
}

TEST(Promise17_Together, TasksFinishAndDoAgainAfterThePoolHasShrunk) {
  Pool pool({.min_workers = 1, .max_workers = 4, .idle_timeout = 1ms});
  for (int round = 0; round < 20; ++round) {
    run_together(pool, 4);
    wait_for_workers(pool, 1);
  }
  EXPECT_EQ(pool.metrics().peak_workers, 4U);
}

TEST(Promise17_Together, TasksFinishWhenSubmittedAtOnce) {
  for (std::size_t round = 0; round < 100; ++round) {
    Pool pool({.min_workers = round % 4, .max_workers = 4, .queue_capacity = 1 + round % 5});
    const Holders holders;
    support::race("submit", 2, [&](std::size_t) { holders.submit(pool, 2); });
    holders.wait_until_started(4);
  }
}

// Four tasks that can only finish together, all queued while the first worker has yet to take one.
// No later submit will come to make the pool grow.
class Promise17_Backlog : public testing::Test {
 protected:
  Promise17_Backlog() {
    for (int task = 0; task < 4; ++task) {
      support::submit(*pool, [this] {
        meeting.pass();
        meeting.wait_for_arrivals(4);
      });
    }
    meeting.open();
  }

  support::Gate start{"the gate that holds new workers"};
  support::Gate meeting{"the meeting of four tasks"};
  std::optional<Pool> pool{
      workerpool::Options{.max_workers = 4, .on_worker_start = [this] { start.pass(); }}};
};

TEST_F(Promise17_Backlog, GrowsThePoolWithNoFurtherCall) {
  start.open();
  meeting.wait_for_arrivals(4);
}

TEST_F(Promise17_Backlog, GrowsThePoolDuringADrain) {
  EXPECT_FALSE(pool->close_for(0s));
  start.open();
  support::close(*pool);
  EXPECT_EQ(pool->metrics().completed, 4U);
  EXPECT_EQ(pool->metrics().workers, 0U);
}

TEST_F(Promise17_Backlog, GrowsThePoolDuringItsDestruction) {
  support::Background destructor("the destructor", [this] { pool.reset(); });
  EXPECT_TRUE(destructor.blocks());
  start.open();
  destructor.join();
  EXPECT_EQ(meeting.arrivals(), 4U);
}

}  // namespace

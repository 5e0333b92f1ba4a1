#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"

namespace {

using namespace std::chrono_literals;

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

// Always has a backlog. It can hold up `close`, which a crew calls with its mutex held.
struct BackloggedQueue : QueueUnderTest {
  BackloggedQueue() : QueueUnderTest(1) {}
  std::size_t size() const { return 1; }
  void close() const {
    if (in_close) in_close->pass();
  }

  support::Gate* in_close = nullptr;
};

TEST(Promise17_Growth, TwoThreadsThatSeeTheLastPlaceAddOneWorker) {
  support::Gate locked("the gate that keeps the crew locked");
  BackloggedQueue queue;
  std::atomic<int> started = 0;
  workerpool::detail::Crew crew(queue, {.min_workers = 0, .max_workers = 1}, [&] { ++started; });
  queue.in_close = &locked;
  const support::Background closer("close", [&] { crew.close(); });
  locked.wait_for_arrivals(1);

  support::Background first("the first grow_if_needed", [&] { crew.grow_if_needed(); });
  support::Background second("the second grow_if_needed", [&] { crew.grow_if_needed(); });
  EXPECT_TRUE(first.blocks() && second.blocks()) << "a worker was added without the crew's mutex";
  locked.open();
  first.join();
  second.join();
  EXPECT_EQ(started, 1);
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

// Promise 13: wait_idle.
#include <exception>
#include <memory>
#include <vector>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"

using workerpool::Status;

namespace {

// For a pool whose only remaining work is on its way to `gate`.
void expect_not_idle_until_open(Pool& pool, support::Gate& gate) {
  gate.wait_for_arrivals(1);
  support::Background waiter("wait_idle", [&] { pool.wait_idle(); });
  EXPECT_TRUE(waiter.blocks());
  gate.open();
}

}  // namespace

TEST(Promise13_WaitIdle, ReturnsAtOnceIfThereIsNothingToDo) {
  Pool pool(2, 2);
  EXPECT_NO_THROW(support::wait_idle(pool));
  support::close(pool);
  EXPECT_NO_THROW(support::wait_idle(pool));
}

TEST(Promise13_WaitIdle, WaitsForARunningTaskThoughTheQueueIsEmpty) {
  support::BusyPool busy(1, 1);
  expect_not_idle_until_open(busy.pool, busy.gate);
}

TEST(Promise13_WaitIdle, WaitsForTasksSubmittedWhileItWaits) {
  support::Gate later("the gate that holds the later task");
  support::BusyPool busy(2, 1);
  support::Background waiter("wait_idle", [&] { busy.pool.wait_idle(); });
  EXPECT_TRUE(waiter.blocks());
  support::submit(busy.pool, [&] { later.pass(); });
  busy.gate.open();
  EXPECT_TRUE(waiter.blocks());
  later.open();
}

TEST(Promise13_WaitIdle, WaitsUntilTheCapturesAreGone) {
  support::Gate gate("the gate in the capture's destructor");
  support::BusyPool busy(1, 1);
  support::submit(busy.pool, [capture = support::on_destruction([&] { gate.pass(); })] {});
  busy.gate.open();
  expect_not_idle_until_open(busy.pool, gate);
}

TEST(Promise13_WaitIdle, WaitsUntilTheCapturesOfATaskThatThrewAreGone) {
  support::Gate start("the gate that holds the task");
  support::Gate destructor("the gate in the capture's destructor");
  Pool pool(1, 1, [](const std::exception_ptr& /*error*/) {});
  support::submit(pool, [&start, capture = support::on_destruction([&] { destructor.pass(); })] {
    start.pass();
    throw 42;
  });
  start.open();
  expect_not_idle_until_open(pool, destructor);
}

TEST(Promise13_WaitIdle, WaitsForTheHandlerAndCapturesOfATaskThatThrew) {
  support::Gate gate("the gate in the error handler");
  const auto capture = std::make_shared<int>(0);
  Pool pool(1, 1, [&](const std::exception_ptr& /*error*/) { gate.pass(); });
  support::submit(pool, [capture] { throw 42; });
  expect_not_idle_until_open(pool, gate);
  EXPECT_EQ(capture.use_count(), 1);
}

TEST(Promise13_WaitIdle, WakesEveryWaiter) {
  support::BusyPool busy(1, 3);
  busy.enqueue(3);
  const auto wait = [&] {
    busy.pool.wait_idle();
    EXPECT_EQ(busy.ran, 3U);
  };
  support::Background first("the first wait_idle", wait);
  support::Background second("the second wait_idle", wait);
  EXPECT_TRUE(first.blocks() && second.blocks());
  busy.gate.open();
}

TEST(Promise13_WaitIdle, DoesNotWaitForRefusedTasks) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  EXPECT_EQ(support::try_submit(busy.pool, [] {}), Status::full);
  expect_not_idle_until_open(busy.pool, busy.gate);
  support::close(busy.pool);
  EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed);
  support::wait_idle(busy.pool);
}

// Plain ints and no gates, so that ThreadSanitizer sees only the ordering that the pool provides.
TEST(Promise13_WaitIdle, MakesEffectsVisibleAndLeavesThePoolOpen) {
  std::vector<int> cells(4);
  Pool pool(3, 2);
  for (int round = 1; round <= 300; ++round) {
    for (int& cell : cells) support::submit(pool, [&cell] { ++cell; });
    support::wait_idle(pool);
    ASSERT_EQ(cells, std::vector<int>(4, round));
  }
}

// Each round's task ends at about the moment when the waiter goes to sleep.
TEST(Promise13_WaitIdle, NeverMissesTheEndOfTheLastTask) {
  int ran = 0;
  Pool pool(1, 1);
  for (int round = 1; round <= 5'000; ++round) {
    pool.submit([&ran] { ++ran; });
    support::wait_idle(pool);
    ASSERT_EQ(ran, round);
  }
}

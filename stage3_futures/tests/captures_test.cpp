#include <atomic>
#include <memory>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "future_helpers.hpp"
#include "support/background.hpp"
#include "support/pool_helpers.hpp"

namespace {

using workerpool::Future;

// Its destructor takes the pool's locks, so it hangs if the pool is holding one.
std::shared_ptr<void> calls_pool_when_destroyed(Pool& pool, std::atomic<int>& calls) {
  return support::on_destruction([&pool, &calls] {
    const support::WaitingFor waiting("a destructor's call on the pool to return");
    static_cast<void>(pool.try_submit([] {}));
    ++calls;
  });
}

TEST(Promise15_Captures, AreGoneBeforeTheFutureIsReady) {
  support::Gate destructor("the gate in the capture's destructor");
  Pool pool(1, 1);
  Future<void> future =
      pool.async([capture = support::on_destruction([&] { destructor.pass(); })] {});
  destructor.wait_for_arrivals(1);
  EXPECT_FALSE(future.ready());
  destructor.open();
  await(future);
}

TEST(Promise15_Captures, AreNotKeptByAnUnreadFuture) {
  const auto token = std::make_shared<int>();
  Pool pool(1, 2);
  const Future<void> returned = pool.async([token] {});
  const Future<void> threw = pool.async([token] { throw 7; });
  support::close(pool);
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Promise05_AsyncCaptures, AreGoneWhenCancelReturns) {
  const auto token = std::make_shared<int>();
  support::BusyPool busy(1, 1);
  Future<void> future = busy.pool.async([token] {});
  EXPECT_EQ(token.use_count(), 2);
  future.cancel();
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Promise05_AsyncCaptures, MayCallThePoolAfterARunACancelACloseNowOrARefusal) {
  std::atomic<int> calls = 0;
  Pool pool(1, 8);
  const auto child = [&] {
    return pool.async([capture = calls_pool_when_destroyed(pool, calls)] {});
  };
  Future<void> run_by_a_worker = child();
  await(run_by_a_worker);
  EXPECT_EQ(calls, 1);

  run_as_task(pool, [&] {
    Future<void> future = child();
    future.get();
    EXPECT_EQ(calls, 2);

    future = child();
    future.cancel();
    EXPECT_EQ(calls, 3);

    future = child();
    pool.close_now();
    EXPECT_EQ(calls, 4);

    EXPECT_THROW(child(), workerpool::PoolClosed);
    EXPECT_EQ(calls, 5);
  });
}

TEST(Promise05_AsyncCaptures, MayWaitForAnotherFutureThatCloseNowDrops) {
  Future<void> later;
  bool later_was_cancelled = false;
  Pool pool(1, 2);
  run_as_task(pool, [&] {
    auto look = support::on_destruction([&] { later_was_cancelled = is_cancelled(later); });
    const Future<void> earlier = pool.async([look = std::move(look)] {});
    later = pool.async([] {});
    pool.close_now();
  });
  EXPECT_TRUE(later_was_cancelled);
}

TEST(Promise05_AsyncCaptures, AnUnreadValueMayCallThePoolAsItIsDestroyed) {
  std::atomic<int> calls = 0;
  support::BusyPool busy(1, 1);
  static_cast<void>(busy.pool.async([&] { return calls_pool_when_destroyed(busy.pool, calls); }));
  busy.finish();
  EXPECT_EQ(calls, 1);
}

TEST(Promise13_Async, AfterWaitIdleFuturesAreReadyAndCapturesAreGone) {
  const auto effects = std::make_shared<int>(0);
  Pool pool(2, 2);
  const support::WaitingFor waiting("wait_idle to return");
  for (int round = 1; round <= 500; ++round) {
    const Future<void> future = pool.async([effects] { ++*effects; });
    pool.wait_idle();
    ASSERT_EQ(*effects, round);
    ASSERT_EQ(effects.use_count(), 1);
    ASSERT_TRUE(future.ready());
    support::note_progress();
  }
}

TEST(Promise13_Async, WaitIdleCountsACancelledTaskOnce) {
  support::BusyPool busy(1, 1);
  EXPECT_TRUE(busy.pool.async(busy.counted_task()).cancel());
  const support::Background waiter("wait_idle", [&] { busy.pool.wait_idle(); });
  EXPECT_TRUE(waiter.blocks());
  busy.gate.open();
}

void let_an_async_task_hold_the_last_pointer() {
  support::Gate gate;
  auto pool = std::make_shared<Pool>(1, 1);
  Future<void> future = pool->async([pool, &gate] { gate.pass(); });
  pool.reset();
  gate.open();
  await(future);
}

TEST(Promise12_AsyncDeathTest, ATaskThatDestroysItsOwnPoolEndsTheProcessWithTheCause) {
  EXPECT_DEATH(let_an_async_task_hold_the_last_pointer(), "destroyed its own pool");
}

}  // namespace

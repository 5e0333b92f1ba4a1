#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <stdexcept>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "metrics_checks.hpp"
#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "support/racers.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Status;

void ignore_error(const std::exception_ptr& /*error*/) {}

TEST(Promise21_Metrics, GaugesShowWhatThePoolIsDoing) {
  Pool pool(3, 8);
  EXPECT_TRUE(same(pool.metrics(), {.workers = 3, .peak_workers = 3}));

  Holders holders;
  holders.occupy(pool, 2);
  EXPECT_TRUE(same(pool.metrics(), {.workers = 3, .peak_workers = 3, .running = 2, .accepted = 2}));

  holders.occupy(pool, 1);
  holders.submit(pool, 4);
  EXPECT_TRUE(same(pool.metrics(),
                   {.workers = 3, .peak_workers = 3, .running = 3, .queued = 4, .accepted = 7}));

  holders.release();
  wait_until_idle(pool);
  EXPECT_TRUE(
      same(pool.metrics(), {.workers = 3, .peak_workers = 3, .accepted = 7, .completed = 7}));

  support::close(pool);
  EXPECT_TRUE(same(pool.metrics(), {.peak_workers = 3, .accepted = 7, .completed = 7}));
}

TEST(Promise21_Metrics, ATaskThatThrowsHasFailedHoweverItWasSubmitted) {
  for_each_way([](const WayToSubmit& way) {
    Pool pool(1, 8, ignore_error);
    way.submit(pool, [] {});
    way.submit(pool, [] { throw 7; });
    way.submit(pool, [] { throw workerpool::TaskCancelled(); });
    support::close(pool);
    EXPECT_TRUE(
        same(pool.metrics(), {.peak_workers = 1, .accepted = 3, .completed = 1, .failed = 2}));
  });
}

TEST(Promise21_Metrics, EveryRefusalIsRejectedButAnEmptyTaskIsNot) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  EXPECT_EQ(busy.pool.try_submit([] {}), Status::full);
  EXPECT_EQ(busy.pool.try_submit_for([] {}, 1ms), Status::full);
  busy.finish();
  EXPECT_EQ(busy.pool.try_submit([] {}), Status::closed);
  EXPECT_THROW(busy.pool.submit([] {}), workerpool::PoolClosed);
  EXPECT_THROW(static_cast<void>(busy.pool.async([] {})), workerpool::PoolClosed);
  EXPECT_THROW(busy.pool.submit(nullptr), std::invalid_argument);
  EXPECT_TRUE(
      same(busy.pool.metrics(), {.peak_workers = 1, .accepted = 2, .rejected = 5, .completed = 2}));
}

TEST(Promise21_Metrics, CancelAndCloseNowCountEachTaskOnce) {
  support::BusyPool busy(1, 8);
  workerpool::Future<void> cancelled = busy.pool.async([] {});
  workerpool::Future<void> dropped = busy.pool.async([] {});
  busy.enqueue(2);
  cancelled.cancel();
  cancelled.cancel();
  EXPECT_EQ(busy.pool.metrics().cancelled, 1U);

  const support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 3U); });
  EXPECT_TRUE(closer.blocks());
  dropped.cancel();
  busy.finish();
  EXPECT_TRUE(same(busy.pool.metrics(),
                   {.peak_workers = 1, .accepted = 5, .completed = 1, .cancelled = 4}));
}

TEST(Promise21_Metrics, SpentTasksCountOnceWhetherReachedOrDropped) {
  Pool pool(1, 4);
  pool.submit([&pool] {
    for (int round = 0; round < 100; ++round) {
      pool.async([] {}).get();
      pool.async([] { throw 7; }).result();
      pool.async([] {}).cancel();
    }
    EXPECT_EQ(pool.metrics().running, 1U);
  });
  wait_until_idle(pool);
  EXPECT_TRUE(same(pool.metrics(), {.workers = 1,
                                    .peak_workers = 1,
                                    .accepted = 301,
                                    .completed = 101,
                                    .failed = 100,
                                    .cancelled = 100}));
}

TEST(Promise21_Metrics, TotalsAndThePeakOutliveTheWorkers) {
  Pool pool({.min_workers = 0, .max_workers = 4, .idle_timeout = 1ms, .on_error = ignore_error});
  run_together(pool, 4);
  wait_for_workers(pool, 0);
  pool.submit([] { throw 7; });
  wait_for_workers(pool, 0);
  support::settle();
  EXPECT_TRUE(
      same(pool.metrics(), {.peak_workers = 4, .accepted = 5, .completed = 4, .failed = 1}));
}

TEST(Promise21_Metrics, EachPoolKeepsItsOwnBooks) {
  Pool inner(1, 1);
  Pool outer(1, 1);
  outer.submit([&inner] { inner.async([] { throw 7; }).result(); });
  support::close(outer);
  support::close(inner);
  EXPECT_TRUE(same(outer.metrics(), {.peak_workers = 1, .accepted = 1, .completed = 1}));
  EXPECT_TRUE(same(inner.metrics(), {.peak_workers = 1, .accepted = 1, .failed = 1}));
}

TEST(Promise21_Metrics, UnderLoadNoTotalFallsAndNoGaugeWraps) {
  constexpr std::size_t tasks = 10'000;
  std::atomic<bool> loaded = true;
  Pool pool({.min_workers = 0, .max_workers = 4, .queue_capacity = 64});
  const support::Background poller("the poller", [&] {
    for (workerpool::Metrics earlier; loaded;) {
      const workerpool::Metrics later = pool.metrics();
      ASSERT_TRUE(may_follow(earlier, later, 4));
      earlier = later;
    }
  });
  support::race("a producer", 2, [&](std::size_t) {
    for (std::size_t task = 0; task < tasks / 2; ++task) {
      if (task % 500 == 0) pool.resize(0, task % 1000 == 0 ? 1 : 4);
      support::submit(pool, [] {});
    }
  });
  support::close(pool);
  loaded = false;
  const workerpool::Metrics last = pool.metrics();
  EXPECT_TRUE(
      same(last, {.peak_workers = last.peak_workers, .accepted = tasks, .completed = tasks}));
}

}  // namespace

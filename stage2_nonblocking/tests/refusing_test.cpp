// try_submit and try_submit_for: earlier promises, kept by the new ways in.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <utility>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/thread_states.hpp"

using namespace std::chrono_literals;
using workerpool::Status;

TEST(Promise03_Capacity, TrySubmitAcceptsExactlyTheCapacity) {
  for (const std::size_t capacity : {1U, 2U, 3U, 100U}) {
    support::BusyPool busy(2, capacity);
    for (std::size_t i = 0; i < capacity; ++i) {
      EXPECT_EQ(support::try_submit(busy.pool, busy.counted_task()), Status::ok);
    }
    EXPECT_EQ(support::try_submit(busy.pool, busy.counted_task()), Status::full);
    busy.finish();
    EXPECT_EQ(busy.ran, capacity);
  }
}

// The first burst comes straight after construction, and the others straight after wait_idle.
TEST(Promise03_Capacity, AnIdlePoolAcceptsExactlyItsWorkersPlusItsCapacity) {
  for (const auto& [workers, capacity] : {std::pair{1U, 1U}, {8U, 2U}, {3U, 50U}}) {
    Pool pool(workers, capacity);
    for (int burst = 0; burst < 20; ++burst) {
      support::Gate gate("the gate that holds the burst");
      std::size_t accepted = 0;
      while (pool.try_submit([&gate] { gate.pass(); }) == Status::ok) ++accepted;
      gate.wait_for_arrivals(std::min<std::size_t>(workers, accepted));
      const Status once_they_run = support::try_submit(pool, [] {});
      gate.open();
      support::wait_idle(pool);
      ASSERT_EQ(accepted, workers + capacity) << "burst " << burst;
      ASSERT_EQ(once_they_run, Status::full) << "burst " << burst;
    }
  }
}

TEST(Promise04_Close, ReleasesTimedSubmittersWithClosed) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  const auto offer = [&] {
    EXPECT_EQ(busy.pool.try_submit_for(busy.counted_task(), support::ages), Status::closed);
  };
  support::Background first("the first try_submit_for", offer);
  support::Background second("the second try_submit_for", offer);
  EXPECT_TRUE(first.blocks() && second.blocks());
  EXPECT_FALSE(support::close_for(busy.pool, 0s));
}

TEST(Promise05_Captures, ADestructorMayCallThePoolAfterTrySubmitRefuses) {
  int destroyed = 0;
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  const auto offer = [&] {
    auto capture = support::on_destruction([&] {
      EXPECT_NE(support::try_submit(busy.pool, [] {}), Status::ok);
      ++destroyed;
    });
    return support::try_submit(busy.pool, [held = std::move(capture)] {});
  };
  EXPECT_EQ(offer(), Status::full);
  busy.finish();
  EXPECT_EQ(offer(), Status::closed);
  EXPECT_EQ(destroyed, 2);
}

TEST(Promise06_Arguments, TheTryFormsRejectAnEmptyTask) {
  Pool pool(1, 2);
  EXPECT_THROW(support::try_submit(pool, workerpool::Task()), std::invalid_argument);
  EXPECT_THROW(support::try_submit_for(pool, workerpool::Task(), 1s), std::invalid_argument);
}

TEST(Promise08_Refusal, TrySubmitNeverWaits) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  support::settle();
  // Even the shortest wait would put this thread to sleep on every call.
  const auto slept_before = support::times_slept();
  for (int i = 0; i < 100; ++i) EXPECT_EQ(support::try_submit(busy.pool, [] {}), Status::full);
  EXPECT_EQ(support::times_slept(), slept_before);
}

TEST(Promise08_Refusal, AClosedPoolAnswersClosedEvenIfItIsFull) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  const auto expect_closed = [&] {
    EXPECT_EQ(support::try_submit(busy.pool, busy.counted_task()), Status::closed);
    EXPECT_EQ(support::try_submit_for(busy.pool, busy.counted_task(), support::ages),
              Status::closed);
  };
  EXPECT_FALSE(support::close_for(busy.pool, 0s));
  expect_closed();
  busy.finish();
  expect_closed();
  EXPECT_EQ(busy.ran, 1U);
}

// NOLINTBEGIN(bugprone-use-after-move): that a refusal does not move is the point.
TEST(Promise08_Refusal, ARefusedTaskCanBeOfferedAgain) {
  const auto runs = std::make_shared<int>(0);
  workerpool::Task task = [runs] { ++*runs; };
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  EXPECT_EQ(support::try_submit(busy.pool, std::move(task)), Status::full);
  EXPECT_EQ(support::try_submit_for(busy.pool, std::move(task), 1ms), Status::full);
  busy.finish();
  EXPECT_EQ(support::try_submit(busy.pool, std::move(task)), Status::closed);
  ASSERT_TRUE(task);

  Pool other(1, 1);
  EXPECT_EQ(support::try_submit(other, std::move(task)), Status::ok);
  support::close(other);
  EXPECT_EQ(*runs, 1);
  EXPECT_EQ(runs.use_count(), 1) << "an accepted task left a copy with the caller";
}
// NOLINTEND(bugprone-use-after-move)

// Promises 25 to 28, for ResultGroup.
#include <atomic>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/group.hpp>

#include "future_helpers.hpp"
#include "group_helpers.hpp"
#include "support/background.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"
#include "support/standard_error.hpp"

namespace {

TEST(Promise25_ResultGroup, LeavingAfterTheFirstAnswerCancelsTheRestAndWaits) {
  support::Gate started;
  support::Gate may_end;
  std::atomic<int> skipped_ran = 0;
  Pool pool(2, 4);
  started.open();
  support::Background scope("the group's destructor", [&] {
    ResultGroup<int> group(pool);
    const auto slow = [&](const std::stop_token& token) {
      started.pass();
      wait_for_stop(token);
      may_end.pass();
      return 0;
    };
    group.run(slow);
    group.run([] { return 1; });
    group.run(slow);
    group.run([&] { return ++skipped_ran; });
    started.wait_for_arrivals(2);
    EXPECT_EQ(next_of(group), "1");
  });
  may_end.wait_for_arrivals(2);
  EXPECT_TRUE(scope.blocks());
  may_end.open();
  scope.join();
  support::close(pool);
  EXPECT_EQ(skipped_ran, 0);
}

TEST(Promise25_ResultGroup, ARefusedTaskHasNoResult) {
  Pool pool(1, 4);
  ResultGroup<int> group(pool);
  pool.close();
  EXPECT_THROW(group.run([] { return 1; }), workerpool::PoolClosed);
  EXPECT_EQ(next_of(group), "none");
}

TEST(Promise26_ResultGroup, ResultsComeInOrderOfCompletion) {
  std::vector<support::Gate> gates(3);
  Pool pool(3, 4);
  ResultGroup<int> group(pool);
  for (const std::size_t task : {0U, 1U, 2U}) {
    group.run([&, task] {
      gates[task].pass();
      return static_cast<int>(task);
    });
  }
  for (const std::size_t task : {2U, 0U, 1U}) {
    gates[task].open();
    support::settle();
  }
  for (const char* expected : {"2", "0", "1", "none"}) EXPECT_EQ(next_of(group), expected);
}

TEST(Promise26_ResultGroup, NextWaitsOnlyWhileAResultIsOutstanding) {
  support::BusyPool busy(1, 4);
  ResultGroup<int> group(busy.pool);
  EXPECT_EQ(next_of(group), "none");
  group.run([] { return 1; });
  support::Background reader("next", [&] { EXPECT_EQ(next_of(group), "1"); });
  EXPECT_TRUE(reader.blocks());
  busy.gate.open();
  reader.join();
  EXPECT_EQ(next_of(group), "none");
}

TEST(Promise26_ResultGroup, AFailureIsAResultAndCancelsNothing) {
  Pool pool(1, 4);
  ResultGroup<int> group(pool);
  group.run([]() -> int { throw Failure{1}; });
  group.run([](const std::stop_token& token) { return token.stop_requested() ? 0 : 2; });
  for (const char* expected : {"failure 1", "2", "none"}) EXPECT_EQ(next_of(group), expected);
}

TEST(Promise26_ResultGroup, CancelLeavesOneResultForEachTask) {
  support::Gate gate;
  Pool pool(1, 4);
  ResultGroup<int> group(pool);
  group.run([&](const std::stop_token& token) {
    gate.pass();
    return token.stop_requested() ? 1 : 0;
  });
  group.run([] { return 2; });
  gate.wait_for_arrivals(1);
  group.cancel();
  group.run([] { return 3; });
  EXPECT_EQ(next_of(group), "cancelled");
  EXPECT_EQ(next_of(group), "cancelled");
  gate.open();
  EXPECT_EQ(next_of(group), "1");
  EXPECT_EQ(next_of(group), "none");
}

// A reader of a Channel of results would wait for ever here.
TEST(Promise26_ResultGroup, CloseNowWakesTheReaderWithAResultForEachTask) {
  support::BusyPool busy(1, 4);
  ResultGroup<int> group(busy.pool, 2);
  group.run([] { return 1; });
  group.run([] { return 2; });
  support::Background reader("next", [&] {
    for (const char* expected : {"cancelled", "cancelled", "none"}) {
      EXPECT_EQ(next_of(group), expected);
    }
  });
  EXPECT_TRUE(reader.blocks());
  const support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 2U); });
  reader.join();
  busy.gate.open();
}

TEST(Promise26_ResultGroup, ARangeLoopTakesMoveOnlyValuesAndTasksAddedOnTheWay) {
  Pool pool(2, 4);
  ResultGroup<std::unique_ptr<int>> group(pool);
  group.run([] { return std::make_unique<int>(1); });
  std::vector<int> seen;
  for (auto& result : group) {
    seen.push_back(*result.value());
    if (seen.size() == 3) continue;
    group.run([value = std::move(result.value())]() mutable {
      ++*value;
      return std::move(value);
    });
  }
  EXPECT_EQ(seen, (std::vector{1, 2, 3}));
}

TEST(Promise26_ResultGroup, SeveralReadersShareTheResults) {
  Pool pool(2, 4);
  ResultGroup<void> group(pool);
  for (int task = 0; task < 1000; ++task) group.run([] {});
  std::atomic<int> taken = 0;
  support::race("the readers", 3, [&](std::size_t /*reader*/) {
    for (const auto& result : group) taken += result.ok() ? 1 : 0;
  });
  EXPECT_EQ(taken, 1000);
}

TEST(Promise26_ResultGroup, AValueThatThrowsWhenMovedBecomesAFailure) {
  struct Unmovable {
    Unmovable() = default;
    Unmovable(Unmovable&& /*other*/) noexcept(false) { throw Failure(); }
  };
  Pool pool(1, 4);
  ResultGroup<Unmovable> group(pool);
  group.run([] { return Unmovable(); });
  auto result = group.next();
  ASSERT_TRUE(result);
  EXPECT_THROW(result->value(), Failure);
}

TEST(Promise26_ResultGroup, OnlyFailuresThatNobodyTakesArePrinted) {
  support::expect_standard_error("workerpool: a task of a group threw: left\n", [] {
    Pool pool(1, 4);
    ResultGroup<int> group(pool);
    group.run([]() -> int { throw Failure{1}; });
    group.run([]() -> int { throw std::runtime_error("left"); });
    group.run([]() -> int { throw workerpool::TaskCancelled(); });
    group.run([] { return 1; });
    pool.wait_idle();
    EXPECT_EQ(next_of(group), "failure 1");
  });
}

TEST(Promise27_ResultGroup, TheLimitCountsUnfinishedTasksAndNotUnreadResults) {
  support::BusyPool busy(2, 8);
  EXPECT_TRUE(support::rejects_naming("limit", [&] { const ResultGroup<int> none(busy.pool, 0); }));
  ResultGroup<int> group(busy.pool, 1);
  support::Background runner("run", [&] {
    for (const int task : {1, 2, 3}) group.run([task] { return task; });
  });
  EXPECT_TRUE(runner.blocks());
  busy.gate.open();
  runner.join();
  for (const char* expected : {"1", "2", "3", "none"}) EXPECT_EQ(next_of(group), expected);
}

// A reader of a Channel of results would wait for ever here, too.
TEST(Promise28_ResultGroup, InsideATaskNextRunsJustEnoughOfItsOwnTasks) {
  Pool pool(1, 1);
  int ran = 0;
  run_as_task(pool, [&] {
    pool.submit([&] { ran += 100; });
    ResultGroup<int> group(pool, 2);
    for (int task = 0; task < 5; ++task) group.run([&] { return ++ran; });
    for (const char* expected : {"1", "2", "3"}) EXPECT_EQ(next_of(group), expected);
  });
  support::close(pool);
  EXPECT_EQ(ran, 103);
}

}  // namespace

// Acceptance tests for task priorities. Each suite is named for a rule in the statement.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <limits>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "missing.hpp"
#include "scaling_helpers.hpp"
#include "support/background.hpp"

namespace priorities {

using workerpool::Future;
using workerpool::Pool;
using workerpool::Status;
using workerpool::Task;
using Order = std::vector<int>;

void submit(auto& pool, Task task, int priority) {
  const support::WaitingFor waiting("submit to return");
  if constexpr (requires { pool.submit(std::move(task), priority); }) {
    pool.submit(std::move(task), priority);
  } else {
    missing("submit(task, priority)");
  }
}

Future<void> async(auto& pool, Task task, int priority) {
  if constexpr (requires { pool.async_with_priority(priority, std::move(task)); }) {
    return pool.async_with_priority(priority, std::move(task));
  } else {
    missing("async_with_priority(priority, function)");
  }
}

Status try_submit(auto& pool, Task&& task, int priority) {
  if constexpr (requires { pool.try_submit(std::move(task), priority); }) {
    return pool.try_submit(std::move(task), priority);
  } else {
    missing("try_submit(task, priority)");
  }
}

Status try_submit_for(auto& pool, Task&& task, std::chrono::hours timeout, int priority) {
  if constexpr (requires { pool.try_submit_for(std::move(task), timeout, priority); }) {
    return pool.try_submit_for(std::move(task), timeout, priority);
  } else {
    missing("try_submit_for(task, timeout, priority)");
  }
}

// A pool whose one worker is held, so that a test can fill the queue and then see its order.
struct Lineup {
  explicit Lineup(std::size_t capacity) : pool(1, capacity) { holders.occupy(pool, 1); }

  Task task(int name) {
    return [this, name] { order.push_back(name); };
  }

  // Each task is named for its priority.
  void add(const std::vector<int>& priorities) {
    for (const int priority : priorities) submit(pool, task(priority), priority);
  }

  Order run() {
    holders.release();
    wait_until_idle(pool);
    return order;
  }

  Order order;
  Pool pool;
  Holders holders;
};

TEST(Priority1_Order, TheHighestStartsFirst) {
  constexpr int lowest = std::numeric_limits<int>::min();
  constexpr int highest = std::numeric_limits<int>::max();
  Lineup lineup(8);
  lineup.add({0, lowest, 7, -3, highest, 2});
  EXPECT_EQ(lineup.run(), (Order{highest, 7, 2, 0, -3, lowest}));
}

TEST(Priority1_Order, EqualsStartInTheOrderThatTheyCame) {
  Lineup lineup(200);
  std::mt19937 random(1);
  std::array<Order, 4> by_priority;
  for (int name = 0; name < 200; ++name) {
    const std::size_t priority = random() % by_priority.size();
    submit(lineup.pool, lineup.task(name), static_cast<int>(priority));
    by_priority.at(priority).push_back(name);
  }
  Order names;
  for (const Order& equals : by_priority) names.insert(names.begin(), equals.begin(), equals.end());
  EXPECT_EQ(lineup.run(), names);
}

TEST(Priority1_Order, ALateArrivalOvertakesAllThatHaveNotStarted) {
  Lineup lineup(8);
  const Holders second;
  submit(lineup.pool, second.task(), 3);
  lineup.add({1, 2});
  lineup.holders.release();
  second.wait_until_started(1);
  lineup.add({9});
  second.release();
  EXPECT_EQ(lineup.run(), (Order{9, 2, 1}));
}

TEST(Priority2_EveryWay, TakesAPriority) {
  Lineup lineup(8);
  lineup.add({1});
  std::ignore = async(lineup.pool, lineup.task(2), 2);
  EXPECT_EQ(try_submit(lineup.pool, lineup.task(3), 3), Status::ok);
  EXPECT_EQ(try_submit_for(lineup.pool, lineup.task(4), never, 4), Status::ok);
  EXPECT_EQ(lineup.run(), (Order{4, 3, 2, 1}));
}

TEST(Priority2_EveryWay, DefaultsToZero) {
  Lineup lineup(8);
  lineup.add({-1, 0});
  lineup.pool.submit(lineup.task(10));
  std::ignore = lineup.pool.async(lineup.task(20));
  EXPECT_EQ(lineup.pool.try_submit(lineup.task(30)), Status::ok);
  EXPECT_EQ(lineup.pool.try_submit_for(lineup.task(40), never), Status::ok);
  lineup.add({0, 1});
  EXPECT_EQ(lineup.run(), (Order{1, 0, 10, 20, 30, 40, 0, -1}));
}

TEST(Priority3_Capacity, IsSharedAndNothingIsPushedOut) {
  Lineup lineup(3);
  lineup.add({1, 2, 3});
  EXPECT_EQ(try_submit(lineup.pool, lineup.task(9), 9), Status::full);
  EXPECT_EQ(lineup.pool.metrics().queued, 3U);
  EXPECT_EQ(lineup.run(), (Order{3, 2, 1}));
}

TEST(Priority3_Capacity, ASubmitThatWaitedKeepsItsPriority) {
  Lineup lineup(2);
  const Holders second;
  submit(lineup.pool, second.task(), 2);
  lineup.add({1});
  support::Background producer("a blocked submit", [&] { lineup.add({9}); });
  EXPECT_TRUE(producer.blocks());
  lineup.holders.release();
  producer.join();
  second.release();
  EXPECT_EQ(lineup.run(), (Order{9, 1}));
}

TEST(Priority4_Refusal, LeavesTheTaskWithTheCallerAndNoPriorityOnIt) {
  Lineup full(1);
  Lineup roomy(2);
  full.add({0});
  Task task = roomy.task(0);
  ASSERT_EQ(try_submit(full.pool, std::move(task), 9), Status::full);
  ASSERT_TRUE(task);  // NOLINT(bugprone-use-after-move): that is the rule.
  roomy.pool.submit(std::move(task));
  roomy.add({1});
  EXPECT_EQ(roomy.run(), (Order{1, 0}));
}

TEST(Priority5_Stopping, CloseDrainsInOrderOfPriority) {
  Lineup lineup(4);
  lineup.add({-1, 5, 2});
  EXPECT_FALSE(lineup.pool.close_for(std::chrono::seconds(0)));
  EXPECT_EQ(try_submit(lineup.pool, lineup.task(9), 9), Status::closed);
  EXPECT_EQ(lineup.run(), (Order{5, 2, -1}));
}

TEST(Priority5_Stopping, TheDestructorRunsEveryPriority) {
  std::atomic<int> ran = 0;
  {
    Pool pool(1, 8);
    for (const int priority : {-5, 0, 5}) submit(pool, [&] { ++ran; }, priority);
  }
  EXPECT_EQ(ran, 3);
}

TEST(Priority5_Stopping, CloseNowDropsAndCancelsEveryPriority) {
  Lineup lineup(4);
  lineup.add({-1, 0});
  Future<void> urgent = async(lineup.pool, lineup.task(9), 9);
  const support::Background closer("close_now", [&] { EXPECT_EQ(lineup.pool.close_now(), 3U); });
  EXPECT_THROW(urgent.get(), workerpool::TaskCancelled);
  EXPECT_EQ(lineup.run(), Order{});
  EXPECT_EQ(lineup.pool.metrics().cancelled, 3U);
}

TEST(Priority5_Stopping, ACancelledTaskNeverRunsHoweverUrgent) {
  Lineup lineup(4);
  lineup.add({1});
  EXPECT_TRUE(async(lineup.pool, lineup.task(9), 9).cancel());
  EXPECT_EQ(lineup.run(), Order{1});
}

TEST(Priority6_Scaling, TheBacklogIsEveryQueuedTaskWhateverItsPriority) {
  Pool pool({.min_workers = 1, .max_workers = 2, .grow_at_backlog = 3, .idle_timeout = never});
  const Holders holders;
  holders.occupy(pool, 1);
  submit(pool, holders.task(), 100);
  submit(pool, holders.task(), 0);
  support::settle();
  EXPECT_EQ(pool.metrics().workers, 1U);
  submit(pool, holders.task(), -100);
  holders.wait_until_started(2);
}

TEST(Priority7_OwnTasks, KeepTheirOrderPastTheCapacityAndInheritNothing) {
  Lineup lineup(1);
  const auto parent = [&] {
    lineup.pool.submit(lineup.task(0));
    lineup.add({-1, 1, 2});
  };
  submit(lineup.pool, parent, 9);
  EXPECT_EQ(lineup.run(), (Order{2, 1, 0, -1}));
}

TEST(Priority7_OwnTasks, RunTheTaskThatTheyWaitForHoweverLowItIs) {
  Lineup lineup(4);
  lineup.add({5});
  submit(lineup.pool, [&] { async(lineup.pool, lineup.task(-9), -9).get(); }, 9);
  EXPECT_EQ(lineup.run(), (Order{-9, 5}));
}

TEST(Priority7_OwnTasks, LeaveNoPileOfSpentTasksAtAnyPriority) {
  std::size_t longest = 0;
  Pool pool(1, 4);
  pool.submit([&] {
    for (int child = 0; child < 1000; ++child) {
      async(pool, [] {}, child % 7 - 3).get();
      longest = std::max(longest, pool.metrics().queued);
    }
  });
  wait_until_idle(pool);
  EXPECT_LE(longest, 20U);
  EXPECT_EQ(pool.metrics().completed, 1001U);
}

}  // namespace priorities

// Promises 25 to 28, for Group.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/group.hpp>

#include "future_helpers.hpp"
#include "group_helpers.hpp"
#include "support/background.hpp"
#include "support/heap.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"
#include "support/standard_error.hpp"

namespace {

using namespace std::chrono_literals;

TEST(Promise25_Group, WaitReturnsOnceEveryTaskHasRunAndMayBeRepeated) {
  Pool pool(3, 2);
  std::vector<int> runs(100);
  Group group(pool);
  EXPECT_EQ(ending_of(group), "success");
  for (int round = 1; round <= 2; ++round) {
    for (int& count : runs) group.run([&count] { ++count; });
    EXPECT_EQ(ending_of(group), "success");
    EXPECT_EQ(runs, std::vector<int>(100, round));
  }
}

TEST(Promise25_Group, WaitIgnoresThePoolsOtherTasks) {
  support::Gate gate;
  Pool pool(2, 4);
  pool.submit([&] { gate.pass(); });
  Group group(pool);
  group.run([] {});
  EXPECT_EQ(ending_of(group), "success");
  gate.open();
}

TEST(Promise25_Group, WaitCoversAnEarlyTaskAndWhateverItAdds) {
  support::Gate gate;
  bool added_ran = false;
  Pool pool(2, 4);
  Group group(pool);
  group.run([&] {
    gate.pass();
    group.run([&] { added_ran = true; });
  });
  group.run([] {});
  const support::Background waiter("wait", [&] {
    group.wait();
    EXPECT_TRUE(added_ran);
  });
  EXPECT_TRUE(waiter.blocks());
  gate.open();
}

TEST(Promise25_Group, WaitForTimesOutAndTheTasksGoOn) {
  support::BusyPool busy(1, 4);
  Group group(busy.pool);
  group.run(busy.counted_task());
  EXPECT_FALSE(group.wait_for(0s));
  EXPECT_FALSE(group.wait_for(1ms));
  busy.gate.open();
  EXPECT_TRUE(group.wait_for(std::chrono::hours::max()));
  EXPECT_TRUE(group.wait_for(0s));
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise25_Group, TheDestructorWaitsAndCancelsNothing) {
  support::BusyPool busy(1, 4);
  support::Background scope("the group's destructor", [&] {
    Group group(busy.pool);
    group.run([&](const std::stop_token& token) { busy.ran += token.stop_requested() ? 0 : 1; });
  });
  EXPECT_TRUE(scope.blocks());
  busy.gate.open();
  scope.join();
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise25_Group, TheDestructorWaitsForTheCapturesToo) {
  support::Gate gate;
  Pool pool(1, 4);
  const support::Background scope("the group's destructor", [&] {
    Group group(pool);
    group.run([capture = support::on_destruction([&] { gate.pass(); })] {});
  });
  EXPECT_TRUE(scope.blocks());
  gate.open();
}

// With two futures in place of the group, the running task would be left with a dead reference.
TEST(Promise25_Group, AnExceptionThatLeavesTheScopeCancelsAndThenWaits) {
  support::Gate started;
  support::Gate may_end;
  std::atomic<int> ran = 0;
  Pool pool(1, 4);
  started.open();
  support::Background scope("the group's destructor", [&] {
    const auto leave_by_exception = [&] {
      const auto local = std::make_unique<int>(1);
      Group group(pool);
      group.run([&](const std::stop_token& token) {
        started.pass();
        wait_for_stop(token);
        may_end.pass();
        ran += *local;
      });
      group.run([&] { ran += 10; });
      started.wait_for_arrivals(1);
      throw Failure();
    };
    EXPECT_THROW(leave_by_exception(), Failure);
  });
  may_end.wait_for_arrivals(1);
  EXPECT_TRUE(scope.blocks());
  may_end.open();
  scope.join();
  support::close(pool);
  EXPECT_EQ(ran, 1);
}

TEST(Promise25_Group, OneThatIsMadeDuringUnwindingIsNotCancelledByIt) {
  Pool pool(1, 4);
  bool ran = false;
  const auto clean_up = [&] { Group(pool).run([&] { ran = true; }); };
  const auto unwind = [&] {
    const auto guard = support::on_destruction(clean_up);
    throw Failure();
  };
  run_as_task(pool, [&] { EXPECT_THROW(unwind(), Failure); });
  EXPECT_TRUE(ran);
}

TEST(Promise25_Group, AWaiterMayDestroyItWhileCancelIsStillReturning) {
  support::BusyPool busy(1, 200);
  support::Racers racers("cancel and wait", 2);
  for (int round = 0; round < 200; ++round) {
    auto owner = std::make_unique<Group>(busy.pool);
    Group& group = *owner;
    group.run(busy.counted_task());
    racers.race([&](std::size_t racer) {
      if (racer == 0) return group.cancel();
      EXPECT_EQ(ending_of(group), "cancelled");
      owner.reset();
    });
  }
}

TEST(Promise25_Group, ARefusedTaskIsNotAdded) {
  Pool pool(1, 4);
  Group group(pool, 1);
  EXPECT_THROW(group.run(std::function<void()>()), std::invalid_argument);
  EXPECT_THROW(group.run(std::function<void(std::stop_token)>()), std::invalid_argument);
  pool.close();
  EXPECT_THROW(group.run([] {}), workerpool::PoolClosed);
  EXPECT_THROW(group.run([] {}), workerpool::PoolClosed) << "the first kept its place";
  EXPECT_EQ(ending_of(group), "success");
}

TEST(Promise26_Group, TheFirstExceptionSkipsTenThousandTasks) {
  support::BusyPool busy(1, 10'001);
  Group group(busy.pool);
  group.run([] { throw Failure{1}; });
  for (int task = 0; task < 10'000; ++task) group.run(busy.counted_task());
  busy.gate.open();
  EXPECT_EQ(ending_of(group), "failure 1");
  busy.finish();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise26_Group, TheFirstExceptionStopsRunningTasksAndWaitsForThem) {
  support::Gate started;
  support::Gate may_end;
  Pool pool(2, 4);
  Group group(pool);
  started.open();
  group.run([&](const std::stop_token& token) {
    started.pass();
    wait_for_stop(token);
    may_end.pass();
    throw workerpool::TaskCancelled();
  });
  started.wait_for_arrivals(1);
  group.run([] { throw Failure{1}; });
  may_end.wait_for_arrivals(1);
  EXPECT_FALSE(group.wait_for(0s));
  may_end.open();
  EXPECT_EQ(ending_of(group), "failure 1");
}

TEST(Promise26_Group, EveryWaitRethrowsAndThePoolsHandlerHearsNothing) {
  std::atomic<int> handled = 0;
  Pool pool(1, 4, [&](const std::exception_ptr&) { ++handled; });
  Group group(pool);
  group.run([] { throw Failure{1}; });
  EXPECT_EQ(ending_of(group), "failure 1");
  EXPECT_EQ(ending_of(group), "failure 1");
  EXPECT_THROW(static_cast<void>(group.wait_for(0s)), Failure);
  support::close(pool);
  EXPECT_EQ(handled, 0);
}

TEST(Promise26_Group, CancelSkipsQueuedTasksWithoutAWorkerAndSparesOtherGroups) {
  support::BusyPool busy(1, 4);
  const auto capture = std::make_shared<int>();
  Group cancelled(busy.pool);
  Group spared(busy.pool);
  cancelled.run([&, capture] { busy.ran += 10; });
  spared.run(busy.counted_task());
  cancelled.cancel();
  EXPECT_EQ(capture.use_count(), 1);
  EXPECT_THROW(static_cast<void>(cancelled.wait_for(0s)), workerpool::TaskCancelled);
  busy.finish();
  EXPECT_EQ(ending_of(spared), "success");
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise26_Group, CancelDoesNotWaitAndATaskThatWasAskedToStopIsNoSuccess) {
  support::Gate gate;
  Pool pool(1, 4);
  Group group(pool);
  group.run([&](const std::stop_token& token) {
    EXPECT_FALSE(token.stop_requested());
    gate.pass();
    EXPECT_TRUE(token.stop_requested());
  });
  gate.wait_for_arrivals(1);
  group.cancel();
  gate.open();
  EXPECT_EQ(ending_of(group), "cancelled");
}

TEST(Promise26_Group, ALateCancelSpoilsNothingButIsPermanent) {
  Pool pool(1, 4);
  int ran = 0;
  Group group(pool);
  group.run([&] { ++ran; });
  group.wait();
  group.cancel();
  EXPECT_EQ(ending_of(group), "success");
  group.run([&] { ++ran; });
  EXPECT_EQ(ending_of(group), "cancelled");
  support::close(pool);
  EXPECT_EQ(ran, 1);
}

TEST(Promise26_Group, CancelCatchesATaskThatWasWaitingForRoomInThePool) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  Group group(busy.pool);
  support::Background runner("run", [&] { group.run([&] { busy.ran += 10; }); });
  EXPECT_TRUE(runner.blocks());
  group.cancel();
  busy.gate.open();
  runner.join();
  EXPECT_EQ(ending_of(group), "cancelled");
  busy.finish();
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise26_Group, CancelLetsAPoolWithALongTaskClose) {
  support::Gate started;
  Pool pool(1, 4);
  Group group(pool);
  started.open();
  group.run([&](const std::stop_token& token) {
    started.pass();
    wait_for_stop(token);
  });
  started.wait_for_arrivals(1);
  EXPECT_FALSE(pool.close_for(1ms));
  group.cancel();
  EXPECT_EQ(pool.close_now(), 0U);
  EXPECT_EQ(ending_of(group), "cancelled");
}

TEST(Promise26_Group, WorkThatCloseNowDropsIsNoSuccess) {
  support::BusyPool busy(1, 4);
  Group group(busy.pool);
  group.run(busy.counted_task());
  const support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 1U); });
  EXPECT_EQ(ending_of(group), "cancelled");
  busy.gate.open();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise25_Group, ATaskThatCloseNowDropsMayOwnAGroupWhoseTasksAreBehindIt) {
  for (const bool cancels_first : {false, true}) {
    support::BusyPool busy(1, 8);
    auto group = std::make_shared<Group>(busy.pool, 2);
    Group& tasks = *group;
    auto owner = support::on_destruction([group = std::move(group), cancels_first] {
      if (cancels_first) group->cancel();
    });
    busy.pool.submit([owner = std::move(owner)] {});
    tasks.run(busy.counted_task());
    tasks.run(busy.counted_task());
    const support::Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 3U); });
    EXPECT_TRUE(closer.blocks());
    busy.finish();
    EXPECT_EQ(busy.ran, 0U);
  }
}

TEST(Promise26_Group, StopCallbacksAndCapturesMayCallTheGroup) {
  support::Gate gate;
  std::atomic<int> calls = 0;
  Pool pool(1, 4);
  Group group(pool);
  const auto call_the_group = [&] {
    group.cancel();
    group.run([&] { calls += 10; });
    ++calls;
  };
  group.run([&](const std::stop_token& token) {
    const std::stop_callback callback(token, call_the_group);
    gate.pass();
  });
  group.run([capture = support::on_destruction(call_the_group)] {});
  gate.wait_for_arrivals(1);
  group.cancel();
  gate.open();
  EXPECT_EQ(ending_of(group), "cancelled");
  EXPECT_EQ(calls, 2);
}

TEST(Promise26_Group, OnlyExceptionsThatNobodyReadsArePrinted) {
  const std::string line = "workerpool: a task of a group threw: ";
  support::expect_standard_error(line + "never waited for\n" + line + "second\n", [] {
    support::Gate started;
    Pool pool(2, 4);
    Group(pool).run([] { throw std::runtime_error("never waited for"); });
    Group(pool).run([] { throw workerpool::TaskCancelled(); });

    Group group(pool);
    started.open();
    group.run([&](const std::stop_token& token) {
      started.pass();
      wait_for_stop(token);
      throw std::runtime_error("second");
    });
    started.wait_for_arrivals(1);
    group.run([] { throw Failure{1}; });
    EXPECT_EQ(ending_of(group), "failure 1");
  });
}

TEST(Promise27_Group, ALimitOfZeroIsRejected) {
  Pool pool(1, 4);
  EXPECT_TRUE(support::rejects_naming("limit", [&] { const Group group(pool, 0); }));
}

TEST(Promise27_Group, AnOutsideRunWaitsWhileTheLimitIsReached) {
  support::Gate first;
  support::Gate rest;
  Pool pool(4, 8);
  Group group(pool, 2);
  group.run([&] { first.pass(); });
  group.run([&] { rest.pass(); });
  support::Background runner("run", [&] { group.run([&] { rest.pass(); }); });
  EXPECT_TRUE(runner.blocks());
  first.open();
  runner.join();
  rest.wait_for_arrivals(2);
  rest.open();
  EXPECT_EQ(ending_of(group), "success");
}

TEST(Promise27_Group, CancelReleasesARunThatWaitsAtTheLimit) {
  support::Gate gate;
  Pool pool(2, 8);
  Group group(pool, 1);
  group.run([&] { gate.pass(); });
  support::Background runner("run", [&] { group.run([&] { gate.pass(); }); });
  EXPECT_TRUE(runner.blocks());
  group.cancel();
  runner.join();
  gate.open();
  EXPECT_EQ(ending_of(group), "cancelled");
  EXPECT_EQ(gate.arrivals(), 1U);
}

TEST(Promise27_Group, TasksOverTheLimitHoldNeitherAWorkerNorASlot) {
  support::Gate gate;
  Pool pool(3, 1);
  Group group(pool, 2);
  run_as_task(pool, [&] {
    for (int task = 0; task < 20; ++task) group.run([&] { gate.pass(); });
  });
  gate.wait_for_arrivals(2);
  EXPECT_EQ(run_as_task(pool, [] { return 7; }), 7);
  support::settle();
  EXPECT_EQ(gate.arrivals(), 2U);
  gate.open();
  EXPECT_EQ(ending_of(group), "success");
  EXPECT_EQ(gate.arrivals(), 20U);
}

TEST(Promise27_Group, TasksOverTheLimitAreSkippedByCancelAndByAClosedPool) {
  for (const bool close : {false, true}) {
    Pool pool(1, 4);
    run_as_task(pool, [&] {
      int ran = 0;
      Group group(pool, 1);
      group.run([&] {
        ++ran;
        close ? pool.close() : group.cancel();
      });
      for (int task = 0; task < 10'000; ++task) group.run([&] { ++ran; });
      EXPECT_EQ(ending_of(group), "cancelled");
      EXPECT_EQ(ran, 1);
    });
  }
}

// WORKERPOOL_GROUP_TASKS sets the count, which .ci/full raises to ten million.
long tasks_for_flat_memory() {
  const char* count = std::getenv("WORKERPOOL_GROUP_TASKS");  // NOLINT(concurrency-mt-unsafe)
  return count ? std::stol(count) : 30'000;
}

// Calls `add_task` many times. Keeping as little as 8 bytes for each call would fail.
void expect_flat_memory(const std::function<void()>& add_task) {
  const long tasks = tasks_for_flat_memory();
  const std::ptrdiff_t start = support::heap_in_use();
  std::ptrdiff_t rise = 0;
  for (long task = 1; task <= tasks; ++task) {
    add_task();
    if (task % 1000 != 0) continue;
    rise = std::max(rise, support::heap_in_use() - start);
    support::note_progress();
  }
  EXPECT_LT(rise, 200'000);
}

TEST(Promise27_GroupMemory, IsFlat) {
  Pool pool(2, 64);
  Group group(pool);
  expect_flat_memory([&] { group.run([] {}); });
}

TEST(Promise27_GroupMemory, IsFlatBehindALongFirstTaskWithOrWithoutALimit) {
  for (const std::size_t limit : {std::size_t{0}, std::size_t{64}}) {
    support::Gate gate;
    Pool pool(2, 64);
    Group group = limit == 0 ? Group(pool) : Group(pool, limit);
    group.run([&] { gate.pass(); });
    expect_flat_memory([&] { group.run([] {}); });
    gate.open();
  }
}

TEST(Promise28_GroupMemory, IsFlatWhenGroupsNestOnOneWorkerWithAQueueOfOne) {
  Pool pool(1, 1);
  long ran = 0;
  run_as_task(pool, [&] {
    Group outer(pool);
    expect_flat_memory([&] {
      outer.run([&] { Group(pool).run([&] { ++ran; }); });
      outer.wait();
    });
  });
  EXPECT_EQ(ran, tasks_for_flat_memory());
}

int count_leaves(Pool& pool, int depth, std::size_t limit) {
  if (depth == 0) return 1;
  std::atomic<int> leaves = 0;
  Group group(pool, limit);
  for (int branch = 0; branch < 3; ++branch) {
    group.run([&] { leaves += count_leaves(pool, depth - 1, limit); });
  }
  group.wait();
  return leaves;
}

TEST(Promise28_Group, GroupsNestWhateverTheWorkersAndTheLimit) {
  for (const std::size_t workers : {1U, 3U}) {
    Pool pool(workers, 1);
    for (const std::size_t limit : {1U, 2U, 3U}) {
      EXPECT_EQ(run_as_task(pool, [&] { return count_leaves(pool, 6, limit); }), 729);
    }
  }
}

TEST(Promise28_Group, RunNeverBlocksAndWaitRunsOnlyTheGroupsOwnTasks) {
  Pool pool(1, 1);
  std::string order;
  run_as_task(pool, [&] {
    Group other(pool);
    Group group(pool, 1);
    pool.submit([&] { order += " submitted"; });
    other.run([&] { order += " other"; });
    for (const char letter : {'a', 'b', 'c'}) group.run([&order, letter] { order += letter; });
    EXPECT_EQ(order, "");
    group.wait();
    EXPECT_EQ(order, "abc");
  });
  support::close(pool);
  EXPECT_EQ(order, "abc other submitted");
}

TEST(Promise28_Group, AWaitingTaskWakesToRunATaskThatIsAddedLater) {
  support::Gate running;
  support::Gate added;
  Pool pool(2, 1);
  Group group(pool);
  group.run([&] {
    running.pass();
    group.run([&] { added.open(); });
    added.pass();
  });
  running.wait_for_arrivals(1);
  auto waiter = pool.async([&] { return ending_of(group); });
  support::settle();
  running.open();
  EXPECT_EQ(await(waiter), "success");
}

TEST(Promise28_Group, AWaiterFromAnotherPoolRunsNothing) {
  support::BusyPool busy(1, 4);
  Pool other(1, 4);
  Group group(busy.pool);
  group.run(busy.counted_task());
  EXPECT_FALSE(run_as_task(other, [&] { return group.wait_for(1ms); }));
  EXPECT_EQ(busy.ran, 0U);
  busy.gate.open();
}

TEST(Promise28_Group, AnInnerGroupsExceptionReachesTheOuterWait) {
  Pool pool(1, 1);
  Group outer(pool);
  outer.run([&] {
    Group inner(pool);
    inner.run([] { throw Failure{1}; });
    inner.wait();
  });
  EXPECT_EQ(ending_of(outer), "failure 1");
}

}  // namespace

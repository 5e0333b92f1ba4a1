// Promises 1 to 3: which tasks run, in what order, on which threads, and how many may wait.
#if __has_include(<pthread.h>)
#include <pthread.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <numeric>
#include <set>
#include <vector>

#include <gtest/gtest.h>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"
#include "support/sanitizers.hpp"

TEST(Promise01_ExactlyOnce, EveryAcceptedTaskRunsOnce) {
  std::vector<std::atomic<int>> runs(1'000);
  Pool pool(3, 3);
  for (std::atomic<int>& count : runs) support::submit(pool, [&count] { ++count; });
  support::close(pool);
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), 1'000);
}

TEST(Promise01_ExactlyOnce, ATaskRunsWithNoFurtherCallOnThePool) {
  std::atomic<bool> ran = false;
  Pool pool(2, 8);
  support::settle();
  support::submit(pool, [&] { ran = true; });
  support::eventually("a sleeping worker to run the task", [&] { return ran.load(); });
  support::close(pool);
}

TEST(Promise01_ExactlyOnce, ARefusedTaskNeverRunsAndSubmitSaysSo) {
  support::BusyPool busy(1, 2);
  support::Background closer("close", [&] { busy.pool.close(); });
  support::settle();
  EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed) << "while draining";
  busy.finish();
  EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed) << "once stopped";
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise01_ExactlyOnce, ProducersThatRaceCloseLoseNothing) {
  support::Racers producers("a producer", 4);
  for (std::size_t round = 0; round < 2'000; ++round) {
    std::atomic<std::size_t> accepted = 0;
    std::atomic<std::size_t> ran = 0;
    std::size_t ran_before_close_returned = 0;
    Pool pool(1, 1 + round % 4);
    producers.race([&](std::size_t /*producer*/) {
      try {
        // Whoever gets a certain task in closes the pool under the other three.
        do {
          pool.submit([&] { ++ran; });
        } while (accepted++ != round % 7);
        pool.close();
        ran_before_close_returned = ran;
      } catch (const workerpool::PoolClosed&) {
        return;
      }
    });
    ASSERT_EQ(ran, accepted) << "round " << round;
    ASSERT_EQ(ran_before_close_returned, accepted) << "round " << round;
  }
}

TEST(Promise01_ExactlyOnce, ABlockedSubmitThatIsUnwoundHoldsUpNoOther) {
#if !defined(__GLIBC__) || _GLIBCXX_RELEASE < 12
  GTEST_SKIP() << "only glibc, with libstdc++ 12 or later, can unwind a thread that is waiting";
#elif defined(UNDER_ADDRESS_SANITIZER)
  GTEST_SKIP() << "AddressSanitizer loses track of a cancelled thread's stack";
#else
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  support::Background unwound("the cancelled submit", [&] { busy.enqueue(1); });
  EXPECT_TRUE(unwound.blocks());
  support::Background next("the submit behind it", [&] { busy.enqueue(1); });
  EXPECT_TRUE(next.blocks());
  pthread_cancel(unwound.native_handle());
  unwound.join();
  busy.gate.open();
  next.join();
  busy.finish();
  EXPECT_EQ(busy.ran, 2U);
#endif
}

TEST(Promise02_Workers, TasksLeaveTheQueueInOrder) {
  std::vector<int> submitted(50);
  std::iota(submitted.begin(), submitted.end(), 0);
  std::vector<int> ran;
  support::BusyPool busy(1, 7);
  for (const int task : submitted) {
    if (task == 7) busy.gate.open();
    support::submit(busy.pool, [&ran, task] { ran.push_back(task); });
  }
  busy.finish();
  EXPECT_EQ(ran, submitted);
}

TEST(Promise02_Workers, TasksThatWaitForOneAnotherAllFinish) {
  for (const std::size_t workers : {2U, 3U, 16U}) {
    support::Gate meeting("the meeting of all the tasks");
    Pool pool(workers, workers);
    support::settle();
    for (std::size_t i = 0; i < workers; ++i) support::submit(pool, [&] { meeting.pass(); });
    meeting.wait_for_arrivals(workers);
    meeting.open();
    support::close(pool);
    EXPECT_EQ(meeting.arrivals(), workers);
  }
}

TEST(Promise02_Workers, NoMoreTasksRunAtOnceThanThereAreWorkers) {
  support::BusyPool busy(3, 8);
  busy.enqueue(8);
  support::settle();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise02_Workers, OnlyTheSameFewWorkersRunTasks) {
  // Unlike a std::thread::id, this number is not handed on when a thread ends.
  const auto this_threads_number = [] {
    static std::atomic<int> numbers = 0;
    thread_local const int number = ++numbers;
    return number;
  };
  std::vector<int> ran_on(200);
  Pool pool(3, 1);
  for (int& thread : ran_on) support::submit(pool, [&] { thread = this_threads_number(); });
  support::close(pool);
  const std::set<int> threads(ran_on.begin(), ran_on.end());
  EXPECT_LE(threads.size(), 3U);
  EXPECT_FALSE(threads.contains(this_threads_number())) << "the producer ran a task";
}

TEST(Promise02_Workers, ABlockedTaskHoldsUpNoOther) {
  support::Gate gate("the gate that holds one task");
  std::atomic<int> ran = 0;
  Pool pool(2, 4);
  support::submit(pool, [&] { gate.pass(); });
  for (int i = 0; i < 20; ++i) support::submit(pool, [&] { ++ran; });
  support::eventually("the free worker to run the other 20 tasks", [&] { return ran == 20; });
  gate.open();
  support::close(pool);
}

TEST(Promise03_Capacity, TheQueueHoldsExactlyItsCapacity) {
  for (const std::size_t capacity : {1U, 2U, 3U, 4U, 5U, 100U}) {
    support::BusyPool busy(2, capacity);
    busy.enqueue(capacity);
    support::Background producer("one submit too many", [&] { busy.enqueue(1); });
    EXPECT_TRUE(producer.blocks()) << "capacity " << capacity;
    busy.gate.open();
    producer.join();
    busy.finish();
    EXPECT_EQ(busy.ran, capacity + 1);
  }
}

TEST(Promise03_Capacity, OneFreeSlotLetsInExactlyOneTask) {
  support::Gate next_task("the gate that holds the next task");
  std::atomic<int> accepted = 0;
  support::BusyPool busy(1, 8);
  support::submit(busy.pool, [&] { next_task.pass(); });
  busy.enqueue(7);
  support::Background producer("the producer", [&] {
    for (; accepted < 2; ++accepted) busy.enqueue(1);
  });
  EXPECT_TRUE(producer.blocks());

  busy.gate.open();
  support::eventually("the producer to take the free slot", [&] { return accepted >= 1; });
  EXPECT_TRUE(producer.blocks());
  next_task.open();
}

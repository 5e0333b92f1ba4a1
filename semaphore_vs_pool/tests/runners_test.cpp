#include <atomic>
#include <memory>
#include <stdexcept>
#include <system_error>

#include <gtest/gtest.h>

// Gives the code under test the stand-ins: see support/stand_ins.hpp.
namespace comparison {
namespace std = ::counted;  // NOLINT(misc-unused-alias-decls)
}

#include <comparison/semaphore.hpp>
#include <comparison/semaphore_runner.hpp>
#include <comparison/unlimited_runner.hpp>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/no_new_threads.hpp"
#include "support/thread_states.hpp"

namespace {

using comparison::RunnerClosed;
using comparison::Semaphore;
using comparison::SemaphoreRunner;
using comparison::UnlimitedRunner;

TEST(Semaphore, HandsOutExactlyItsPermits) {
  Semaphore permits(2);
  EXPECT_TRUE(permits.try_acquire());
  permits.acquire();
  EXPECT_FALSE(permits.try_acquire());
  permits.release();
  EXPECT_TRUE(permits.try_acquire());
  EXPECT_FALSE(permits.try_acquire());
}

TEST(Semaphore, AcquireWaitsAndEachReleaseLetsOneThrough) {
  Semaphore permits(0);
  std::atomic<int> through = 0;
  const auto take = [&] {
    permits.acquire();
    ++through;
  };
  support::Background first("the first acquire", take);
  support::Background second("the second acquire", take);
  for (int released = 0; released < 2; ++released) {
    support::settle();
    EXPECT_EQ(through, released);
    permits.release();
    support::eventually("a release to wake a waiter", [&] { return through > released; });
  }
  first.join();
  second.join();
}

TEST(SemaphoreRunner, TakesThePermitBeforeItStartsAThread) {
  support::Gate gate;
  SemaphoreRunner runner(3);
  std::atomic<int> submitted = 0;
  support::Background producer("the submits", [&] {
    for (; submitted < 10; ++submitted) runner.submit([&] { gate.pass(); });
  });
  gate.wait_for_arrivals(3);
  support::settle();
  EXPECT_EQ(submitted, 3);
  EXPECT_EQ(runner.threads(), 3U);
  gate.open();
  producer.join();
  runner.close();
  EXPECT_EQ(gate.arrivals(), 10U);
}

TEST(SemaphoreRunner, GivesEachTaskANewThreadAndJoinsAsItGoes) {
  std::atomic<int> on_new_threads = 0;
  SemaphoreRunner runner(2);
  for (int task = 0; task < 200; ++task) {
    runner.submit([&] {
      thread_local int tasks_here = 0;
      if (++tasks_here == 1) ++on_new_threads;
    });
    ASSERT_LE(runner.threads(), 2U);
  }
  runner.close();
  EXPECT_EQ(on_new_threads, 200);
  EXPECT_EQ(runner.threads(), 0U);
}

TEST(SemaphoreRunner, LeavesARefusedTaskWithTheCaller) {
  support::Gate gate;
  int result = 0;
  SemaphoreRunner runner(1);
  EXPECT_TRUE(runner.try_submit([&] { gate.pass(); }));
  auto task = [&result, value = std::make_unique<int>(7)] { result = *value; };
  EXPECT_FALSE(runner.try_submit(std::move(task)));
  gate.open();
  runner.submit(std::move(task));  // NOLINT(bugprone-use-after-move): it was refused
  runner.close();
  EXPECT_EQ(result, 7);
}

TEST(SemaphoreRunner, GetsItsPermitBackWhenAThreadCannotStart) {
  SemaphoreRunner runner(1);
  {
    const support::NoNewThreads no_threads;
    EXPECT_THROW(runner.submit([] {}), std::system_error);
  }
  EXPECT_TRUE(runner.try_submit([] {}));
}

TEST(SemaphoreRunner, RefusesALimitOfZeroAndTasksAfterClose) {
  EXPECT_THROW(SemaphoreRunner(0), std::invalid_argument);
  SemaphoreRunner runner(1);
  runner.close();
  EXPECT_THROW(runner.submit([] {}), RunnerClosed);
  EXPECT_THROW((void)runner.try_submit([] {}), RunnerClosed);
}

TEST(UnlimitedRunner, RunsEverythingAtOnceAndEveryCloseWaits) {
  support::Gate gate;
  UnlimitedRunner runner;
  for (int task = 0; task < 20; ++task) EXPECT_TRUE(runner.try_submit([&] { gate.pass(); }));
  gate.wait_for_arrivals(20);
  std::atomic<int> closed = 0;
  const auto close = [&] {
    runner.close();
    ++closed;
  };
  support::Background first("the first close", close);
  support::Background second("the second close", close);
  support::settle();
  EXPECT_EQ(closed, 0);
  gate.open();
  first.join();
  second.join();
  EXPECT_EQ(runner.threads(), 0U);
  EXPECT_THROW(runner.submit([] {}), RunnerClosed);
}

}  // namespace

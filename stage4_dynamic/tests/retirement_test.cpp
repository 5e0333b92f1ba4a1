#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <thread>

#include <gtest/gtest.h>
#include <workerpool/detail/scaling/scaling.hpp>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "support/racers.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Clock;
using workerpool::no_deadline;
using workerpool::detail::Scaling;

// The rules alone, for a pool of two workers that may shrink to one.
class Promise18_Rules : public testing::Test {
 protected:
  Promise18_Rules() { scaling.set_limits({1, 2}); }

  Scaling scaling{{.min_workers = 2, .max_workers = 2, .idle_timeout = never}, [] {}};
  const workerpool::Deadline passed = Clock::now();
  const workerpool::Deadline to_come = scaling.idle_deadline();
};

TEST_F(Promise18_Rules, AboveTheMinimumAWorkerRetiresAtItsDeadline) {
  EXPECT_TRUE(to_come >= passed + never);
  EXPECT_TRUE(scaling.wake_at(to_come) == to_come);
  EXPECT_FALSE(scaling.may_retire(to_come));
  EXPECT_TRUE(scaling.may_retire(passed));
}

TEST_F(Promise18_Rules, AtTheMinimumAWorkerStaysAndSetsNoAlarm) {
  scaling.retire();
  EXPECT_FALSE(scaling.may_retire(passed));
  EXPECT_TRUE(scaling.wake_at(passed) == no_deadline);
}

TEST_F(Promise18_Rules, AClosedPoolKeepsNoIdleWorker) {
  scaling.retire();
  scaling.close();
  EXPECT_TRUE(scaling.may_retire(to_come));
}

TEST_F(Promise18_Rules, OnlyWorkersAboveTheMaximumAreSurplus) {
  EXPECT_FALSE(scaling.has_surplus());
  scaling.set_limits({0, 1});
  EXPECT_TRUE(scaling.has_surplus());
  scaling.retire();
  EXPECT_FALSE(scaling.has_surplus());
}

// Retirement is about time, so the rest do sleep: to let a wrong rule show, never to let a right
// one finish.

TEST(Promise18_Retirement, SilenceShrinksThePoolToItsMinimumWithNoFurtherCall) {
  for (const std::size_t minimum : {0U, 1U, 3U}) {
    Census census;
    Pool pool({.min_workers = minimum,
               .max_workers = 8,
               .idle_timeout = 5ms,
               .on_worker_start = census.on_worker_start()});
    Holders().occupy(pool, 8);
    support::eventually("the surplus to retire", [&] { return census.alive <= minimum; });
    outlast(5ms);
    EXPECT_EQ(census.alive, minimum);
    EXPECT_EQ(census.started, 8U);
    EXPECT_EQ(pool.metrics().workers, minimum);
  }
}

TEST(Promise18_Retirement, ARetiredWorkersThreadLocalCanStillUseThePool) {
#ifdef _WIN32
  GTEST_SKIP() << "on Windows, a thread_local destructor must not wait for another thread to start";
#endif
  struct AsksOnExit {
    Pool& pool;
    std::atomic<int>& answer;
    ~AsksOnExit() {
      answer = pool.async([] { return 7; }).get();
    }
  };
  std::atomic<int> answer = 0;
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  pool.submit([&] { thread_local const AsksOnExit asks{pool, answer}; });
  support::eventually("the destructor's answer", [&] { return answer == 7; });
  support::close(pool);
  EXPECT_EQ(pool.metrics().completed, 2U);
}

TEST(Promise18_Retirement, OnlyTimeSpentIdleCounts) {
  Pool pool({.min_workers = 0, .max_workers = 2, .idle_timeout = 40ms});
  Holders holders;
  holders.occupy(pool, 2);
  std::this_thread::sleep_for(50ms);
  EXPECT_EQ(pool.metrics().workers, 2U);

  const auto released = Clock::now();
  holders.release();
  support::eventually("a worker to retire", [&] { return pool.metrics().workers < 2; });
  EXPECT_TRUE(Clock::now() - released >= 40ms) << "a worker retired early";
}

TEST(Promise18_Retirement, AnIdleWorkerRetiresWhileAnotherIsBusy) {
  Pool pool({.min_workers = 1, .max_workers = 4, .idle_timeout = 1ms});
  const Holders busy;
  busy.occupy(pool, 1);
  Holders().occupy(pool, 3);
  wait_for_workers(pool, 1);
  EXPECT_EQ(pool.metrics().running, 1U);
}

// A worker that once timed out at the minimum has no lease for life.
TEST(Promise18_Retirement, AWorkerThatWasKeptForTheMinimumCanRetireLater) {
  Pool pool({.min_workers = 1, .max_workers = 2, .idle_timeout = 1ms});
  outlast(1ms);
  Holders first;
  first.occupy(pool, 1);
  const Holders second;
  second.occupy(pool, 1);
  first.release();
  wait_for_workers(pool, 1);
  EXPECT_EQ(pool.metrics().running, 1U);
}

// Shared among the eight, the trickle would reach each of them many times within the timeout.
TEST(Promise18_Retirement, TheSurplusRetiresUnderATrickle) {
  Pool pool({.min_workers = 1, .max_workers = 8, .idle_timeout = 250ms});
  run_together(pool, 8);
  const auto give_up = Clock::now() + 8s;
  while (pool.metrics().workers > 1 && Clock::now() < give_up) {
    std::this_thread::sleep_for(2ms);
    support::settle();  // Were the last worker still on its way to sleep, another would be woken.
    run_together(pool, 1);
  }
  EXPECT_EQ(pool.metrics().workers, 1U);
}

TEST(Promise18_Retirement, TheLongestTimeoutKeepsWorkers) {
  Pool pool({.min_workers = 0, .max_workers = 2, .idle_timeout = std::chrono::milliseconds::max()});
  run_together(pool, 2);
  support::settle();
  EXPECT_EQ(pool.metrics().workers, 2U);
}

TEST(Promise18_Ending, WorkersEndSideBySideWhetherTheyRetireOrThePoolCloses) {
  SKIP_IF_THREADS_END_IN_TURN();
  for (const bool retire : {true, false}) {
    support::Gate last_words("the gate in a thread_local destructor");
    Pool pool({.min_workers = 8, .max_workers = 8, .idle_timeout = 1ms, .on_worker_start = [&] {
                 stop_at_thread_exit(last_words);
               }});
    const support::Background ender("the call that ends the workers",
                                    [&] { retire ? pool.resize(0, 8) : pool.close(); });
    last_words.wait_for_arrivals(8);
    last_words.open();
  }
}

TEST(Promise18_Ending, RetiredThreadsAreJoinedWhileOneIsStuck) {
  SKIP_IF_THREADS_END_IN_TURN();
  support::Gate last_words("the gate in a thread_local destructor");
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  pool.submit([&last_words] { stop_at_thread_exit(last_words); });
  last_words.wait_for_arrivals(1);

  const std::size_t before = support::unjoined_threads();
  for (int round = 0; round < 3; ++round) {
    run_together(pool, 1);
    support::eventually("the next worker to retire and be joined",
                        [&] { return support::unjoined_threads() == before; });
  }
  EXPECT_EQ(pool.metrics().workers, 0U);
  last_words.open();
}

TEST(Promise07_Scaling, AWorkerKeptForTheMinimumSleepsUndisturbed) {
  Pool pool({.min_workers = 1, .max_workers = 2, .idle_timeout = 1ms});
  run_together(pool, 1);
  support::eventually("the idle worker to sleep through many timeouts", [&] {
    support::settle();
    const std::uint64_t before = support::times_slept();
    std::this_thread::sleep_for(30ms);
    return support::times_slept() == before;
  });
}

TEST(Promise18_Arrival, EveryTaskRunsWhenSubmitsAreTimedAtTheTimeout) {
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  for (int round = 0; round < 200; ++round) {
    run_together(pool, 1);
    const auto next_submit = Clock::now() + 950us + round * 1us;
    std::this_thread::sleep_for(700us);
    while (Clock::now() < next_submit) {
    }
  }
  wait_for_workers(pool, 0);
  EXPECT_EQ(pool.metrics().completed, 200U);
  EXPECT_EQ(pool.metrics().rejected, 0U);
}

// The worker's time is up already, so the resize lets it retire the moment that it wakes.
TEST(Promise18_Arrival, ATaskRunsThatArrivesAsTheOnlyIdleWorkerRetires) {
  support::Racers racers("resize and submit", 2);
  for (std::size_t round = 0; round < 40; ++round) {
    const std::size_t busy = round % 2;
    Pool pool({.min_workers = busy + 1, .max_workers = busy + 1, .idle_timeout = 1ms});
    const Holders holders;
    holders.occupy(pool, busy);
    pool.resize(busy + 1, busy + 1);  // The first resize is slower: it starts the supervisor.
    outlast(1ms);
    racers.race([&](std::size_t racer) {
      racer == round / 2 % 2 ? pool.resize(0, busy + 1) : holders.submit(pool, 1);
    });
    holders.wait_until_started(busy + 1);
  }
}

TEST(Promise18_Arrival, ATaskRunsThatArrivesWhileTheLastWorkersThreadIsEnding) {
  SKIP_IF_THREADS_END_IN_TURN();
  for (const std::size_t threshold : {1U, 100U}) {
    support::Gate last_words("the gate in a thread_local destructor");
    Pool pool(
        {.min_workers = 0, .max_workers = 1, .grow_at_backlog = threshold, .idle_timeout = 1ms});
    pool.submit([&last_words] { stop_at_thread_exit(last_words); });
    last_words.wait_for_arrivals(1);
    run_together(pool, 1);
    last_words.open();
  }
}

}  // namespace

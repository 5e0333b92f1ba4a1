#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <thread>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Clock;

// Retirement is about time, so these tests do sleep: to let a wrong rule show, never to let a right
// one finish.

TEST(Promise18_Retirement, SilenceShrinksThePoolToItsMinimumWithNoFurtherCall) {
  for (const std::size_t minimum : {0U, 1U, 3U}) {
    Census census;
    Pool pool({.min_workers = minimum,
               .max_workers = 8,
               .idle_timeout = 5ms,
               .on_worker_start = census.on_worker_start()});
    Holders().occupy(pool, 8);
    const std::size_t started = census.started;
    support::eventually("the surplus to retire", [&] { return census.alive <= minimum; });
    std::this_thread::sleep_for(25ms);
    EXPECT_EQ(census.alive, minimum);
    EXPECT_EQ(census.started, started);
    EXPECT_EQ(pool.metrics().workers, minimum);
  }
}

TEST(Promise18_Retirement, ARetiredWorkersThreadLocalCanStillUseThePool) {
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
  std::this_thread::sleep_for(10ms);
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

TEST(Promise07_Scaling, AWorkerKeptForTheMinimumSleepsUndisturbed) {
  std::atomic<pid_t> worker = 0;
  Pool pool({.min_workers = 1, .max_workers = 2, .idle_timeout = 1ms});
  pool.submit([&worker] { worker = gettid(); });
  wait_until_idle(pool);
  support::eventually("the idle worker to sleep through many timeouts", [&] {
    const support::ThreadState before = support::thread_state(worker);
    std::this_thread::sleep_for(30ms);
    return before.asleep && support::thread_state(worker) == before;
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

// The steps of a retirement, as its queue sees them.
enum class Step { timed_out, read_the_size, about_to_close, closed };

// The pool's own queue, except that a test can stop one worker at one step.
class PausingQueue : public QueueUnderTest {
 public:
  using QueueUnderTest::QueueUnderTest;

  // The next time that the calling thread reaches the step, it waits at the gate.
  static void pause_this_thread(Step step, support::Gate& gate) {
    pause_step = step;
    pause_gate = &gate;
  }

  template <class Predicate>
  std::optional<workerpool::Task> receive_until(workerpool::Deadline deadline, Predicate give_up) {
    std::optional<workerpool::Task> task = QueueUnderTest::receive_until(deadline, give_up);
    if (!task && deadline != workerpool::no_wait) reach(Step::timed_out);
    return task;
  }

  std::size_t size() const {
    const std::size_t queued = QueueUnderTest::size();
    reach(Step::read_the_size);
    return queued;
  }

  bool close_if_empty() {
    reach(Step::about_to_close);
    const bool closed = QueueUnderTest::close_if_empty();
    reach(Step::closed);
    return closed;
  }

 private:
  static void reach(Step step) {
    if (pause_gate && step == pause_step) std::exchange(pause_gate, nullptr)->pass();
  }

  static inline thread_local Step pause_step{};
  static inline thread_local support::Gate* pause_gate = nullptr;
};

// Submits a task while an idle worker stands at that step, and waits for the task to start.
void submit_during_retirement(Step step, std::size_t busy_workers, std::size_t threshold = 1) {
  support::Gate paused("the gate that holds a retiring worker");
  workerpool::BasicPool<PausingQueue> pool({.min_workers = 0,
                                            .max_workers = busy_workers + 1,
                                            .grow_at_backlog = threshold,
                                            .idle_timeout = 1ms});
  const Holders holders;
  holders.occupy(pool, busy_workers);
  pool.submit([&] { PausingQueue::pause_this_thread(step, paused); });
  paused.wait_for_arrivals(1);

  const support::Background producer("submit", [&] { holders.submit(pool, 1); });
  support::settle();
  paused.open();
  holders.wait_until_started(busy_workers + 1);
}

TEST(Promise18_Arrival, ATaskRunsThatArrivesAtAnyStepOfTheLastWorkersRetirement) {
  for (const Step step : {Step::timed_out, Step::about_to_close, Step::closed}) {
    submit_during_retirement(step, 0);
    submit_during_retirement(step, 0, 100);
  }
}

TEST(Promise18_Arrival, ATaskRunsThatArrivesAsTheOnlyIdleWorkerTimesOut) {
  submit_during_retirement(Step::timed_out, 1);
}

TEST(Promise18_Arrival, ATaskRunsThatArrivesJustAfterAWorkerSawNoneQueued) {
  submit_during_retirement(Step::read_the_size, 1);
}

}  // namespace

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <system_error>
#include <thread>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/no_new_threads.hpp"

namespace {

using namespace std::chrono_literals;

// A worker counts from the moment that it is asked for. So once a submit or a resize has raised
// the count, waiting for it to fall again is waiting for the system to refuse the thread.

TEST(Promise20_NoThreads, ExistingWorkersCarryOnAndThePoolGrowsLater) {
  for_each_way([](const WayToSubmit& way) {
    std::atomic<int> ran = 0;
    Pool pool({.min_workers = 1, .max_workers = 4});
    {
      const support::NoNewThreads no_new_threads;
      const Holders holders;
      holders.occupy(pool, 1);
      for (int task = 0; task < 5; ++task) way.submit(pool, [&ran] { ++ran; });
      wait_for_workers(pool, 1);
      holders.release();
      wait_until_idle(pool);
    }
    EXPECT_EQ(ran, 5);
    run_together(pool, 4);
  });
}

TEST(Promise20_NoThreads, GrowthResumesWithNoFurtherCall) {
  Pool pool({.min_workers = 1, .max_workers = 3, .queue_capacity = 1});
  const Holders holders;
  holders.occupy(pool, 1);
  {
    const support::NoNewThreads no_new_threads;
    holders.submit(pool, 2);
    wait_for_workers(pool, 1);
    EXPECT_EQ(holders.started(), 1U);
  }
  holders.wait_until_started(3);
}

// The pauses are 1, 2, 4, ... 64 ms, and after the eighth refusal the supervisor stands in.
TEST(Promise20_NoThreads, AttemptsFollowThePausesHoweverManyTasksArrive) {
  using namespace workerpool::detail;
  struct Parts {
    std::atomic<int> requests = 0;
    support::Gate stand_in{"the gate that holds the stand-in"};
    TaskQueue queue{{.min_workers = 0, .max_workers = 1, .queue_capacity = 10'000}, [this] {
                      ++requests;
                      supervisor.request_worker();
                    }};
    Supervisor supervisor{queue, [this](bool /*stand_in*/) { stand_in.pass(); }};
  } parts;
  parts.supervisor.start();

  const support::NoNewThreads no_new_threads;
  const auto began = workerpool::Clock::now();
  support::eventually("the supervisor to stand in", [&] {
    workerpool::Task task = [] {};
    parts.queue.send_until(task, workerpool::no_wait);
    return parts.stand_in.arrivals() > 0;
  });
  EXPECT_EQ(parts.requests, 8);
  EXPECT_TRUE(workerpool::Clock::now() - began >= 127ms);
  parts.stand_in.open();
  parts.supervisor.join_all();
}

TEST(Promise20_NoThreads, WithNoWorkerAStandInRunsTheTasksAndThePoolGrowsLater) {
  std::atomic<std::size_t> ran = 0;
  Pool pool({.min_workers = 0, .max_workers = 2});
  {
    const support::NoNewThreads no_new_threads;
    for_each_way([&](const WayToSubmit& way) { way.submit(pool, [&ran] { ++ran; }); });
    EXPECT_EQ(pool.async([&pool] { return pool.async([] { return 7; }).get(); }).get(), 7);
    wait_until_idle(pool);
    wait_for_workers(pool, 0);
  }
  EXPECT_EQ(ran, ways_to_submit.size());
  EXPECT_EQ(pool.metrics().completed, ran + 2);
  run_together(pool, 2);
}

TEST(Promise20_NoThreads, ThePoolGrowsAgainWhileAStandInStillHasABacklog) {
  std::atomic<bool> ran_elsewhere = false;
  std::atomic<std::thread::id> stand_in;
  std::function<void()> link;
  Pool pool({.min_workers = 0, .max_workers = 2});
  link = [&] {
    std::thread::id first;
    if (!stand_in.compare_exchange_strong(first, std::this_thread::get_id())) {
      if (first != std::this_thread::get_id()) ran_elsewhere = true;
    }
    if (!ran_elsewhere) pool.submit(link);
  };
  {
    const support::NoNewThreads no_new_threads;
    pool.submit(link);
    support::eventually("a stand-in", [&] { return stand_in != std::thread::id(); });
  }
  support::eventually("a real worker to run a task", [&] { return ran_elsewhere.load(); });
}

TEST(Promise20_NoThreads, AStandInComesThoughARetiredThreadHasNotEnded) {
  SKIP_IF_THREADS_END_IN_TURN();
  support::Gate last_words("the gate in a thread-local destructor");
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  pool.submit([&last_words] { stop_at_thread_exit(last_words); });
  last_words.wait_for_arrivals(1);
  const support::NoNewThreads no_new_threads;
  run_together(pool, 1);
  last_words.open();
}

TEST(Promise20_NoThreads, AStandInDrainsAPoolWhoseLastWorkerHasRetired) {
  Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  run_together(pool, 1);
  wait_for_workers(pool, 0);
  const support::NoNewThreads no_new_threads;
  pool.submit([] {});
  support::close(pool);
  EXPECT_EQ(pool.metrics().completed, 2U);
  EXPECT_EQ(pool.metrics().workers, 0U);
}

TEST(Promise20_NoThreads, AResizeKeepsItsNewLimitsForLater) {
  Census census;
  Pool pool({.min_workers = 1, .max_workers = 2, .on_worker_start = census.on_worker_start()});
  {
    const support::NoNewThreads no_new_threads;
    pool.resize(3, 3);
    wait_for_workers(pool, 1);
    run_together(pool, 1);
  }
  census.wait_until_alive(3);
}

TEST(Promise20_NoThreads, TheFirstResizeOfAFixedPoolThrowsAndChangesNothing) {
  Pool pool(1, 1);
  const Holders holders;
  holders.occupy(pool, 1);
  holders.submit(pool, 1);
  {
    const support::NoNewThreads no_new_threads;
    EXPECT_THROW(pool.resize(3, 3), std::system_error);
  }
  EXPECT_EQ(pool.metrics().peak_workers, 1U);
  EXPECT_EQ(pool.try_submit([] {}), workerpool::Status::full);
  pool.resize(3, 3);
  holders.wait_until_started(2);
}

TEST(Promise20_NoThreads, EveryConstructorThrows) {
  const support::NoNewThreads no_new_threads;
  EXPECT_THROW(Pool(1, 1), std::system_error);
  EXPECT_THROW(Pool({.min_workers = 1, .max_workers = 2}), std::system_error);
  EXPECT_THROW(Pool({.min_workers = 0, .max_workers = 2}), std::system_error);
}

}  // namespace

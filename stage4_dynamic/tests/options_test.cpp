#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "thread_settings.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Options;

constexpr auto minus_one = static_cast<std::size_t>(-1);

bool is_rejected_naming(const std::string& text, const Options& options) {
  return support::rejects_naming(text, [&] { const Pool pool(options); });
}

// Offers more than enough work, and expects the pool to stop growing at `maximum`.
void expect_maximum(Pool& pool, std::size_t maximum) {
  const Holders holders;
  holders.submit(pool, maximum + 1);
  holders.wait_until_started(maximum);
  support::settle();
  EXPECT_EQ(pool.metrics().workers, maximum);
}

TEST(Promise22_Options, TheDefaultsAreTheDocumentedOnes) {
  const auto [min, max, capacity, threshold, timeout, on_error, on_worker_start] = Options{};
  EXPECT_EQ(min, 1U);
  EXPECT_EQ(max, 0U);
  EXPECT_EQ(capacity, 1024U);
  EXPECT_EQ(threshold, 1U);
  EXPECT_EQ(timeout.count(), 10'000);
  EXPECT_FALSE(on_error || on_worker_start);
}

TEST(Promise22_Options, AMaximumOfZeroMeansTheAvailableCoresAndAtLeastTheMinimum) {
  const std::size_t cores = workerpool::detail::available_cores();
  for (const std::size_t minimum : {std::size_t{0}, cores + 1}) {
    Pool made({.min_workers = minimum, .queue_capacity = cores + 2});
    expect_maximum(made, std::max(cores, minimum));

    Pool resized(1, cores + 2);
    resized.resize(minimum, 0);
    expect_maximum(resized, std::max(cores, minimum));
  }
}

TEST(Promise17_DefaultMaximum, CountsOnlyTheCoresThatTheCallerMayUse) {
#ifdef __linux__
  const support::Background pinned("the pinned thread", [] {
    pin_this_thread();
    Pool pool;
    expect_maximum(pool, 1);
  });
#else
  GTEST_SKIP() << "only on Linux does the pool ask which cores a thread may use";
#endif
}

TEST(Promise22_Constructors, NoArgumentAndEmptyBracesBothMeanTheDefaults) {
  Pool no_argument;
  Pool empty_braces({});
  for (Pool* pool : {&no_argument, &empty_braces}) {
    EXPECT_EQ(pool->metrics().workers, 1U);
    expect_maximum(*pool, workerpool::detail::available_cores());
  }
}

TEST(Promise22_Constructors, ANumberMeansThatManyWorkersAndTheDefaultCapacity) {
  Pool pool(4);
  EXPECT_EQ(pool.metrics().workers, 4U);
  const Holders holders;
  holders.occupy(pool, 4);
  holders.submit(pool, 1024);
  EXPECT_EQ(pool.try_submit([] {}), workerpool::Status::full);
  EXPECT_EQ(pool.metrics().peak_workers, 4U);
}

TEST(Promise22_Constructors, ANumberOutOfRangeIsRejectedByValue) {
  EXPECT_TRUE(support::rejects_naming("not 0", [] { const Pool pool(0); }));
  EXPECT_TRUE(support::rejects_naming("not -1", [] { const Pool pool(-1); }));
}

TEST(Promise22_Options, AMinimumAboveTheMaximumIsRejected) {
  EXPECT_TRUE(is_rejected_naming("not 2", {.min_workers = 3, .max_workers = 2}));
}

TEST(Promise22_Options, AThresholdOfZeroIsRejected) {
  EXPECT_TRUE(is_rejected_naming("grow_at_backlog", {.grow_at_backlog = 0}));
}

TEST(Promise22_Options, ATimeoutThatIsNotPositiveIsRejected) {
  EXPECT_TRUE(is_rejected_naming("idle_timeout", {.idle_timeout = 0ms}));
  EXPECT_TRUE(is_rejected_naming("not -5", {.idle_timeout = -5ms}));
}

TEST(Promise06_Options, LimitsAndCapacitiesOutOfRangeAreRejectedByValue) {
  EXPECT_TRUE(is_rejected_naming("not 10001", {.min_workers = 10'001}));
  EXPECT_TRUE(is_rejected_naming("not 10001", {.max_workers = 10'001}));
  EXPECT_TRUE(is_rejected_naming("not -1", {.min_workers = minus_one}));
  EXPECT_TRUE(is_rejected_naming("not -1", {.max_workers = minus_one}));
  EXPECT_TRUE(is_rejected_naming("not 0", {.queue_capacity = 0}));
  EXPECT_TRUE(is_rejected_naming("not 1000001", {.queue_capacity = 1'000'001}));
  EXPECT_NO_THROW(Pool({.min_workers = 0, .max_workers = 10'000}));
}

TEST(Promise22_Resize, AFailedResizeChangesNothing) {
  Pool pool({.min_workers = 1, .max_workers = 3, .idle_timeout = 1ms});
  EXPECT_THROW(pool.resize(0, 10'001), std::invalid_argument);
  EXPECT_THROW(pool.resize(minus_one, 0), std::invalid_argument);
  EXPECT_THROW(pool.resize(5, 2), std::invalid_argument);
  EXPECT_EQ(pool.metrics().workers, 1U);
  expect_maximum(pool, 3);
  wait_for_workers(pool, 1);
}

TEST(OnWorkerStart, RunsOnceOnEachWorkerBeforeItsFirstTask) {
  static thread_local int starts_on_this_thread = 0;
  Pool pool(
      {.max_workers = 4, .idle_timeout = 1ms, .on_worker_start = [] { ++starts_on_this_thread; }});
  for (int round = 0; round < 3; ++round) {
    const Holders holders;
    for (int task = 0; task < 4; ++task) {
      pool.submit([hold = holders.task()] {
        EXPECT_EQ(starts_on_this_thread, 1);
        hold();
      });
    }
    holders.wait_until_started(4);
    holders.release();
    wait_for_workers(pool, 1);
  }
  EXPECT_EQ(starts_on_this_thread, 0);
}

TEST(OnWorkerStart, WhatItThrowsGoesToOnErrorAndTheWorkerLivesOn) {
  std::atomic<int> reported = 0;
  Pool pool({.max_workers = 3,
             .on_error =
                 [&reported](const std::exception_ptr& error) {
                   EXPECT_THROW(std::rethrow_exception(error), std::domain_error);
                   ++reported;
                 },
             .on_worker_start = [] { throw std::domain_error("no such core"); }});
  run_together(pool, 3);
  EXPECT_EQ(reported, 3);
  EXPECT_EQ(pool.metrics().failed, 0U);
}

TEST(OnWorkerStart, MayUseThePoolAsATaskMay) {
  std::atomic<int> answer = 0;
  Pool pool({.min_workers = 0, .max_workers = 1, .queue_capacity = 1, .on_worker_start = [&] {
               const support::WaitingFor waiting("on_worker_start's calls on the pool");
               EXPECT_EQ(pool.metrics().workers, 1U);
               pool.submit([] {});
               answer = pool.async([] { return 7; }).get();
             }});
  run_together(pool, 1);
  EXPECT_EQ(answer, 7);
}

// The hook runs the job in place, and the other worker throws the job's ticket away. So the queue
// is empty and no worker is in a task, yet the pool is not idle.
TEST(Promise13_OnWorkerStart, WaitIdleWaitsForAJobThatTheHookIsRunningAndForItsCaptures) {
  support::Gate capture("the gate in the destructor of the job's capture");
  support::Gate job("the gate in the hook's job");
  std::atomic<bool> next_hook_runs_a_job = false;
  Pool pool({.min_workers = 1, .max_workers = 1, .on_worker_start = [&] {
               if (!next_hook_runs_a_job) return;
               auto held = support::on_destruction([&capture] { capture.pass(); });
               pool.async([&job, held = std::move(held)] { job.pass(); }).get();
             }});
  const Holders holders;
  holders.occupy(pool, 1);
  next_hook_runs_a_job = true;
  pool.resize(2, 2);
  job.wait_for_arrivals(1);
  holders.release();

  const support::Background waiter("wait_idle", [&] { pool.wait_idle(); });
  EXPECT_TRUE(waiter.blocks());
  EXPECT_EQ(pool.metrics().queued, 0U);
  job.open();
  capture.wait_for_arrivals(1);
  const support::Background late_waiter("a later wait_idle", [&] { pool.wait_idle(); });
  EXPECT_TRUE(late_waiter.blocks());
  capture.open();
}

}  // namespace

// A new thread takes its settings from the thread that starts it. A worker must not get them from
// whoever happened to submit a task.
#include <optional>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "thread_settings.hpp"

namespace {

// Makes the call on a thread whose every setting is changed, and returns those settings.
template <class F>
std::string on_a_changed_thread(F call) {
  std::string settings;
  support::Background("the thread with changed settings", [&] {
    change_this_threads_settings();
    settings = this_threads_settings();
    call();
  }).join();
  EXPECT_NE(settings, this_threads_settings());
  return settings;
}

// Runs three tasks at the same time, so that each has a worker of its own.
void expect_three_workers_with(const std::string& settings, Pool& pool) {
  const Holders holders;
  for (int task = 0; task < 3; ++task) {
    pool.submit([&settings, hold = holders.task()] {
      EXPECT_EQ(this_threads_settings(), settings);
      hold();
    });
  }
  holders.wait_until_started(3);
}

TEST(Promise23_Settings, AGrownWorkerTakesNoneFromTheSubmitter) {
  const std::string usual = this_threads_settings();
  Pool pool({.min_workers = 0, .max_workers = 3});
  on_a_changed_thread([&] { expect_three_workers_with(usual, pool); });
}

TEST(Promise23_Settings, AGrownWorkerTakesNoneFromAWorkerThatSubmits) {
  const std::string usual = this_threads_settings();
  Pool pool({.min_workers = 1, .max_workers = 4});
  pool.submit([&] {
    change_this_threads_settings();
    expect_three_workers_with(usual, pool);
  });
}

TEST(Promise23_Settings, EveryWorkerHasThoseOfTheConstructorsThread) {
  std::optional<Pool> pool;
  const std::string changed = on_a_changed_thread(
      [&] { pool.emplace(workerpool::Options{.min_workers = 1, .max_workers = 2}); });
  pool->resize(2, 3);
  expect_three_workers_with(changed, *pool);
}

TEST(Promise23_Settings, AFixedPoolsLaterWorkersHaveThoseOfItsFirstResize) {
  Pool pool(1, 8);
  const Holders original_worker;
  original_worker.occupy(pool, 1);
  const std::string changed = on_a_changed_thread([&] { pool.resize(1, 2); });
  pool.resize(1, 4);
  expect_three_workers_with(changed, pool);
}

}  // namespace

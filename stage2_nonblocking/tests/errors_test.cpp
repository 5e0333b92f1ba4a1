// Promise 9: tasks that throw.
#include <atomic>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/standard_error.hpp"

namespace {

void expect_task_to_print(const std::string& text, workerpool::Task task,
                          const workerpool::ErrorHandler& on_error = {}) {
  support::expect_standard_error(text, [&] {
    Pool pool(1, 1, on_error);
    support::submit(pool, std::move(task));
    support::close(pool);
  });
}

}  // namespace

TEST(Promise09_Errors, TheHandlerGetsWhatWasThrown) {
  std::exception_ptr reported;
  Pool pool(1, 1, [&](const std::exception_ptr& error) { reported = error; });
  support::submit(pool, [] { throw std::out_of_range("row 7"); });
  support::submit(pool, [] {});
  support::close(pool);
  ASSERT_TRUE(reported);
  EXPECT_THROW(std::rethrow_exception(reported), std::out_of_range);
}

TEST(Promise09_Errors, EveryWorkerSurvivesThoughEveryTaskAndTheHandlerThrow) {
  std::atomic<int> exceptions = 0;
  std::atomic<int> ints = 0;
  support::Gate roll_call("the roll call of the workers");
  Pool pool(3, 3, [&](const std::exception_ptr& error) {
    try {
      std::rethrow_exception(error);
    } catch (const std::exception&) {
      ++exceptions;
      throw;
    } catch (int) {
      ++ints;
      throw;
    }
  });
  for (int i = 0; i < 4; ++i) {
    support::submit(pool, [] { throw std::runtime_error("an error that this test expects"); });
    support::submit(pool, [] { throw 42; });
  }
  for (int i = 0; i < 3; ++i) support::submit(pool, [&] { roll_call.pass(); });
  roll_call.wait_for_arrivals(3);
  roll_call.open();
  support::close(pool);
  EXPECT_EQ(exceptions, 4);
  EXPECT_EQ(ints, 4);
}

TEST(Promise09_Errors, TheHandlerMayUseThePoolAsATaskMay) {
  std::atomic<int> retries = 0;
  Pool pool(1, 1, [&](const std::exception_ptr& /*error*/) {
    for (int i = 0; i < 3; ++i) support::submit(pool, [&] { ++retries; });
  });
  support::submit(pool, [] { throw 42; });
  support::wait_idle(pool);
  EXPECT_EQ(retries, 3);
}

TEST(Promise09_Errors, ByDefaultOneLineGoesToStandardError) {
  expect_task_to_print("workerpool: a task threw: 100%s full now\n",
                       [] { throw std::runtime_error("100%s\nfull\rnow"); });
}

TEST(Promise09_Errors, ByDefaultEvenAnIntGetsItsLine) {
  expect_task_to_print("workerpool: a task threw: something that is not a std::exception\n",
                       [] { throw 42; });
}

TEST(Promise09_Errors, AHandlerReplacesTheDefaultLine) {
  expect_task_to_print("", [] { throw 42; }, [](const std::exception_ptr& /*error*/) {});
}

TEST(Promise09_Errors, WhatTheHandlerThrowsIsNotSwallowed) {
  const auto handler = [](const std::exception_ptr& /*error*/) {
    throw std::runtime_error("no log file");
  };
  expect_task_to_print(
      "workerpool: the error handler threw: no log file\n", [] { throw 42; }, handler);
}

TEST(Promise09_Errors, RunGuardedSaysWhetherTheFunctionReturned) {
  const workerpool::ErrorHandler ignore = [](const std::exception_ptr& /*error*/) {};
  const auto returns = [] {};
  const auto throws = [] { throw 7; };
  EXPECT_TRUE(workerpool::detail::run_guarded(returns, ignore));
  EXPECT_FALSE(workerpool::detail::run_guarded(throws, ignore));
}

// Promise 8, when each allocation of a call fails in turn.
#include <cstddef>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/heap.hpp"
#include "support/pool_helpers.hpp"

TEST(Promise08_OutOfMemory, ASubmitThatThrowsHasAcceptedNothing) {
  constexpr std::size_t tasks = 300;
  std::size_t failures = 0;
  support::BusyPool busy(1, 1);
  support::submit(busy.pool, [&] {
    for (std::size_t task = 0; task < tasks; ++task) {
      const auto submit = [&] { busy.pool.submit(busy.counted_task()); };
      for (std::size_t nth = 1; support::fail_nth_allocation(nth, submit); ++nth) ++failures;
    }
  });
  busy.gate.open();
  support::wait_idle(busy.pool);
  EXPECT_GT(failures, 0U);
  EXPECT_EQ(busy.ran, tasks);
}

TEST(Promise08_OutOfMemory, CloseNowLosesNoTask) {
  constexpr std::size_t tasks = 100;
  bool failed = true;
  for (std::size_t nth = 1; failed; ++nth) {
    support::Gate queued("the gate of the task that has filled the queue");
    support::BusyPool busy(1, 8);
    support::submit(busy.pool, [&] {
      busy.enqueue(tasks);
      queued.pass();
    });
    busy.gate.open();
    queued.wait_for_arrivals(1);

    std::size_t dropped = 0;
    support::Background closer("close_now", [&] {
      failed = support::fail_nth_allocation(nth, [&] { dropped = busy.pool.close_now(); });
    });
    support::settle();
    queued.open();
    closer.join();
    busy.finish();
    EXPECT_EQ(busy.ran + dropped, tasks) << "when allocation " << nth << " fails";
  }
}

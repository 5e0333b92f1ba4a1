// Promise 26, when each allocation of a group fails in turn.
#include <cstddef>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/group.hpp>

#include "future_helpers.hpp"
#include "group_helpers.hpp"
#include "support/heap.hpp"

// On one worker, so that run, wait and the passing on of a place all allocate on one thread.
TEST(Promise26_GroupOutOfMemory, NoFailedAllocationLosesATaskInSilence) {
  bool failed = true;
  for (std::size_t nth = 1; failed; ++nth) {
    Pool pool(1, 1);
    run_as_task(pool, [&] {
      int added = 0;
      int ran = 0;
      Group group(pool, 2);
      failed = support::fail_nth_allocation(nth, [&] {
        for (; added < 40; ++added) group.run([&] { ++ran; });
        try {
          group.wait();
        } catch (const workerpool::TaskCancelled&) {
          EXPECT_LT(ran, added);
        }
      });
      const std::string ending = ending_of(group);
      EXPECT_EQ(ending, ran == added ? "success" : "cancelled") << "allocation " << nth;
    });
  }
}

// A task's exception may well be bad_alloc, and destructors cancel too.
TEST(Promise26_GroupOutOfMemory, CancelNeedsNoMemory) {
  Pool pool(1, 4);
  run_as_task(pool, [&] {
    Group group(pool, 1);
    group.run([] {});
    group.run([] {});
    EXPECT_FALSE(support::fail_nth_allocation(1, [&] { group.cancel(); }));
    EXPECT_EQ(ending_of(group), "cancelled");
  });
}

TEST(Promise26_GroupOutOfMemory, AFailedAllocationLosesNoResult) {
  bool failed = true;
  for (std::size_t nth = 1; failed; ++nth) {
    Pool pool(1, 1);
    run_as_task(pool, [&] {
      int added = 0;
      int taken = 0;
      ResultGroup<int> group(pool, 2);
      failed = support::fail_nth_allocation(nth, [&] {
        for (; added < 8; ++added) group.run([] { return 1; });
        for (; group.next(); ++taken) {
          if (taken == 3) group.cancel();
        }
      });
      while (next_of(group) != "none") ++taken;
      EXPECT_EQ(taken, added) << "allocation " << nth;
    });
  }
}

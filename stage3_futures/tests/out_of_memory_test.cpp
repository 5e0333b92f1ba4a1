// Promise 15, when each allocation of close_now fails in turn.
#include <cstddef>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "future_helpers.hpp"
#include "support/heap.hpp"
#include "support/pool_helpers.hpp"

TEST(Promise15_OutOfMemory, CloseNowLeavesNoFutureWaiting) {
  bool failed = true;
  for (std::size_t nth = 1; failed; ++nth) {
    std::vector<workerpool::Future<void>> futures(100);
    std::size_t dropped = 0;
    Pool pool(1, 8);
    run_as_task(pool, [&] {
      for (auto& future : futures) future = pool.async([] {});
      failed = support::fail_nth_allocation(nth, [&] { dropped = pool.close_now(); });
    });
    support::close(pool);

    std::size_t cancelled = 0;
    for (auto& future : futures) {
      ASSERT_TRUE(future.ready()) << "when allocation " << nth << " fails";
      if (is_cancelled(future)) ++cancelled;
    }
    EXPECT_EQ(cancelled, dropped) << "when allocation " << nth << " fails";
  }
}

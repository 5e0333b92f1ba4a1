// Whom a semaphore wakes, and what they do when they wake.
#include <gtest/gtest.h>

// Gives the code under test the stand-ins: see support/stand_ins.hpp.
namespace comparison {
namespace std = ::counted;  // NOLINT(misc-unused-alias-decls)
}

#include <comparison/semaphore.hpp>

#include "slow_to_wake.hpp"
#include "support/background.hpp"

TEST(Semaphore, EveryReleaseWakesAWaiter) {
  comparison::Semaphore permits(0);
  support::Background first("the first acquire", [&] { permits.acquire(); });
  support::Background second("the second acquire", [&] { permits.acquire(); });
  const support::SlowToWake slow{&first, &second};
  permits.release();
  permits.release();
}

TEST(Semaphore, AWokenWaiterWaitsAgainIfThePermitIsGone) {
  comparison::Semaphore permits(0);
  support::Background waiter("acquire", [&] { permits.acquire(); });
  {
    const support::SlowToWake slow{&waiter};
    permits.release();
    EXPECT_TRUE(permits.try_acquire());
  }
  EXPECT_TRUE(waiter.blocks());
  permits.release();
}

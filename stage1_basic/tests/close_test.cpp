// Promise 4: closing.
#include <atomic>
#include <cstddef>
#include <memory>

#include <gtest/gtest.h>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"
#include "support/thread_states.hpp"

TEST(Promise04_Close, ReturnsAfterTheDrain) {
  support::BusyPool busy(2, 5);
  busy.enqueue(5);
  support::Background closer("close", [&] {
    busy.pool.close();
    EXPECT_EQ(busy.ran, 5U);
  });
  EXPECT_TRUE(closer.blocks());
  busy.gate.open();
}

TEST(Promise04_Close, WakesEveryIdleWorker) {
  Pool pool(4, 1);
  support::settle();
  EXPECT_NO_THROW(support::close(pool));
}

TEST(Promise04_Close, JoinsTheWorkers) {
  support::Gate thread_exit("the gate at the very end of the worker's thread");
  Pool pool(1, 1);
  support::submit(pool, [&] { support::at_thread_exit([&] { thread_exit.pass(); }); });
  support::Background first("the first close", [&] { pool.close(); });
  support::Background second("the second close", [&] { pool.close(); });
  thread_exit.wait_for_arrivals(1);
  EXPECT_TRUE(first.blocks());
  EXPECT_TRUE(second.blocks());
  thread_exit.open();
}

TEST(Promise04_Close, MayBeCalledTwice) {
  Pool pool(2, 2);
  support::close(pool);
  EXPECT_NO_THROW(support::close(pool));
}

TEST(Promise04_Close, HoldsEveryCallerUntilASlowDrainEnds) {
  support::BusyPool busy(2, 3);
  busy.enqueue(3);
  const auto close = [&] {
    busy.pool.close();
    EXPECT_EQ(busy.ran, 3U);
  };
  support::Background first("the first close", close);
  support::Background second("the second close", close);
  EXPECT_TRUE(first.blocks());
  EXPECT_TRUE(second.blocks());
  busy.gate.open();
}

TEST(Promise04_Close, ReleasesBlockedSubmitters) {
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  const auto submit = [&] { EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed); };
  support::Background first("the first blocked submit", submit);
  support::Background second("the second blocked submit", submit);
  EXPECT_TRUE(first.blocks() && second.blocks());

  // The worker is still held, so nothing but the close can wake them.
  support::Background closer("close", [&] { busy.pool.close(); });
  first.join();
  second.join();
  busy.finish();
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Promise04_Close, TheDestructorDrainsToo) {
  support::Gate gate("the gate that holds the worker");
  std::atomic<int> ran = 0;
  auto pool = std::make_unique<Pool>(1, 3);
  support::submit(*pool, [&] { gate.pass(); });
  for (int i = 0; i < 3; ++i) support::submit(*pool, [&] { ++ran; });
  support::Background destructor("the destructor", [&] { pool.reset(); });
  EXPECT_TRUE(destructor.blocks());
  gate.open();
  destructor.join();
  EXPECT_EQ(ran, 3);
}

TEST(Promise04_Close, ThousandsOfPoolsAreMadeAndDestroyedAtOnce) {
  std::atomic<int> ran = 0;
  support::race("a thread that makes pools", 4, [&](std::size_t /*maker*/) {
    for (int round = 0; round < 500; ++round) {
      const support::WaitingFor waiting("a pool that was just made to be destroyed");
      Pool pool(2, 1);
      if (round % 2 == 0) pool.submit([&] { ++ran; });
    }
  });
  EXPECT_EQ(ran, 1'000);
}

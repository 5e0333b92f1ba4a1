// Promises 5 and 7: a pool keeps neither finished tasks nor a processor.
#include <chrono>
#include <cstdint>
#include <memory>
#include <thread>

#include <gtest/gtest.h>

#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/thread_states.hpp"

TEST(Promise05_Captures, AreReleasedThoughNoTaskFollows) {
  const auto capture = std::make_shared<int>(0);
  Pool pool(1, 4);
  support::submit(pool, [capture] { ++*capture; });
  support::eventually("the capture to be released", [&] { return capture.use_count() == 1; });
  support::close(pool);
  EXPECT_EQ(*capture, 1);
}

TEST(Promise05_Captures, AreReleasedBeforeTheNextTaskStarts) {
  const auto capture = std::make_shared<int>(0);
  support::BusyPool busy(1, 2);
  support::submit(busy.pool, [capture] {});
  support::submit(busy.pool, [&] { EXPECT_EQ(capture.use_count(), 1); });
}

TEST(Promise05_Captures, ADestructorMayCallThePoolAfterARun) {
  support::BusyPool busy(1, 4);
  support::submit(busy.pool, [capture = support::on_destruction([&] { busy.enqueue(1); })] {});
  busy.gate.open();
  support::eventually("the task that the destructor submits", [&] { return busy.ran == 1; });
}

TEST(Promise05_Captures, ADestructorMayCallThePoolAfterARefusal) {
  bool destroyed = false;
  Pool pool(1, 1);
  support::close(pool);
  const auto call_the_pool = [&] {
    support::close(pool);
    destroyed = true;
  };
  EXPECT_THROW(support::submit(pool, [capture = support::on_destruction(call_the_pool)] {}),
               workerpool::PoolClosed);
  EXPECT_TRUE(destroyed);
}

TEST(Promise07_Idle, WorkersWithNothingToDoNeverWake) {
  support::Gate roll_call("the roll call of the workers");
  support::Gate blocked("the gate that holds one task");
  Pool pool(4, 4);
  for (int worker = 0; worker < 4; ++worker) support::submit(pool, [&] { roll_call.pass(); });
  roll_call.wait_for_arrivals(4);
  roll_call.open();
  support::submit(pool, [&] { blocked.pass(); });
  blocked.wait_for_arrivals(1);

  // A worker that spins never settles. One that polls falls asleep again and again.
  support::settle();
  const std::uint64_t before = support::times_slept();
  std::this_thread::sleep_for(std::chrono::milliseconds(250));
  support::settle();
  EXPECT_EQ(support::times_slept(), before);
  blocked.open();
  support::close(pool);
}

// Promises 11 and 12: the end of a pool's life.
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/thread_states.hpp"

using workerpool::Status;

TEST(Promise11_FollowUps, AnExplicitCloseRefusesThem) {
  support::BusyPool busy(1, 4);
  support::submit(busy.pool, [&] {
    EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed);
    EXPECT_EQ(support::try_submit(busy.pool, busy.counted_task()), Status::closed);
  });
  support::Background closer("close", [&] { busy.pool.close(); });
  EXPECT_TRUE(closer.blocks());
  busy.finish();
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise11_FollowUps, TheDestructorLetsThemAllFinish) {
  support::Gate parent("the gate that holds the parent");
  support::Gate child("the gate that holds the child");
  std::atomic<int> grandchildren = 0;
  auto owner = std::make_unique<Pool>(2, 1);
  Pool& pool = *owner;
  support::submit(pool, [&] {
    parent.pass();
    support::submit(pool, [&] {
      child.pass();
      for (int i = 0; i < 3; ++i) support::submit(pool, [&] { ++grandchildren; });
    });
  });
  support::Background destructor("the destructor", [&] { owner.reset(); });
  EXPECT_TRUE(destructor.blocks());
  parent.open();
  EXPECT_TRUE(destructor.blocks());
  child.open();
  destructor.join();
  EXPECT_EQ(grandchildren, 3);
}

TEST(Promise11_FollowUps, TheDestructorAcceptsOneFromItsOnlyWorker) {
  support::Gate parent("the gate that holds the parent");
  bool follow_up_ran = false;
  auto owner = std::make_unique<Pool>(1, 1);
  Pool& pool = *owner;
  support::submit(pool, [&] {
    parent.pass();
    support::submit(pool, [&] { follow_up_ran = true; });
  });
  support::Background destructor("the destructor", [&] { owner.reset(); });
  EXPECT_TRUE(destructor.blocks());
  parent.open();
  destructor.join();
  EXPECT_TRUE(follow_up_ran);
}

TEST(Promise11_FollowUps, AStaticPoolThatIsBusyWhenMainReturnsDrains) {
  const auto program = [] {
    // Made first and so destroyed last, this keeps the watchdog on duty during the exit.
    static const support::WaitingFor waiting("the static pool to be destroyed");
    static Pool pool(2, 1);
    pool.submit([] {
      support::settle();  // Until the main thread is blocked in the pool's destructor.
      pool.submit([] { std::fputs("the follow-up ran", stderr); });
    });
    std::exit(EXIT_SUCCESS);  // NOLINT(concurrency-mt-unsafe): this is what leaving main does.
  };
  EXPECT_EXIT(program(), testing::ExitedWithCode(EXIT_SUCCESS), "the follow-up ran");
}

TEST(Promise12_Ownership, ATaskThatHoldsTheLastSharedPtrEndsTheProcessAndSaysWhy) {
  const auto program = [] {
    support::Gate gate("the gate that holds the task");
    auto pool = std::make_shared<Pool>(2, 1);
    support::submit(*pool, [pool, &gate] { gate.pass(); });
    pool.reset();
    gate.open();
    support::eventually("the process to end", [] { return false; });
  };
  EXPECT_DEATH(program(), "destroyed its own pool.*shared_ptr");
}

TEST(Promise12_Ownership, ExitInATaskOfAStaticPoolSaysWhyAndKeepsTheOutput) {
  const auto program = [] {
  // Sends standard output to standard error, which is all that a death test reads.
#ifdef _WIN32
    _dup2(2, 1);
#else
    dup2(2, 1);
#endif
    static Pool pool(1, 1);
    support::submit(pool, [] {
      std::fputs("still in the buffer", stdout);
      std::exit(EXIT_SUCCESS);  // NOLINT(concurrency-mt-unsafe): the mistake under test.
    });
    support::eventually("the process to end", [] { return false; });
  };
  EXPECT_DEATH(program(), "still in the buffer.*destroyed its own pool.*call exit");
}

TEST(Promise12_Ownership, ATaskMayHoldASharedPtrThatIsNotTheLast) {
  const auto pool = std::make_shared<Pool>(2, 1);
  support::submit(*pool, [pool] { support::submit(*pool, [pool] {}); });
  support::wait_idle(*pool);
  EXPECT_EQ(pool.use_count(), 1);
}

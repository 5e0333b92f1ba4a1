// Where stage 1 is naive on purpose. Stage 2 puts each of these right.
#include <memory>
#include <stdexcept>

#include <gtest/gtest.h>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/thread_states.hpp"

// Microsoft's library ends the process without saying which exception was not caught.
#ifdef _MSC_VER
#define NAMING(text) ""
#else
#define NAMING(text) text
#endif

TEST(Limitation, AThrowingTaskEndsTheProcess) {
  const auto program = [] {
    Pool pool(2, 1);
    support::submit(pool, [] { throw std::runtime_error("one bad task"); });
    support::close(pool);
  };
  EXPECT_DEATH(program(), NAMING("one bad task"));
}

TEST(Limitation, ATaskThatClosesItsOwnPoolEndsTheProcess) {
  const auto program = [] {
    Pool pool(1, 1);
    support::submit(pool, [&] { pool.close(); });
    support::eventually("the process to end", [] { return false; });
  };
  EXPECT_DEATH(program(), NAMING("deadlock"));
}

TEST(Limitation, ATaskThatSubmitsToItsOwnFullQueueIsStuck) {
  support::BusyPool busy(1, 1);
  support::submit(busy.pool, [&] { EXPECT_THROW(busy.enqueue(2), workerpool::PoolClosed); });
  busy.gate.open();
  support::settle();
  EXPECT_EQ(busy.ran, 0U);
  busy.finish();
  EXPECT_EQ(busy.ran, 1U);
}

TEST(Limitation, TheDestructorRefusesFollowUpTasks) {
  support::Gate gate("the gate that holds the task");
  auto owner = std::make_unique<Pool>(1, 4);
  Pool& pool = *owner;
  support::submit(pool, [&] {
    gate.pass();
    EXPECT_THROW(pool.submit([] {}), workerpool::PoolClosed);
  });
  support::Background destructor("the destructor", [&] { owner.reset(); });
  EXPECT_TRUE(destructor.blocks());
  gate.open();
}

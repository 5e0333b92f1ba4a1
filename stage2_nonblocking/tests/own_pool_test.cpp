// Promise 10: a task never waits on its own pool.
#include <atomic>
#include <cstddef>
#include <system_error>
#include <vector>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"

using workerpool::Status;

namespace {

// Submits one node of a binary tree. Run, it submits its children.
void submit_tree(Pool& pool, std::vector<int>& visits, std::size_t node) {
  if (node >= visits.size()) return;
  pool.submit([&pool, &visits, node] {
    ++visits[node];
    support::note_progress();
    submit_tree(pool, visits, 2 * node + 1);
    submit_tree(pool, visits, 2 * node + 2);
  });
}

// Submits a task that submits the next, until none are left.
void submit_chain(Pool& pool, std::atomic<int>& links_left) {
  support::submit(pool, [&] {
    if (--links_left > 0) submit_chain(pool, links_left);
  });
}

}  // namespace

TEST(Promise10_OwnPool, SubmitGoesPastTheCapacityInOrderAndNeverOnTheCallersStack) {
  std::vector<int> order;
  Pool pool(1, 2);
  support::submit(pool, [&] {
    for (int child = 1; child <= 5; ++child) {
      support::submit(pool, [&order, child] { order.push_back(child); });
    }
    order.push_back(0);
  });
  support::wait_idle(pool);
  EXPECT_EQ(order, (std::vector{0, 1, 2, 3, 4, 5}));
}

TEST(Promise10_OwnPool, ATaskSubmittedPastTheCapacityWakesAnIdleWorker) {
  support::Gate children("the gate that holds the children");
  Pool pool(4, 1);
  support::settle();
  support::submit(pool, [&] {
    for (int i = 0; i < 3; ++i) support::submit(pool, [&] { children.pass(); });
    children.pass();
  });
  children.wait_for_arrivals(4);
  children.open();
  support::close(pool);
}

TEST(Promise10_OwnPool, OutsideProducersWaitUntilTheQueueIsBelowCapacityAgain) {
  support::Gate three_queued("the gate of the child with three behind it");
  support::Gate two_queued("the gate of the child with two behind it");
  support::Gate one_queued("the gate of the child with one behind it");
  Pool pool(1, 2);
  support::submit(pool, [&] {
    for (support::Gate* gate : {&three_queued, &two_queued, &one_queued}) {
      support::submit(pool, [gate] { gate->pass(); });
    }
    support::submit(pool, [] {});
  });
  three_queued.wait_for_arrivals(1);
  EXPECT_EQ(support::try_submit(pool, [] {}), Status::full);
  support::Background producer("the outside submit", [&] { pool.submit([] {}); });
  EXPECT_TRUE(producer.blocks());
  three_queued.open();
  two_queued.wait_for_arrivals(1);
  EXPECT_TRUE(producer.blocks());
  two_queued.open();
  producer.join();
  one_queued.open();
  support::close(pool);
}

TEST(Promise10_OwnPool, OneWorkerAndOneSlotRunATreeOf100000) {
  std::vector<int> visits(100'000);
  Pool pool(1, 1);
  submit_tree(pool, visits, 0);
  support::wait_idle(pool);
  EXPECT_TRUE(visits == std::vector<int>(100'000, 1));
}

TEST(Promise10_OwnPool, AChainGoesOnBesideAProducerThatKeepsTheQueueFull) {
  std::atomic<int> links_left = 1'000;
  support::BusyPool busy(1, 3);
  submit_chain(busy.pool, links_left);
  support::Background producer("the producer", [&] {
    while (links_left > 0) busy.pool.submit([] {});
  });
  EXPECT_TRUE(producer.blocks());
  busy.gate.open();
  producer.join();
  EXPECT_EQ(links_left, 0);
}

TEST(Promise10_OwnPool, TheTryFormsAnswerFullAtOnce) {
  Pool pool(1, 2);
  support::submit(pool, [&] {
    EXPECT_EQ(support::try_submit(pool, [] {}), Status::ok);
    EXPECT_EQ(support::try_submit_for(pool, [] {}, support::ages), Status::ok);
    EXPECT_EQ(support::try_submit(pool, [] {}), Status::full);
    EXPECT_EQ(support::try_submit_for(pool, [] {}, support::ages), Status::full);
  });
  support::wait_idle(pool);
}

TEST(Promise10_OwnPool, WaitIdleThrows) {
  std::error_code thrown;
  Pool pool(2, 1);
  support::submit(pool, [&] {
    try {
      support::wait_idle(pool);
    } catch (const std::system_error& error) {
      thrown = error.code();
    }
  });
  support::close(pool);
  EXPECT_EQ(thrown, std::errc::resource_deadlock_would_occur);
}

TEST(Promise10_OwnPool, CloseReturnsAndTheQueueStillDrains) {
  std::atomic<bool> returned = false;
  support::BusyPool busy(1, 5);
  support::submit(busy.pool, [&] {
    support::close(busy.pool);
    returned = true;
  });
  busy.enqueue(4);
  busy.gate.open();
  support::wait_idle(busy.pool);
  EXPECT_TRUE(returned);
  EXPECT_EQ(busy.ran, 4U);
  EXPECT_THROW(busy.enqueue(1), workerpool::PoolClosed);
}

TEST(Promise10_OwnPool, CloseForClosesAndReturnsFalseAtOnce) {
  bool drained = true;
  Pool pool(2, 1);
  support::submit(pool, [&] { drained = support::close_for(pool, support::ages); });
  support::wait_idle(pool);
  EXPECT_FALSE(drained);
  EXPECT_EQ(support::try_submit(pool, [] {}), Status::closed);
}

TEST(Promise10_OwnPool, CloseNowDropsTheQueueEvenPastTheCapacity) {
  std::size_t dropped = 0;
  support::BusyPool busy(1, 2);
  support::submit(busy.pool, [&] {
    busy.enqueue(5);
    dropped = support::close_now(busy.pool);
  });
  busy.gate.open();
  support::wait_idle(busy.pool);
  EXPECT_EQ(dropped, 5U);
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise10_OwnPool, ACapturesDestructorCountsAsPartOfTheTask) {
  support::BusyPool busy(1, 1);
  support::submit(busy.pool, [capture = support::on_destruction([&] { busy.enqueue(3); })] {});
  busy.gate.open();
  support::wait_idle(busy.pool);
  EXPECT_EQ(busy.ran, 3U);
}

TEST(Promise10_OwnPool, ATaskOfAnotherPoolWaitsLikeAnyOutsider) {
  std::atomic<bool> submitted = false;
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  Pool other(1, 1);
  support::submit(other, [&] {
    busy.enqueue(1);
    submitted = true;
    EXPECT_NO_THROW(support::wait_idle(busy.pool));
  });
  support::settle();
  EXPECT_FALSE(submitted);
  busy.gate.open();
  support::close(other);
  EXPECT_EQ(busy.ran, 2U);
}

TEST(Promise10_OwnPool, ATaskMayMakeAndDestroyAnotherPool) {
  support::BusyPool busy(1, 1);
  support::submit(busy.pool, [&] {
    {
      const support::WaitingFor waiting("the inner pool to be destroyed");
      Pool inner(1, 1);
      inner.submit(busy.counted_task());
    }
    busy.enqueue(2);  // The task still belongs to the outer pool.
  });
  busy.gate.open();
  support::wait_idle(busy.pool);
  EXPECT_EQ(busy.ran, 3U);
}

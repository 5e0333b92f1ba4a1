// Tasks that their own pool took past its capacity. The tuned pool keeps these outside its ring,
// and the seam must not show.
#include <cstddef>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"

namespace {

using workerpool::Status;

// One worker, whose running task has queued `excess` more tasks than the capacity. Each task
// finishes only when it is told to.
class Overflowed {
 public:
  Overflowed(std::size_t capacity, std::size_t excess) : pool_(1, capacity) {
    pool_.submit([this, tasks = capacity + excess] {
      for (std::size_t i = 0; i < tasks; ++i) pool_.submit(task());
      task()();
    });
    wait_for_a_start();
  }

  ~Overflowed() { finish(); }

  Pool& pool() { return pool_; }

  workerpool::Task task() {
    return [this] {
      started_.send(true);
      may_finish_.receive();
    };
  }

  // Takes exactly one task off the queue.
  void start_next() {
    may_finish_.send(true);
    wait_for_a_start();
  }

  void finish() {
    started_.close();
    may_finish_.close();
    support::close(pool_);
  }

 private:
  void wait_for_a_start() {
    const support::WaitingFor waiting("the next task to start");
    started_.receive();
  }

  workerpool::Channel<bool> started_{1};
  workerpool::Channel<bool> may_finish_{1};
  Pool pool_;
};

TEST(Promise10_Overflow, TheCapacityIsExactOnTheWayBackDown) {
  for (const std::size_t capacity : {1U, 2U, 3U, 8U}) {
    Overflowed full(capacity, 5);
    for (std::size_t queued = capacity + 5; queued >= capacity; --queued) {
      EXPECT_EQ(full.pool().metrics().queued, queued);
      EXPECT_EQ(full.pool().try_submit(full.task()), Status::full);
      full.start_next();
    }
    EXPECT_EQ(full.pool().try_submit(full.task()), Status::ok);
    EXPECT_EQ(full.pool().try_submit(full.task()), Status::full);
  }
}

TEST(Promise10_Overflow, AnOutsideProducerWaitsUntilTheQueueIsBelowCapacityAndNoLonger) {
  for (const std::size_t capacity : {1U, 8U}) {
    Overflowed full(capacity, 3);
    support::Background producer("submit", [&] { full.pool().submit([] {}); });
    for (int taken = 0; taken <= 3; ++taken) {
      EXPECT_TRUE(producer.blocks());
      full.start_next();
    }
    producer.join();
    EXPECT_EQ(full.pool().metrics().queued, capacity);
  }
}

TEST(Promise10_Overflow, CloseRunsAllOfIt) {
  Overflowed full(2, 5);
  full.finish();
  EXPECT_EQ(full.pool().metrics().completed, 8U);
}

TEST(Promise10_Overflow, CloseNowDropsAllOfItAndNothingMoreGetsIn) {
  Pool pool(1, 2);
  pool.submit([&pool] {
    for (int task = 0; task < 7; ++task) pool.submit([] { ADD_FAILURE() << "it ran"; });
    EXPECT_FALSE(pool.close_for(never));
    EXPECT_THROW(pool.submit([] {}), workerpool::PoolClosed);
    EXPECT_EQ(pool.close_now(), 7U);
  });
  wait_until_idle(pool);
  EXPECT_EQ(pool.metrics().cancelled, 7U);
}

// Breadth first: task n submits 2n + 1 and 2n + 2, so in-order means 0, 1, 2, ...
void submit_tree(Pool& pool, std::vector<std::size_t>& order, std::size_t n, std::size_t size) {
  if (n >= size) return;
  pool.submit([&pool, &order, n, size] {
    order.push_back(n);
    submit_tree(pool, order, 2 * n + 1, size);
    submit_tree(pool, order, 2 * n + 2, size);
  });
}

TEST(Promise02_Overflow, TasksLeaveInOrderAsItFillsAndEmpties) {
  std::vector<std::size_t> expected(200);
  std::iota(expected.begin(), expected.end(), 0U);
  for (const std::size_t capacity : {1U, 2U, 3U, 64U}) {
    std::vector<std::size_t> order;
    Pool pool(1, capacity);
    for (int round = 0; round < 3; ++round) {
      order.clear();
      submit_tree(pool, order, 0, expected.size());
      wait_until_idle(pool);
      EXPECT_EQ(order, expected) << "capacity " << capacity;
    }
  }
}

}  // namespace

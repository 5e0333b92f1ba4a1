// What workerpool::Pool allocates per task, on any thread.
#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/heap.hpp"
#include "support/thread_states.hpp"

namespace {

using workerpool::Status;

constexpr std::size_t tasks = 2000;

template <std::size_t bytes>
auto capturing() {
  return [capture = std::array<char, bytes>{}] { return capture.size(); };
}

// The allocations made by `tasks` calls of `submit_one` and by the running of what they submit.
// The ring is small unless a test says otherwise, so that some tasks go by way of the overflow.
template <class F>
std::size_t allocations_of(F submit_one, std::size_t capacity = 16) {
  Pool pool(2, capacity);
  run_together(pool, 2);  // What a worker allocates once, as it starts and first sleeps, is over.
  support::settle();
  const support::WaitingFor waiting("the tasks to be submitted and to run");
  const std::size_t before = support::allocations();
  for (std::size_t task = 0; task < tasks; ++task) {
    submit_one(pool);
    support::note_progress();
  }
  pool.wait_idle();
  return support::allocations() - before;
}

TEST(Allocations, NonePerSubmitForCapturesUpTo40Bytes) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit([] {}); }), 0U);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<40>()); }), 0U);
}

TEST(Allocations, NonePerSubmitForACaptureThatIsNotPlainData) {
  auto shared = std::make_shared<int>();
  const auto submit_one = [&shared](Pool& pool) {
    pool.submit([shared, move_only = std::unique_ptr<int>()] {});
  };
  EXPECT_EQ(allocations_of(submit_one), 0U);
}

TEST(Allocations, NonePerAcceptedOffer) {
  const auto offer_twice = [](Pool& pool) {
    EXPECT_EQ(pool.try_submit(capturing<40>()), Status::ok);
    EXPECT_EQ(pool.try_submit_for(capturing<40>(), never), Status::ok);
  };
  EXPECT_EQ(allocations_of(offer_twice, 2 * tasks), 0U);
}

TEST(Allocations, NonePerOfferThatABusyPoolRefuses) {
  support::BusyPool busy(2, 16);
  busy.enqueue(16);
  support::settle();
  const std::size_t before = support::allocations();
  for (int offer = 0; offer < 100; ++offer) {
    EXPECT_EQ(busy.pool.try_submit(capturing<40>()), Status::full);
    EXPECT_EQ(busy.pool.try_submit_for(capturing<40>(), std::chrono::microseconds(50)),
              Status::full);
  }
  EXPECT_EQ(support::allocations(), before);
}

TEST(Allocations, NonePerSubmitFromATaskWithinTheCapacity) {
  const auto submit_parent = [](Pool& pool) {
    pool.submit([&pool] { pool.submit(capturing<40>()); });
    pool.wait_idle();
  };
  EXPECT_EQ(allocations_of(submit_parent), 0U);
}

TEST(Allocations, OnePerSubmitForALargerCapture) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<41>()); }), tasks);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<1000>()); }), tasks);
}

TEST(Allocations, OnePerAsyncWhateverItCaptures) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.async(capturing<8>()).get(); }), tasks);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.async(capturing<1000>()).get(); }), tasks);
}

TEST(Allocations, AFutureKeepsOnlyItsOwnJobAndFreesItWhenItGoes) {
  workerpool::Future<std::size_t> kept;
  const std::size_t before = support::blocks_in_use();
  {
    Pool pool(2, 16);
    for (std::size_t task = 0; task < tasks; ++task) {
      auto future = pool.async(capturing<8>());
      if (task == tasks / 2) kept = std::move(future);
      pool.submit(capturing<256>());
      support::note_progress();
    }
  }
  EXPECT_EQ(support::blocks_in_use(), before + 1);
  EXPECT_EQ(kept.get(), 8U);
  kept = {};
  EXPECT_EQ(support::blocks_in_use(), before);
}

}  // namespace

// Promise 6: what a pool does when it cannot be made, or is given no task.
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>

#include <gtest/gtest.h>

#include "support/no_new_threads.hpp"
#include "support/pool_helpers.hpp"
#include "support/thread_states.hpp"

namespace {

// The sizes are ints, as they are for a caller who passes -1.
bool constructor_rejects(int workers, int capacity, const std::string& naming) {
  return support::rejects_naming(naming, [&] {
    const Pool pool(static_cast<std::size_t>(workers), static_cast<std::size_t>(capacity));
  });
}

}  // namespace

TEST(Promise06_Arguments, WorkersOutOfRangeAreRejectedByValue) {
  const support::NoNewThreads so_that_a_missing_check_starts_none;
  EXPECT_TRUE(constructor_rejects(0, 1, " 0"));
  EXPECT_TRUE(constructor_rejects(-1, 1, "-1"));
  EXPECT_TRUE(constructor_rejects(10'001, 1, "10001"));
  EXPECT_TRUE(constructor_rejects(0, 1, "workers"));
}

TEST(Promise06_Arguments, ACapacityOutOfRangeIsRejectedByValue) {
  EXPECT_TRUE(constructor_rejects(1, 0, " 0"));
  EXPECT_TRUE(constructor_rejects(1, -1, "-1"));
  EXPECT_TRUE(constructor_rejects(1, 1'000'001, "1000001"));
  EXPECT_TRUE(constructor_rejects(1, 0, "capacity"));
}

TEST(Promise06_Arguments, TheLargestSizesAreAllowed) {
  EXPECT_NO_THROW(Pool(1, 1'000'000));
  const support::NoNewThreads no_new_threads;
  EXPECT_THROW(Pool(10'000, 1), std::system_error) << "should get as far as starting a thread";
}

TEST(Promise06_Arguments, AnEmptyTaskIsRejectedAndHarmsNothing) {
  support::BusyPool busy(1, 4);
  void (*const no_function)() = nullptr;
  EXPECT_TRUE(support::rejects_naming("empty", [&] { busy.pool.submit(workerpool::Task()); }));
  EXPECT_THROW(busy.pool.submit(no_function), std::invalid_argument);
  EXPECT_THROW(busy.pool.submit(std::function<void()>()), std::invalid_argument);
  busy.enqueue(4);
  busy.finish();
  EXPECT_EQ(busy.ran, 4U);
}

TEST(Promise06_ThreadFailure, TheConstructorThrowsIfNoThreadStarts) {
  const support::NoNewThreads no_new_threads;
  EXPECT_THROW(Pool(3, 3), std::system_error);
}

TEST(Promise06_ThreadFailure, TheConstructorJoinsTheThreadsThatDidStart) {
  const std::size_t before = support::unjoined_threads();
  const support::NoNewThreads no_new_threads(/*after=*/3);
  EXPECT_THROW(Pool(5, 1), std::system_error);
  EXPECT_EQ(support::unjoined_threads(), before);
}

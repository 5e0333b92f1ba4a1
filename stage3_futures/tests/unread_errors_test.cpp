// Promise 15: an exception that nobody collects is printed, once.
#include <chrono>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "support/pool_helpers.hpp"
#include "support/standard_error.hpp"

namespace {

using workerpool::Future;

const std::string unread_line = "workerpool: a task whose future was never read threw: disk full\n";

void throw_disk_full() {
  throw std::runtime_error("disk full");
}

// Runs `program` on a pool whose worker is held at first.
void expect_printed(const std::string& text,
                    const std::function<void(support::BusyPool&)>& program) {
  support::expect_standard_error(text, [&] {
    support::BusyPool busy(1, 4);
    program(busy);
  });
}

TEST(Promise15_UnreadErrors, ArePrintedWhenTheTaskEndsIfTheFutureHasGone) {
  expect_printed("dropped\n" + unread_line + "closed\n", [](support::BusyPool& busy) {
    static_cast<void>(busy.pool.async(throw_disk_full));
    std::fputs("dropped\n", stderr);
    busy.finish();
    std::fputs("closed\n", stderr);
  });
}

TEST(Promise15_UnreadErrors, ArePrintedWhenAFinishedFutureIsReplacedOrDestroyed) {
  expect_printed(unread_line + "replaced\n" + unread_line, [](support::BusyPool& busy) {
    Future<void> replaced = busy.pool.async(throw_disk_full);
    const Future<void> destroyed = busy.pool.async(throw_disk_full);
    busy.gate.open();
    destroyed.wait();
    replaced = Future<void>();
    std::fputs("replaced\n", stderr);
  });
}

TEST(Promise15_UnreadErrors, ArePrintedOnceThoughTheFutureGoesAsTheTaskEnds) {
  std::string lines;
  for (int task = 0; task < 200; ++task) lines += unread_line;
  expect_printed(lines, [](support::BusyPool& busy) {
    busy.gate.open();
    for (int task = 0; task < 200; ++task) {
      const Future<void> future = busy.pool.async(throw_disk_full);
      future.wait_for(std::chrono::microseconds(task % 20));
    }
  });
}

TEST(Promise15_UnreadErrors, ACollectedOneIsNotPrinted) {
  expect_printed("", [](support::BusyPool& busy) {
    busy.gate.open();
    EXPECT_THROW(busy.pool.async(throw_disk_full).get(), std::runtime_error);
    EXPECT_FALSE(busy.pool.async(throw_disk_full).result().ok());
    std::vector<Future<void>> futures;
    futures.push_back(busy.pool.async(throw_disk_full));
    EXPECT_FALSE(wait_all(std::move(futures)).at(0).ok());
  });
}

TEST(Promise15_UnreadErrors, ACancellationIsNotPrinted) {
  expect_printed("", [](support::BusyPool& busy) {
    EXPECT_TRUE(busy.pool.async(throw_disk_full).cancel());
    busy.pool.submit([&busy] {
      const Future<void> kept = busy.pool.async(throw_disk_full);
      static_cast<void>(busy.pool.async(throw_disk_full));
      EXPECT_EQ(busy.pool.close_now(), 2U);
    });
    busy.gate.open();
    busy.pool.wait_idle();
  });
}

}  // namespace

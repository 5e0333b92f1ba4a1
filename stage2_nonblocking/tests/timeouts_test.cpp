// Promise 14: any std::chrono::duration is a timeout.
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <ratio>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/background.hpp"
#include "support/pool_helpers.hpp"

using namespace std::chrono_literals;
using workerpool::Status;

namespace {

// Both timed calls with one timeout, so that a list can hold timeouts of different types.
struct Timeout {
  template <class Duration>
  Timeout(const char* label, Duration timeout)
      : name(label),
        try_submit([=](Pool& pool) { return support::try_submit_for(pool, [] {}, timeout); }),
        close([=](Pool& pool) { return support::close_for(pool, timeout); }) {}

  std::string name;
  std::function<Status(Pool&)> try_submit;
  std::function<bool(Pool&)> close;
};

using Seconds = std::chrono::duration<double>;

std::vector<Timeout> timeouts_of_zero_or_less() {
  return {{"0s", 0s},
          {"-1ns", -1ns},
          {"hours::min()", std::chrono::hours::min()},
          {"minus infinity", Seconds(-std::numeric_limits<double>::infinity())}};
}

std::vector<Timeout> timeouts_of_10ms() {
  return {{"10ms", 10ms},
          {"0.01s", Seconds(0.01)},
          {"a hundredth", std::chrono::duration<int, std::centi>(1)}};
}

std::vector<Timeout> long_timeouts() {
  return {{"1h", 1h},
          {"300 years", std::chrono::hours(24 * 365 * 300)},
          {"hours::max()", std::chrono::hours::max()},
          {"seconds::max()", std::chrono::seconds::max()},
          {"nanoseconds::max()", std::chrono::nanoseconds::max()},
          {"an unsigned max()", std::chrono::duration<std::uint64_t>::max()},
          {"infinity", Seconds(std::numeric_limits<double>::infinity())}};
}

}  // namespace

TEST(Promise14_Timeouts, ZeroOrLessDoesNotWait) {
  for (const Timeout& timeout : timeouts_of_zero_or_less()) {
    SCOPED_TRACE(timeout.name);
    support::BusyPool busy(1, 1);
    EXPECT_EQ(timeout.try_submit(busy.pool), Status::ok);
    EXPECT_EQ(timeout.try_submit(busy.pool), Status::full);
    EXPECT_FALSE(timeout.close(busy.pool));
    busy.finish();
    EXPECT_TRUE(timeout.close(busy.pool));
  }
}

TEST(Promise14_Timeouts, TheTimeNeverRunsOutEarly) {
  using Clock = std::chrono::steady_clock;
  for (const Timeout& timeout : timeouts_of_10ms()) {
    SCOPED_TRACE(timeout.name);
    support::BusyPool busy(1, 1);
    busy.enqueue(1);
    const Clock::time_point start = Clock::now();
    EXPECT_EQ(timeout.try_submit(busy.pool), Status::full);
    const Clock::time_point refused = Clock::now();
    EXPECT_FALSE(timeout.close(busy.pool));
    EXPECT_TRUE(Clock::now() - refused >= 10ms) << "close_for gave up early";
    EXPECT_TRUE(refused - start >= 10ms) << "try_submit_for gave up early";
  }
}

TEST(Promise14_Timeouts, AFractionOfAUnitIsNotRoundedAway) {
  for (const std::chrono::nanoseconds timeout : {999ns, 999'999ns, 1'999'999'999ns}) {
    const workerpool::Deadline earliest = workerpool::Clock::now() + timeout;
    EXPECT_TRUE(workerpool::deadline_after(timeout) >= earliest) << timeout.count() << " ns";
  }
}

TEST(Promise14_Timeouts, TrySubmitForWaitsForRoomHoweverLongTheTimeout) {
  for (const Timeout& timeout : long_timeouts()) {
    support::BusyPool busy(1, 1);
    busy.enqueue(1);
    support::Background producer("try_submit_for with " + timeout.name, [&] {
      EXPECT_EQ(timeout.try_submit(busy.pool), Status::ok) << timeout.name;
    });
    EXPECT_TRUE(producer.blocks()) << timeout.name;
    busy.gate.open();
  }
}

TEST(Promise14_Timeouts, CloseForWaitsForTheDrainHoweverLongTheTimeout) {
  for (const Timeout& timeout : long_timeouts()) {
    support::BusyPool busy(1, 1);
    support::Background closer("close_for with " + timeout.name,
                               [&] { EXPECT_TRUE(timeout.close(busy.pool)) << timeout.name; });
    EXPECT_TRUE(closer.blocks()) << timeout.name;
    busy.gate.open();
  }
}

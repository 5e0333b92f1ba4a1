// The parts of pool_compare that can be checked exactly, without timing anything.
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

#include <gtest/gtest.h>

#include "histogram.hpp"
#include "options.hpp"
#include "sampler.hpp"
#include "timeline.hpp"
#include "verdict.hpp"

namespace {

using namespace comparison;
using namespace std::chrono_literals;

TEST(Options, ReadsTimesAndCountsAsPeopleTypeThem) {
  for (const std::string time : {"1ms", "1 ms", "1MS", "0.001s", "1000µs", "1,000us", "1e6ns"}) {
    EXPECT_EQ(parse_options({"--work", "sleep:" + time}).work.length(), 1ms) << time;
  }
  EXPECT_EQ(parse_options({"--work", "cpu:0.5", "ms"}).work.length(), 500us);
  for (const std::string count : {"1000000", "1,000,000", "1_000_000", "1e6", "1M", "1000k"}) {
    EXPECT_EQ(parse_options({"--tasks=" + count}).tasks, 1'000'000U) << count;
  }
}

TEST(Histogram, PercentilesAreWithinOnePercentAtEveryMagnitude) {
  for (std::uint64_t step = 1; step < UINT64_MAX / 1000; step *= 7) {
    Histogram histogram;
    for (std::uint64_t value = 1; value <= 100; ++value) histogram.add(value * step);
    const auto unit = static_cast<double>(step);
    EXPECT_NEAR(static_cast<double>(histogram.percentile(50)) / unit, 50, 0.5);
    EXPECT_NEAR(static_cast<double>(histogram.percentile(99)) / unit, 99, 0.99);
  }
}

TEST(Sampler, FavoursNoPlaceInTheQueue) {
  constexpr std::size_t tasks = 1 << 20;
  Sampler sampler(tasks, 0ns);
  std::array<int, 8> timed{};
  for (std::size_t index = 0; index < tasks; ++index) {
    if (sampler.is_timed(index)) ++timed[index % timed.size()];
  }
  for (const int count : timed) EXPECT_NEAR(count, 1024, 160);
}

TEST(Unlimited, StopsAtItsCapOfLiveThreads) {
  EXPECT_THROW(make_unlimited({.live_threads = 0})->submit({}), TooManyThreads);
}

Row row_taking(std::size_t strategy, std::int64_t wall, std::int64_t spread = 0) {
  return {.strategy = strategies[strategy],
          .figures = {.outcome = Outcome::ok, .threads_created = strategy, .wall = wall},
          .fastest_wall = wall - spread,
          .slowest_wall = wall + spread};
}

TEST(Verdict, NamesWhoeverWonAndNobodyWhenTheRunsOverlap) {
  EXPECT_EQ(verdict({}, {row_taking(1, 100), row_taking(2, 50), row_taking(5, 25)}),
            "Stage4 was 4.00 times as fast as the semaphore, with 5 threads against 1.");
  EXPECT_EQ(verdict({}, {row_taking(1, 100), row_taking(2, 200)}),
            "The semaphore was 2.00 times as fast as stage1, with 1 thread against 2.");
  EXPECT_NE(verdict({}, {row_taking(1, 100, 60), row_taking(2, 50)}).find("too close to call"),
            std::string::npos);
}

TEST(Timeline, DrawsTasksAndBlockingWhereTheyHappened) {
  const std::array tasks{
      TaskRecord{.started = 0, .ended = 10, .thread = 1},
      TaskRecord{
          .offered = 2, .answered = 10, .started = 12, .ended = 22, .thread = 1, .blocked = true}};
  Row row = row_taking(2, 84);  // A column a nanosecond.
  row.recording = {row.figures, tasks, nullptr};
  const std::string drawn = timelines({row}, {});
  for (const char* part : {"producer   |  ~~~~~~~~  ", "thread 1   |[== 1 ===]  [== 2 ===]  ",
                           "blocked for 8 ns, held up from task 2", "1 thread that ran no task"}) {
    EXPECT_NE(drawn.find(part), std::string::npos) << part << " is not in\n" << drawn;
  }
}

}  // namespace

// The parts of pool_compare that can be checked exactly, without timing anything.
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <comparison/service.hpp>

#include "histogram.hpp"
#include "options.hpp"
#include "sampler.hpp"
#include "timeline.hpp"
#include "verdict.hpp"

namespace {

using namespace comparison;
using namespace std::chrono_literals;

TEST(Options, ReadsTimesAndCountsAsPeopleTypeThem) {
  for (const std::string time :
       {"1ms", "1 ms", "1MS", "0.001s", "1000\xc2\xb5s", "1,000us", "1e6ns"}) {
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

TEST(Service, ThroughputPeaksAtTheCapacityAndFallsToAQuarter) {
  const auto throughput = [](std::size_t calls) {
    return static_cast<double>(calls) / Service::slowdown(calls);
  };
  for (std::size_t calls = 1; calls <= 8; ++calls) EXPECT_EQ(Service::slowdown(calls), 1);
  for (std::size_t calls = 9; calls <= 104; ++calls) {
    EXPECT_LT(throughput(calls), throughput(calls - 1)) << calls;
  }
  EXPECT_DOUBLE_EQ(throughput(40), throughput(8) / 2);
  EXPECT_DOUBLE_EQ(throughput(104), throughput(8) / 4);
  EXPECT_DOUBLE_EQ(throughput(10'000), throughput(8) / 4);
}

// Each call is made from inside the one before. Returns the time that the last was given.
std::chrono::nanoseconds last_of_overlapping_calls(Service& service, int calls) {
  std::chrono::nanoseconds last{};
  service.call(4ms, [&](std::chrono::nanoseconds time) {
    last = calls == 1 ? time : last_of_overlapping_calls(service, calls - 1);
  });
  return last;
}

TEST(Service, ACallIsSlowedByThoseInsideAndNotByThoseThatHaveLeft) {
  Service service;
  EXPECT_EQ(last_of_overlapping_calls(service, 40), 40ms);
  EXPECT_EQ(last_of_overlapping_calls(service, 16), 10ms);
  EXPECT_EQ(last_of_overlapping_calls(service, 8), 4ms);
}

TEST(Options, KnowsEachKindOfWork) {
  EXPECT_EQ(parse_options({"--work", "cpu:1ms"}).work.kind(), Work::Kind::cpu);
  EXPECT_EQ(parse_options({"--work", "sleep:1ms"}).work.kind(), Work::Kind::sleep);
  EXPECT_EQ(parse_options({"--work", "Service:1ms"}).work.kind(), Work::Kind::service);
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

TEST(Verdict, DoesNotPraiseACrowdForStartingItsCallsAtOnce) {
  std::vector rows{row_taking(0, 400), row_taking(1, 200), row_taking(2, 100)};
  rows[0].figures.peak_concurrency = 200;
  EXPECT_TRUE(verdict(parse_options({"--work", "service:1ms"}), rows)
                  .ends_with("with 200 calls at once, and took 4.00 times as long."));
  rows[0].figures.peak_concurrency = Service::capacity;
  EXPECT_EQ(verdict(parse_options({"--work", "service:1ms"}), rows).find("crowded"),
            std::string::npos);
  for (Row& row : rows) {
    row.figures.response_p99 = row.figures.wall;
    row.figures.wait_p99 = 400 - row.figures.wall;
  }
  EXPECT_EQ(verdict(parse_options({"--work", "service:1ms", "--rate", "9"}), rows),
            "The 99th-percentile response ran from 100 ns for stage1 to 400 ns for unlimited.");
}

TEST(Timeline, DrawsTasksAndBlockingWhereTheyHappened) {
  const std::vector tasks{
      TaskRecord{.started = 0, .ended = 10, .thread = 1},
      TaskRecord{
          .offered = 2, .answered = 10, .started = 12, .ended = 22, .thread = 1, .blocked = true}};
  Row row = row_taking(2, 84);  // A column a nanosecond.
  row.recording = {row.figures, tasks};
  const std::string drawn = timelines({row}, {});
  for (const char* part : {"producer   |  ~~~~~~~~  ", "thread 1   |[== 1 ===]  [== 2 ===]  ",
                           "blocked for 8 ns, held up from task 2", "1 thread that ran no task"}) {
    EXPECT_NE(drawn.find(part), std::string::npos) << part << " is not in\n" << drawn;
  }
}

}  // namespace

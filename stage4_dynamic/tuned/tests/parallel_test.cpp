// parallel_for and fork_join: which pieces run, on which threads, and what an exception does.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/parallel.hpp>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"
#include "support/thread_states.hpp"

namespace {

using support::Background;
using support::Gate;
using workerpool::fork_join;
using workerpool::parallel_for;

// How often each piece ran. The counts are not atomic, so ThreadSanitizer also checks that the
// caller sees what the pieces wrote.
struct Visits {
  explicit Visits(std::size_t pieces) : counts(pieces) {}
  void operator()(std::size_t piece) { ++counts.at(piece); }
  bool each_once() const {
    return std::all_of(counts.begin(), counts.end(), [](int count) { return count == 1; });
  }
  std::vector<int> counts;
};

// Calls leaf(first) to leaf(last - 1), with a fork at every level.
void fork_down_to(Pool& pool, std::size_t first, std::size_t last,
                  const std::function<void(std::size_t)>& leaf) {
  if (last - first == 1) return leaf(first);
  const std::size_t middle = first + (last - first) / 2;
  fork_join(
      pool, [&] { fork_down_to(pool, first, middle, leaf); },
      [&] { fork_down_to(pool, middle, last, leaf); });
}

// Runs `count` pieces through each of the two calls.
void run_both_ways(Pool& pool, std::size_t count, const std::function<void(std::size_t)>& piece) {
  parallel_for(pool, std::size_t{0}, count, piece);
  fork_down_to(pool, count, 2 * count, piece);
}

void expect_each_piece_once(Pool& pool) {
  Visits visits(2000);
  run_both_ways(pool, 1000, std::ref(visits));
  EXPECT_TRUE(visits.each_once());
}

void expect_caller_works_alone(Pool& pool) {
  std::vector<std::thread::id> threads(200);
  run_both_ways(pool, 100, [&](std::size_t i) { threads.at(i) = std::this_thread::get_id(); });
  EXPECT_EQ(threads, std::vector(200, std::this_thread::get_id()));
}

// A fork_join whose `b` is sure to run on another thread, since `a` waits for it to start.
void fork_apart(Pool& pool, const std::function<void()>& a, const std::function<void()>& b) {
  Gate taken("the gate that the second piece opens");
  fork_join(
      pool,
      [&] {
        taken.pass();
        a();
      },
      [&] {
        taken.open();
        b();
      });
}

void no_work() {}

std::function<void()> throwing(const char* message) {
  return [message] { throw std::runtime_error(message); };
}

std::string message_thrown_by(const std::function<void()>& call) {
  try {
    call();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

// `call` makes pieces that each pass the gate. Exactly `count` must get there while it is shut.
void expect_at_once(std::size_t count, const std::function<void(Gate&)>& call) {
  Gate gate;
  const Background caller("the parallel call", [&] { call(gate); });
  gate.wait_for_arrivals(count);
  EXPECT_TRUE(caller.blocks());
  EXPECT_EQ(gate.arrivals(), count);
  gate.open();
}

template <class I>
void expect_visits_range(Pool& pool, I first, I last) {
  std::vector<I> expected;
  for (I i = first; i < last; ++i) expected.push_back(i);
  std::mutex mutex;
  std::vector<I> seen;
  parallel_for(pool, first, last, [&](I i) {
    const std::lock_guard lock(mutex);
    seen.push_back(i);
  });
  std::sort(seen.begin(), seen.end());
  EXPECT_EQ(seen, expected);
}

template <class I>
void expect_visits_limits(Pool& pool) {
  constexpr I lowest = std::numeric_limits<I>::min();
  constexpr I highest = std::numeric_limits<I>::max();
  expect_visits_range<I>(pool, lowest, lowest + 100);
  expect_visits_range<I>(pool, highest - 100, highest);
  expect_visits_range<I>(pool, highest, highest);
  expect_visits_range<I>(pool, highest, lowest);
  if constexpr (sizeof(I) <= 2) expect_visits_range<I>(pool, lowest, highest);
}

TEST(Promise29_Pieces, EveryIndexRunsOnceWhateverTheSizesOfRangeAndPool) {
  for (const int workers : {1, 2, 3, 9}) {
    Pool pool(workers);
    for (int count = 1; count <= 40; ++count) expect_visits_range(pool, -7, count - 7);
  }
}

TEST(Promise29_Pieces, IndexTypesWorkAtTheirLimits) {
  Pool pool(3);
  expect_visits_limits<std::int8_t>(pool);
  expect_visits_limits<std::uint8_t>(pool);
  expect_visits_limits<std::int16_t>(pool);
  expect_visits_limits<int>(pool);
  expect_visits_limits<unsigned>(pool);
  expect_visits_limits<std::int64_t>(pool);
  expect_visits_limits<std::uint64_t>(pool);
}

TEST(Promise29_Pieces, AnEmptyOrReversedRangeDoesNothing) {
  Pool pool(2);
  parallel_for(pool, 5, 5, [](int i) { ADD_FAILURE() << i; });
  parallel_for(pool, 5, -5, [](int i) { ADD_FAILURE() << i; });
  EXPECT_EQ(pool.metrics().accepted, 0U);
}

TEST(Promise29_Pieces, TheCallWaitsForAPieceOnAnotherThread) {
  Gate gate;
  Pool pool(2);
  const Background caller("fork_join", [&] { fork_apart(pool, no_work, [&] { gate.pass(); }); });
  gate.wait_for_arrivals(1);
  EXPECT_TRUE(caller.blocks());
  gate.open();
}

TEST(Promise29_Pieces, ACallNeedsNoWorkerAndItsLateHelpersRunNothing) {
  Visits visits(200);
  support::BusyPool busy(4, 100);
  run_both_ways(busy.pool, 100, std::ref(visits));
  EXPECT_TRUE(visits.each_once());
  EXPECT_GT(busy.pool.metrics().queued, 0U);
  busy.finish();
  EXPECT_TRUE(visits.each_once());
}

TEST(Promise29_Pieces, ManyCallsOnABusyPoolDoNotFillItsQueue) {
  support::BusyPool busy(3, 8);
  for (int call = 0; call < 100; ++call) run_both_ways(busy.pool, 4, [](std::size_t) {});
  EXPECT_EQ(busy.pool.metrics().queued, 2U);
  EXPECT_EQ(busy.pool.try_submit(busy.counted_task()), workerpool::Status::ok);
}

TEST(Promise29_Pieces, OnAFullPoolTheCallerWorksAlone) {
  support::BusyPool busy(2, 1);
  busy.enqueue(1);
  expect_caller_works_alone(busy.pool);
  EXPECT_EQ(busy.ran, 0U);
}

TEST(Promise29_Pieces, OnAClosedPoolTheCallerWorksAlone) {
  Pool pool(2);
  support::close(pool);
  expect_caller_works_alone(pool);
}

TEST(Promise29_Pieces, AHelperTakesNoMoreOnceThePoolIsClosed) {
  Gate before_close;
  Gate after_close;
  Pool pool(2);
  const Background early("the early call",
                         [&] { fork_apart(pool, no_work, [&] { before_close.pass(); }); });
  before_close.wait_for_arrivals(1);
  const Background closer("close", [&] { pool.close(); });
  EXPECT_TRUE(closer.blocks());
  const auto piece = [&] { after_close.pass(); };
  const Background late("the late call", [&] { fork_join(pool, piece, piece); });
  after_close.wait_for_arrivals(1);

  before_close.open();
  EXPECT_FALSE(closer.blocks());
  EXPECT_EQ(after_close.arrivals(), 1U);
  after_close.open();
}

TEST(Promise29_Pieces, WithAMaximumOfOneTheCallerWorksAlone) {
  Pool pool(1);
  expect_caller_works_alone(pool);
}

TEST(Promise29_Pieces, CloseNowThatDropsTheHelpersLosesNoPiece) {
  Gate gate;
  Visits visits(100);
  support::BusyPool busy(2, 8);
  Background caller("parallel_for", [&] {
    parallel_for(busy.pool, std::size_t{0}, std::size_t{100}, [&](std::size_t i) {
      gate.pass();
      visits(i);
    });
  });
  gate.wait_for_arrivals(1);
  const Background closer("close_now", [&] { EXPECT_EQ(busy.pool.close_now(), 1U); });
  EXPECT_TRUE(closer.blocks());
  gate.open();
  caller.join();
  EXPECT_TRUE(visits.each_once());
  busy.gate.open();
}

TEST(Promise29_Pieces, CloseNowWaitsForAHelperThatHasStarted) {
  Gate gate;
  Pool pool(2);
  const Background caller("fork_join", [&] {
    fork_apart(pool, no_work, [&] {
      gate.pass();
      expect_each_piece_once(pool);
    });
  });
  gate.wait_for_arrivals(1);
  const Background closer("close_now", [&] { EXPECT_EQ(pool.close_now(), 0U); });
  EXPECT_TRUE(closer.blocks());
  gate.open();
}

TEST(Promise29_Pieces, MoreWorkersThanCores) {
  Pool pool(2 * std::thread::hardware_concurrency() + 12);
  for (int round = 0; round < 10; ++round) expect_each_piece_once(pool);
}

TEST(Promise29_Pieces, SeveralCallersShareAPool) {
  Pool pool(3, 2);
  support::race("the callers", 4, [&](std::size_t /*caller*/) { expect_each_piece_once(pool); });
}

TEST(Promise29_Threads, NoMoreRunAtOnceThanTheMaximum) {
  Pool pool(3);
  expect_at_once(3, [&](Gate& gate) { parallel_for(pool, 0, 50, [&](int) { gate.pass(); }); });
  expect_at_once(3,
                 [&](Gate& gate) { fork_down_to(pool, 0, 50, [&](std::size_t) { gate.pass(); }); });
}

TEST(Promise29_Threads, NestedCallsShareTheMaximum) {
  Pool pool(3);
  expect_at_once(3, [&](Gate& gate) {
    parallel_for(pool, 0, 5, [&](int) { parallel_for(pool, 0, 5, [&](int) { gate.pass(); }); });
  });
}

TEST(Promise29_Threads, HelpersFromBeforeAResizeKeepToTheNewMaximum) {
  support::BusyPool busy(4, 8);
  run_both_ways(busy.pool, 4, [](std::size_t) {});
  ASSERT_EQ(busy.pool.metrics().queued, 3U);
  busy.pool.resize(2, 2);
  expect_at_once(2, [&](Gate& gate) {
    fork_down_to(busy.pool, 0, 8, [&](std::size_t) {
      busy.gate.open();
      gate.pass();
    });
  });
}

// Each caller takes a piece from a helper, which then waits for it. Were both workers to be such
// helpers, nobody would run the tasks.
TEST(Promise29_Threads, TwoOutsideCallersLeaveAWorkerForTheTasksOfTheirPieces) {
  Gate gate;
  std::atomic<int> sum = 0;
  Pool pool(2);
  const auto wait_for_a_task = [&] {
    gate.pass();
    sum += pool.async([] { return 21; }).get();
  };
  const auto call = [&] {
    fork_apart(pool, no_work, [&] { fork_apart(pool, no_work, wait_for_a_task); });
  };
  Background first("the first call", call);
  gate.wait_for_arrivals(1);
  Background second("the second call", call);
  EXPECT_TRUE(second.blocks());
  gate.open();
  first.join();
  second.join();
  EXPECT_EQ(sum, 42);
}

TEST(Promise29_Nesting, CallsNestOnOnePoolAndAcrossPools) {
  Pool first(3);
  Pool second(2, 1);
  for (Pool* middle : {&first, &second}) {
    Visits visits(1000);
    run_both_ways(first, 5, [&](std::size_t i) {
      run_both_ways(*middle, 5, [&](std::size_t j) {
        run_both_ways(first, 5, [&](std::size_t k) { visits(100 * i + 10 * j + k); });
      });
    });
    EXPECT_TRUE(visits.each_once());
  }
}

TEST(Promise29_Nesting, AnInnerCallGetsItsHelpersFromItsOwnPool) {
  Pool outer(1);
  Pool inner(3);
  expect_at_once(3, [&](Gate& gate) {
    fork_join(outer, [&] { parallel_for(inner, 0, 3, [&](int) { gate.pass(); }); }, no_work);
  });
}

TEST(Promise29_Nesting, EveryWorkerMayMakeACallAtOnce) {
  for (const std::size_t workers : {1U, 3U}) {
    Gate gate;
    Pool pool(workers, 1);
    for (std::size_t i = 0; i < workers; ++i) {
      support::submit(pool, [&] {
        gate.pass();
        expect_each_piece_once(pool);
      });
    }
    gate.wait_for_arrivals(workers);
    gate.open();
    pool.wait_idle();
    EXPECT_EQ(pool.metrics().failed, 0U);
  }
}

// The seed decides the shape, so the tree is the same whichever threads walk it.
void walk_random_tree(Pool& pool, std::size_t first, std::size_t last, unsigned seed,
                      Visits& visits) {
  if (last - first == 1) return visits(first);
  std::minstd_rand random(seed);
  const std::size_t cut = first + 1 + random() % (last - first - 1);
  const auto left_seed = static_cast<unsigned>(random());
  const auto side = [&](bool left) {
    walk_random_tree(pool, left ? first : cut, left ? cut : last, left_seed + (left ? 0 : 1),
                     visits);
  };
  if (random() % 8 == 0) std::this_thread::yield();
  if (random() % 3 == 0) return parallel_for(pool, 0, 2, [&](int i) { side(i == 0); });
  fork_join(pool, [&] { side(true); }, [&] { side(false); });
}

TEST(Promise29_Nesting, RandomTreesOfBothCallsVisitEveryLeafOnce) {
  Pool pool({.min_workers = 0, .max_workers = 4, .queue_capacity = 2});
  for (unsigned seed = 1; seed <= 20; ++seed) {
    Visits visits(300);
    walk_random_tree(pool, 0, visits.counts.size(), seed, visits);
    ASSERT_TRUE(visits.each_once()) << "seed " << seed;
  }
}

TEST(Promise29_Callables, MoveOnlyAndConstOnesWorkAndResultsAreIgnored) {
  Pool pool(2);
  std::atomic<int> sum = 0;
  const auto constant = [&sum] { return sum += 1; };
  fork_join(pool, constant, [&sum, owned = std::make_unique<int>(10)] { sum += *owned; });
  fork_join(pool, [&sum, owned = std::make_unique<int>(100)] { sum += *owned; }, constant);
  parallel_for(pool, 0, 3, [&sum, owned = std::make_unique<int>(1000)](int) { sum += *owned; });
  EXPECT_EQ(sum, 3112);
}

TEST(Promise29_Callables, AreCalledInPlaceAndNotCopied) {
  Pool pool(2);
  auto first = [calls = 0]() mutable { return ++calls; };
  auto second = first;
  fork_join(pool, first, second);
  EXPECT_EQ(first(), 2);
  EXPECT_EQ(second(), 2);
  Visits visits(10);
  parallel_for(pool, std::size_t{0}, std::size_t{10}, visits);
  EXPECT_TRUE(visits.each_once());
}

std::atomic<int> plain_total;
void add_to_plain_total(int amount) {
  plain_total += amount;
}
void add_100_to_plain_total() {
  plain_total += 100;
}

TEST(Promise29_Callables, PlainFunctionsAndPointersToThemWork) {
  Pool pool(2);
  plain_total = 0;
  fork_join(pool, add_100_to_plain_total, &add_100_to_plain_total);
  fork_join(pool, &add_100_to_plain_total, add_100_to_plain_total);
  parallel_for(pool, 0, 5, add_to_plain_total);
  parallel_for(pool, 0, 5, &add_to_plain_total);
  EXPECT_EQ(plain_total, 420);
}

TEST(Promise30_Exceptions, EitherSideThrowsToACallerThatWorksAlone) {
  Pool pool(1);
  EXPECT_EQ(message_thrown_by([&] { fork_join(pool, throwing("a"), no_work); }), "a");
  EXPECT_EQ(message_thrown_by([&] { fork_join(pool, no_work, throwing("b")); }), "b");
}

// `call` has one piece that throws "thrown", and another that passes the gate.
void expect_exception_waits(const std::function<void(Pool&, const std::function<void()>&)>& call) {
  Gate gate;
  Pool pool(2);
  Background caller("the call that throws", [&] {
    EXPECT_EQ(message_thrown_by([&] { call(pool, [&] { gate.pass(); }); }), "thrown");
  });
  gate.wait_for_arrivals(1);
  EXPECT_TRUE(caller.blocks());
  gate.open();
  caller.join();
  pool.wait_idle();
  EXPECT_EQ(pool.metrics().failed, 0U);
}

TEST(Promise30_Exceptions, OneFromTheFirstSideWaitsForTheSecond) {
  expect_exception_waits(
      [](Pool& pool, const auto& slow) { fork_apart(pool, throwing("thrown"), slow); });
}

TEST(Promise30_Exceptions, OneFromTheSecondSideWaitsForTheFirst) {
  expect_exception_waits(
      [](Pool& pool, const auto& slow) { fork_apart(pool, slow, throwing("thrown")); });
}

TEST(Promise30_Exceptions, OneFromALoopWaitsForTheIndicesThatBegan) {
  for (const int thrower : {0, 1}) {
    expect_exception_waits([thrower](Pool& pool, const auto& slow) {
      Gate began("the gate that the slow index opens");
      parallel_for(pool, 0, 2, [&](int i) {
        if (i == thrower) {
          began.pass();
          throw std::runtime_error("thrown");
        }
        began.open();
        slow();
      });
    });
  }
}

TEST(Promise30_Exceptions, WhenBothThrowTheFirstIsRethrownAndTheSecondIsOneLine) {
  Pool pool(2);
  testing::internal::CaptureStderr();
  EXPECT_EQ(message_thrown_by([&] { fork_apart(pool, throwing("a"), throwing("b")); }), "a");
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "workerpool: a piece of a parallel call threw: b\n");
}

TEST(Promise30_Exceptions, ASkippedPieceDoesNotRunLater) {
  std::atomic<bool> ran = false;
  support::BusyPool busy(2, 8);
  const auto call = [&] { fork_join(busy.pool, throwing("a"), [&] { ran = true; }); };
  EXPECT_EQ(message_thrown_by(call), "a");
  EXPECT_FALSE(ran.exchange(false));
  busy.finish();
  EXPECT_FALSE(ran);
}

TEST(Promise30_Exceptions, OneStopsALoopOverTheWidestRange) {
  using Limits = std::numeric_limits<std::int64_t>;
  Pool pool(3);
  const auto body = [](std::int64_t i) {
    if (i == Limits::min() + 1000) throw std::runtime_error("stop");
  };
  EXPECT_EQ(message_thrown_by([&] { parallel_for(pool, Limits::min(), Limits::max(), body); }),
            "stop");
}

TEST(Promise30_Exceptions, OneFromAnyLeafArrivesWithItsTypeAndThePoolGoesOn) {
  Pool pool(3);
  for (std::size_t thrower = 0; thrower < 64; ++thrower) {
    const auto leaf = [thrower](std::size_t i) {
      if (i == thrower) throw std::out_of_range("a leaf");
    };
    EXPECT_THROW(run_both_ways(pool, 32, leaf), std::out_of_range);
  }
  expect_each_piece_once(pool);
}

TEST(Promise30_Exceptions, APieceMayCatchOneFromAnInnerCallAndGoOnForking) {
  Pool pool(3);
  Visits visits(64);
  run_both_ways(pool, 32, [&](std::size_t i) {
    EXPECT_EQ(message_thrown_by([&] { fork_join(pool, throwing("inner"), no_work); }), "inner");
    fork_join(pool, no_work, [&] { visits(i); });
  });
  EXPECT_TRUE(visits.each_once());
}

void expect_long_pieces_overlap(Pool& pool, std::size_t count) {
  expect_at_once(count, [&](Gate& gate) {
    parallel_for(pool, std::size_t{0}, count, [&](std::size_t) { gate.pass(); });
  });
  expect_at_once(
      count, [&](Gate& gate) { fork_down_to(pool, 0, count, [&](std::size_t) { gate.pass(); }); });
}

TEST(Promise31_Overlap, FourLongPiecesByALoopAndByTwoLevels) {
  Pool pool(4);
  expect_long_pieces_overlap(pool, 4);
}

TEST(Promise31_Overlap, APoolWithNoWorkersGrowsForThem) {
  Pool pool({.min_workers = 0, .max_workers = 4});
  expect_long_pieces_overlap(pool, 4);
}

TEST(Promise31_Overlap, TwentyOnTwentyWorkers) {
  Pool pool(20);
  expect_long_pieces_overlap(pool, 20);
}

TEST(Promise31_Overlap, AlsoInACallFromThePoolsOwnTask) {
  Pool pool(4);
  expect_at_once(4, [&](Gate& gate) {
    pool.async([&] { parallel_for(pool, 0, 4, [&](int) { gate.pass(); }); }).get();
  });
}

TEST(Promise31_Overlap, ALongFirstIndexHoldsNoOtherBack) {
  Pool pool(2);
  Gate gate("the gate that opens once all other indices have run");
  std::atomic<int> others = 0;
  parallel_for(pool, 0, 1000, [&](int i) {
    if (i == 0) {
      gate.pass();
    } else if (++others == 999) {
      gate.open();
    }
  });
  EXPECT_EQ(others, 999);
}

TEST(Promise31_Helping, ASleepingWaiterWakesToRunAPieceOfItsCall) {
  Gate gate;
  Pool pool(2);
  const Background caller("fork_join", [&] {
    std::thread::id ran_on;
    fork_apart(pool, no_work, [&] {
      gate.pass();
      fork_apart(pool, no_work, [&] { ran_on = std::this_thread::get_id(); });
    });
    EXPECT_EQ(ran_on, std::this_thread::get_id());
  });
  gate.wait_for_arrivals(1);
  EXPECT_TRUE(caller.blocks());
  gate.open();
}

TEST(Promise31_Helping, AWaiterRunsNeitherAQueuedTaskNorAnotherCallsPiece) {
  Gate first_side;
  Gate gate;
  std::atomic<int> strangers_run = 0;
  Pool pool(2);
  pool.submit([&] { fork_apart(pool, [&] { first_side.pass(); }, [&] { gate.pass(); }); });
  gate.wait_for_arrivals(1);
  pool.submit([&] { ++strangers_run; });
  Background other("the other call",
                   [&] { fork_join(pool, [&] { gate.pass(); }, [&] { ++strangers_run; }); });
  gate.wait_for_arrivals(2);

  first_side.open();  // That worker has nothing left to do but wait.
  support::settle();
  EXPECT_EQ(strangers_run, 0);
  gate.open();
  other.join();
  pool.wait_idle();
  EXPECT_EQ(strangers_run, 2);
}

}  // namespace

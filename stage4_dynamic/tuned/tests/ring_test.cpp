// The ring alone: first on one thread, and then with several at each end.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <numeric>
#include <optional>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/detail/queue/ring.hpp>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/racers.hpp"

namespace {

using workerpool::Status;
using workerpool::detail::Ring;
using Numbers = Ring<std::size_t>;

template <class T>
Status push(Ring<T>& ring, T value) {
  return ring.try_push(value);
}

template <class T>
std::optional<T> pop(Ring<T>& ring) {
  return ring.try_pop([] { return false; });
}

TEST(Ring, HoldsExactlyItsCapacityAndKeepsTheOrderLapAfterLap) {
  for (const std::size_t capacity : {1U, 2U, 3U, 8U}) {
    Numbers ring(capacity);
    EXPECT_FALSE(pop(ring));
    for (std::size_t n = 0; n < capacity; ++n) ASSERT_EQ(push(ring, n), Status::ok);
    for (std::size_t n = 0; n < 3 * capacity; ++n) {
      ASSERT_EQ(push(ring, n), Status::full);
      ASSERT_EQ(ring.size(), capacity);
      ASSERT_EQ(pop(ring), n);
      ASSERT_EQ(push(ring, n + capacity), Status::ok);
    }
    for (std::size_t n = 3 * capacity; n < 4 * capacity; ++n) ASSERT_EQ(pop(ring), n);
    EXPECT_FALSE(pop(ring));
    EXPECT_EQ(ring.pushed(), 4 * capacity);
    EXPECT_EQ(ring.popped(), 4 * capacity);
  }
}

TEST(Ring, MovesFromAValueOnlyIfItAcceptsIt) {
  Ring<std::unique_ptr<int>> ring(1);
  auto accepted = std::make_unique<int>(1);
  auto refused = std::make_unique<int>(2);
  EXPECT_EQ(ring.try_push(accepted), Status::ok);
  EXPECT_EQ(ring.try_push(refused), Status::full);
  EXPECT_FALSE(accepted);
  EXPECT_TRUE(refused);
}

TEST(Ring, APopThatGivesUpTakesNothing) {
  Numbers ring(2);
  push<std::size_t>(ring, 7);
  EXPECT_FALSE(ring.try_pop([] { return true; }));
  EXPECT_EQ(pop(ring), 7U);
}

TEST(Ring, AClosedRingRefusesPushesButCanBeEmptied) {
  Numbers ring(2);
  push<std::size_t>(ring, 7);
  EXPECT_EQ(ring.raise(Numbers::closed), 0U);
  EXPECT_EQ(ring.raise(Numbers::reserved), Numbers::closed);
  EXPECT_EQ(push<std::size_t>(ring, 8), Status::closed);
  EXPECT_EQ(ring.size(), 1U);
  EXPECT_EQ(pop(ring), 7U);
}

TEST(Ring, AReservedRingIsFullExceptToAPushThatIgnoresTheFlag) {
  Numbers ring(2);
  std::size_t value = 7;
  ring.raise(Numbers::reserved);
  EXPECT_EQ(ring.try_push(value), Status::full);
  EXPECT_EQ(ring.try_push(value, 0), Status::ok);
  EXPECT_TRUE(ring.is(Numbers::reserved));
  ring.lower(Numbers::reserved);
  EXPECT_EQ(ring.try_push(value), Status::ok);
}

TEST(Ring, TakeAllTakesWhatIsLeftInOrder) {
  Numbers ring(3);
  for (std::size_t n = 0; n < 5; ++n) {
    if (n >= 3) pop(ring);
    push(ring, n);
  }
  std::vector<std::size_t> values;
  values.reserve(3);
  ring.take_all(values);
  EXPECT_EQ(values, (std::vector<std::size_t>{2, 3, 4}));
  EXPECT_FALSE(pop(ring));
}

// `give_up` is called between a pop's look at a cell and its claim, so another pop can cut in.
TEST(Ring, APopThatIsOvertakenTakesTheNextValue) {
  Numbers ring(2);
  push<std::size_t>(ring, 1);
  push<std::size_t>(ring, 2);
  std::optional<std::size_t> overtaker;
  const auto overtake = [&] {
    if (!overtaker) overtaker = pop(ring);
    return false;
  };
  EXPECT_EQ(ring.try_pop(overtake), 2U);
  EXPECT_EQ(overtaker, 1U);
}

// A value that can hold a push half-way into its cell, or a pop half-way out.
struct SlowValue {
  SlowValue() = default;
  SlowValue(int value, support::Gate* in, support::Gate* out)
      : number(value), going_in(in), going_out(out) {}

  SlowValue(SlowValue&& other) noexcept {
    if (other.going_out) other.going_out->pass();
    number = other.number;
  }

  SlowValue& operator=(SlowValue&& other) noexcept {
    if (other.going_in) other.going_in->pass();
    number = other.number;
    going_out = other.going_out;
    return *this;
  }

  int number = 0;
  support::Gate* going_in = nullptr;
  support::Gate* going_out = nullptr;
};

TEST(Ring, AValueThatIsHalfWayInCountsButCannotBePoppedOrPassed) {
  support::Gate half_way("the gate in a push");
  Ring<SlowValue> ring(2);
  support::Background pusher("the slow push", [&] { push(ring, SlowValue(1, &half_way, {})); });
  half_way.wait_for_arrivals(1);
  EXPECT_EQ(ring.size(), 1U);
  EXPECT_EQ(push(ring, SlowValue(2, {}, {})), Status::ok);
  EXPECT_FALSE(pop(ring));
  half_way.open();
  pusher.join();
  EXPECT_EQ(pop(ring).value().number, 1);
  EXPECT_EQ(pop(ring).value().number, 2);
}

TEST(Ring, APushWaitsForAValueThatIsHalfWayOut) {
  support::Gate half_way("the gate in a pop");
  Ring<SlowValue> ring(1);
  push(ring, SlowValue(1, {}, &half_way));
  const support::Background popper("the slow pop", [&] { EXPECT_EQ(pop(ring).value().number, 1); });
  half_way.wait_for_arrivals(1);

  support::settle();
  const auto slept_before = support::times_slept();
  std::atomic<bool> returned = false;
  const support::Background pusher("the push", [&] {
    EXPECT_EQ(push(ring, SlowValue(2, {}, {})), Status::ok);
    returned = true;
  });
  support::eventually("the push to back off or return",
                      [&] { return returned || support::times_slept() > slept_before + 10; });
  EXPECT_FALSE(returned);
  half_way.open();
}

TEST(Ring, TwoPushersAndTwoPoppersPassEveryValueOnceAndInOrder) {
  constexpr std::size_t total = 2000;
  for (const std::size_t capacity : {1U, 3U, 64U}) {
    Numbers ring(capacity);
    std::vector<std::vector<std::size_t>> popped(2);
    const auto push_every_second = [&](std::size_t first) {
      for (std::size_t n = first; n < total; n += 2) {
        support::eventually("room in the ring", [&] { return push(ring, n) == Status::ok; });
      }
    };
    const auto pop_half = [&](std::vector<std::size_t>& values) {
      while (values.size() < total / 2) {
        std::optional<std::size_t> value;
        support::eventually("a value in the ring", [&] { return (value = pop(ring)).has_value(); });
        values.push_back(*value);
      }
    };
    support::race("a pusher or a popper", 4, [&](std::size_t racer) {
      racer < 2 ? push_every_second(racer) : pop_half(popped[racer - 2]);
    });

    std::vector<std::size_t> all;
    for (std::vector<std::size_t>& values : popped) {
      const auto odd = std::stable_partition(values.begin(), values.end(),
                                             [](std::size_t n) { return n % 2 == 0; });
      EXPECT_TRUE(std::is_sorted(values.begin(), odd) && std::is_sorted(odd, values.end()));
      all.insert(all.end(), values.begin(), values.end());
    }
    std::sort(all.begin(), all.end());
    std::vector<std::size_t> expected(total);
    std::iota(expected.begin(), expected.end(), 0U);
    EXPECT_EQ(all, expected) << "capacity " << capacity;
  }
}

}  // namespace

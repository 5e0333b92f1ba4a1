// The flag that a future waits on, and the shared spots where its waiters sleep.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <set>

#include <gtest/gtest.h>
#include <workerpool/detail/event.hpp>
#include <workerpool/detail/sleep/parking_lot.hpp>

#include "support/background.hpp"
#include "support/gate.hpp"
#include "support/racers.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Clock;
using workerpool::no_deadline;
using workerpool::no_wait;
using workerpool::detail::Event;
using workerpool::detail::next_parking_spot;
using workerpool::detail::ParkingSpot;
using workerpool::detail::tuning::parking_spots;

TEST(ParkingSpot, NobodySleepsWhoIsReady) {
  ParkingSpot spot;
  EXPECT_TRUE(spot.sleep_until(no_deadline, [] { return true; }));
  EXPECT_TRUE(spot.sleep_until(no_wait, [] { return true; }));
}

TEST(ParkingSpot, ASleepEndsAtItsDeadline) {
  ParkingSpot spot;
  const auto deadline = Clock::now() + 2ms;
  EXPECT_FALSE(spot.sleep_until(deadline, [] { return false; }));
  EXPECT_TRUE(Clock::now() >= deadline);
}

TEST(ParkingSpot, WakeAllLetsOutEverySleeperWhoIsReadyAndNoOther) {
  ParkingSpot spot;
  std::atomic<int> level = 0;
  const auto sleep_until_level = [&](int wanted) {
    EXPECT_TRUE(spot.sleep_until(no_deadline, [&] { return level >= wanted; }));
  };
  const support::Background patient("the sleep until level 2", [&] { sleep_until_level(2); });
  EXPECT_TRUE(patient.blocks());
  support::Background first("a sleep until level 1", [&] { sleep_until_level(1); });
  support::Background second("a sleep until level 1", [&] { sleep_until_level(1); });
  EXPECT_TRUE(first.blocks() && second.blocks());

  level = 1;
  spot.wake_all();
  first.join();
  second.join();
  EXPECT_TRUE(patient.blocks());
  level = 2;
  spot.wake_all();
}

TEST(ParkingSpot, AWakeReachesASleeperWhoHasLookedButIsStillAwake) {
  support::Gate looked("the gate between looking and sleeping");
  ParkingSpot spot;
  std::atomic<bool> changed = false;
  const support::Background sleeper("the sleep", [&] {
    spot.sleep_until(no_deadline, [&] {
      const bool seen = changed;
      looked.pass();
      return seen;
    });
  });
  looked.wait_for_arrivals(1);
  changed = true;
  const support::Background waker("wake_all", [&] { spot.wake_all(); });
  support::settle();
  looked.open();
}

TEST(ParkingSpot, TheLotHandsOutEverySpotInTurn) {
  std::set<ParkingSpot*> spots;
  for (std::size_t i = 0; i < parking_spots; ++i) spots.insert(&next_parking_spot());
  EXPECT_EQ(spots.size(), parking_spots);
  EXPECT_TRUE(spots.contains(&next_parking_spot()));
}

TEST(Event, IsUnsetUntilItIsSetAndThenStaysSet) {
  Event event;
  EXPECT_FALSE(event.wait_until(no_wait));
  const auto deadline = Clock::now() + 2ms;
  EXPECT_FALSE(event.wait_until(deadline));
  EXPECT_TRUE(Clock::now() >= deadline);
  event.set();
  EXPECT_TRUE(event.wait_until(no_wait));
  EXPECT_TRUE(event.wait_until(no_deadline));
}

TEST(Event, WakesEveryWaiterWithWhatTheSetterWrote) {
  Event event;
  int answer = 0;
  const auto wait = [&] {
    EXPECT_TRUE(event.wait_until(no_deadline));
    EXPECT_EQ(answer, 7);
  };
  const support::Background first("the first wait", wait);
  const support::Background second("the second wait", wait);
  EXPECT_TRUE(first.blocks() && second.blocks());
  answer = 7;
  event.set();
}

TEST(Event, SetTakesNoSpotIfNobodyWaits) {
  const ParkingSpot* before = &next_parking_spot();
  Event().set();
  for (std::size_t i = 1; i < parking_spots; ++i) next_parking_spot();
  EXPECT_EQ(&next_parking_spot(), before) << "set took a spot from the lot";
}

TEST(Event, TwoThatShareASpotStaySeparate) {
  Event early;
  Event late;
  const support::Background patient("the wait for the late event",
                                    [&] { EXPECT_TRUE(late.wait_until(no_deadline)); });
  EXPECT_TRUE(patient.blocks());
  for (std::size_t i = 1; i < parking_spots; ++i) next_parking_spot();
  support::Background other("the wait for the early event",
                            [&] { EXPECT_TRUE(early.wait_until(no_deadline)); });
  EXPECT_TRUE(other.blocks());
  early.set();
  other.join();
  EXPECT_TRUE(patient.blocks());
  late.set();
}

TEST(Event, ASetThatRacesAWaitIsNeverMissed) {
  support::Racers racers("set and wait_until", 3);
  for (std::size_t round = 0; round < 500; ++round) {
    Event event;
    racers.race([&](std::size_t racer) {
      if (racer == round % 3) event.set();
      EXPECT_TRUE(event.wait_until(no_deadline));
    });
  }
}

}  // namespace

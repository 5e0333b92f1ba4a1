// What every other test relies on: the stand-ins know when a thread has blocked, and hide no fault.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <mutex>

#include <gtest/gtest.h>

#include "support/background.hpp"
#include "support/sanitizers.hpp"
#include "support/thread_states.hpp"

TEST(StandIns, AThreadIsAwakeFromTheMomentThatItsMutexIsFree) {
  counted::mutex mutex;
  for (int round = 0; round < 50; ++round) {
    std::unique_lock lock(mutex);
    const auto take_a_turn = [&] { const std::lock_guard turn(mutex); };
    const support::Background first("the first lock", take_a_turn);
    const support::Background second("the second lock", take_a_turn);
    EXPECT_TRUE(first.blocks() && second.blocks());
    lock.unlock();
    EXPECT_FALSE(first.blocks() || second.blocks());
  }
}

TEST(StandIns, NotifyOneWakesOneThreadWhichIsAwakeFromThenOn) {
  counted::mutex mutex;
  counted::condition_variable changed;
  std::atomic<int> woken = 0;
  const auto wait = [&] {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, std::chrono::hours(1));
    ++woken;
  };
  changed.notify_all();  // Lost, since nobody is waiting yet.
  const support::Background first("the first wait", wait);
  const support::Background second("the second wait", wait);
  for (int notified = 0; notified <= 2; ++notified) {
    support::settle();
    EXPECT_EQ(woken, notified);
    changed.notify_one();
  }
}

TEST(StandIns, AThreadThatOnlySleepsHasNotBlocked) {
  const support::Background sleeper(
      "the sleep", [] { counted::this_thread::sleep_for(std::chrono::milliseconds(5)); });
  EXPECT_FALSE(sleeper.blocks());
}

TEST(StandIns, AThreadThatSpinsOnADeadlineInThePastHasNotBlocked) {
  const support::Background spinner("the spin", [] {
    counted::mutex mutex;
    counted::condition_variable changed;
    std::unique_lock lock(mutex);
    for (int round = 0; round < 10'000; ++round) changed.wait_for(lock, std::chrono::seconds(0));
  });
  EXPECT_FALSE(spinner.blocks());
}

#ifdef UNDER_THREAD_SANITIZER
// Nothing but the tally's lock comes between the two writes.
TEST(StandIns, TheTallyHidesNoRaceFromThreadSanitizer) {
  const auto program = [] {
    static volatile int unguarded = 0;
    counted::mutex mutex;
    counted::condition_variable changed;
    counted::thread waiter([&] {
      std::unique_lock lock(mutex);
      changed.wait(lock);
      unguarded = unguarded + 1;
    });
    support::settle();
    unguarded = 2;
    changed.notify_one();
    waiter.join();
    std::abort();
  };
  EXPECT_DEATH(program(), "ThreadSanitizer: data race");
}
#endif

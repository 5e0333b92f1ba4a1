#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

#include "tally.hpp"

// The standard library's ways to wait, made to keep the tally. See stand_ins.hpp.
namespace counted {

// A real mutex, whose waiters count as asleep. While it is free and has waiters it counts as one
// awake thread itself, since one of them is about to be.
class mutex {
 public:
  void lock() {
    if (try_lock()) return;
    if (add(one_waiter) != 0) --support::LockedTally()->awake;
    real_.lock();
    add(held - one_waiter);
  }

  bool try_lock() {
    if (!real_.try_lock()) return false;
    if (add(held) >= one_waiter) --support::LockedTally()->awake;
    return true;
  }

  void unlock() {
    if (add(-held) >= one_waiter) ++support::LockedTally()->awake;
    real_.unlock();
  }

 private:
  static constexpr int held = 1;
  static constexpr int one_waiter = 2;

  // Returns the state before. Relaxed, so that it cannot hide a race from ThreadSanitizer.
  int add(int change) { return state_.fetch_add(change, std::memory_order_relaxed); }

  std::mutex real_;
  std::atomic<int> state_ = 0;
};

// notify_one wakes exactly one thread, and nothing wakes spuriously, so a lost wake-up stays lost.
class condition_variable {
 public:
  condition_variable() = default;
  condition_variable(const condition_variable&) = delete;
  condition_variable& operator=(const condition_variable&) = delete;

  void notify_one() noexcept { support::Sleeper::wake(this, 1); }
  void notify_all() noexcept { support::Sleeper::wake(this, SIZE_MAX); }

  template <class Lock>
  void wait(Lock& lock) {
    Wait<Lock>(this, lock).sleeper.sleep();
  }

  template <class Lock, class Predicate>
  void wait(Lock& lock, Predicate ready) {
    while (!ready()) wait(lock);
  }

  template <class Lock, class TimePoint>
  std::cv_status wait_until(Lock& lock, TimePoint deadline) {
    if (deadline <= TimePoint::clock::now()) {  // Not a sleep: a loop around this is a spin.
      lock.unlock();
      lock.lock();
      return std::cv_status::timeout;
    }
    const auto timed = [&](auto& alarm, auto& own_lock, auto woken) {
      alarm.wait_until(own_lock, deadline, woken);
    };
    const bool woken = Wait<Lock>(this, lock).sleeper.sleep(timed);
    return woken ? std::cv_status::no_timeout : std::cv_status::timeout;
  }

  template <class Lock, class TimePoint, class Predicate>
  bool wait_until(Lock& lock, TimePoint deadline, Predicate ready) {
    while (!ready()) {
      if (wait_until(lock, deadline) == std::cv_status::timeout) return ready();
    }
    return true;
  }

  template <class Lock, class Duration, class... Predicate>
  auto wait_for(Lock& lock, Duration timeout, Predicate... ready) {
    using Clock = std::chrono::steady_clock;
    return wait_until(lock, Clock::now() + std::chrono::ceil<Clock::duration>(timeout), ready...);
  }

 private:
  // Can be woken before it gives up the lock. Takes the lock again last, however the wait ends.
  template <class Lock>
  struct Wait {
    struct Relock {
      ~Relock() { lock.lock(); }
      Lock& lock;
    };

    Wait(const void* address, Lock& lock) : relock{lock}, sleeper(address) { lock.unlock(); }

    Relock relock;
    support::Sleeper sleeper;
  };
};

using condition_variable_any = condition_variable;

struct once_flag {
  mutex turn;
  std::atomic<bool> done = false;
};

template <class... Call>
void call_once(once_flag& flag, Call&&... call) {
  if (flag.done) return;
  const std::lock_guard lock(flag.turn);
  if (flag.done) return;
  std::invoke(std::forward<Call>(call)...);
  flag.done = true;
}

}  // namespace counted

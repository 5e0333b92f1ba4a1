#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "sanitizers.hpp"

namespace support {

class Sleeper;

// What the stand-ins know about this program's threads. Reach it through a LockedTally.
struct Tally {
  // The threads that could go further. Whoever wakes a thread counts it, so there is no moment at
  // which the waker is asleep and the woken thread is not yet awake. The first is the main thread.
  int awake = 1;
  std::size_t unjoined = 0;
  std::size_t starts_allowed = SIZE_MAX;
  std::uint64_t sleeps = 0;       // How many have begun.
  std::uint64_t held_sleeps = 0;  // None of the first so many may end, even if it is woken.
  Sleeper* sleepers = nullptr;    // Oldest first.
  std::mutex mutex;
};

// A shared library gets a tally of its own, and must be pointed at the program's.
inline Tally own_tally;
inline Tally* tally_in_use = &own_tally;

// Holds the tally's lock. For one step, write `++LockedTally()->sleeps`.
struct LockedTally {
  Tally* operator->() const { return tally_in_use; }

  Unobserved unobserved;
  std::unique_lock<std::mutex> lock{tally_in_use->mutex};
};

// One sleep of one thread. It can be woken from its construction on, by the address that it gave.
// It is in the tally's list for as long as it lives, so that sleeping allocates nothing.
class Sleeper {
 public:
  explicit Sleeper(const void* address) : address_(address) {
    const LockedTally tally;
    number_ = ++tally->sleeps;
    *link_to(nullptr, tally) = this;
  }

  Sleeper(const Sleeper&) = delete;
  Sleeper& operator=(const Sleeper&) = delete;

  ~Sleeper() {
    const LockedTally tally;
    *link_to(this, tally) = next_;
    tally->awake += int{slept_} - int{woken_};
  }

  // `wait` is one of the waits of a real condition variable. Returns false if it timed out.
  template <class Wait>
  bool sleep(Wait wait) {
    LockedTally tally;
    slept_ = true;
    --tally->awake;
    wait(alarm_, tally.lock, [this] { return woken_; });
    alarm_.wait(tally.lock, [&] { return number_ > tally->held_sleeps; });
    address_ = nullptr;  // A thread that has timed out must not use up a wake-up.
    return woken_;
  }

  void sleep() {
    sleep([](auto& alarm, auto& lock, auto woken) { alarm.wait(lock, woken); });
  }

  // Wakes those that have slept longest on the address.
  static void wake(const void* address, std::size_t most) {
    const LockedTally tally;
    for (Sleeper* each = tally->sleepers; each && most > 0; each = each->next_) {
      if (each->address_ != address || each->woken_) continue;
      each->woken_ = true;
      each->alarm_.notify_one();
      ++tally->awake;
      --most;
    }
  }

  // Keeps every thread that is asleep at this moment from going on, until `let_go`.
  static void hold() {
    const LockedTally tally;
    tally->held_sleeps = tally->sleeps;
  }

  static void let_go() {
    const LockedTally tally;
    tally->held_sleeps = 0;
    for (Sleeper* each = tally->sleepers; each; each = each->next_) each->alarm_.notify_one();
  }

 private:
  static Sleeper** link_to(const Sleeper* sleeper, const LockedTally& tally) {
    Sleeper** link = &tally->sleepers;
    while (*link != sleeper) link = &(*link)->next_;
    return link;
  }

  // The tally's lock guards all of these.
  const void* address_;
  std::uint64_t number_ = 0;
  Sleeper* next_ = nullptr;
  bool slept_ = false;
  bool woken_ = false;
  std::condition_variable alarm_;
};

}  // namespace support

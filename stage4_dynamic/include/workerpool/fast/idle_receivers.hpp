#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>

#include <workerpool/deadline.hpp>
#include <workerpool/lifo_condition.hpp>

namespace workerpool::fast {

// Decides when a value is worth a wake-up, which costs as much as a hundred hand-offs.
//
// An idle receiver is either searching (awake, and certain to look at the queue again) or asleep.
// While values wait and a receiver sleeps, someone must be searching:
//
//   a sender                      a searcher, as it stops to work or to sleep
//   1. claims a cell              1. leaves searching_
//   2. reads searching_           2. looks at the queue
//
// All four steps are sequentially consistent, so at least one side sees the other's first step.
// Either the sender finds no searcher and wakes one, or the searcher finds the value.
//
// mutex_ guards sleepers_, and every change to asleep_, which is the number waiting there.
class IdleReceivers {
 public:
  void start_searching() { ++searching_; }

  // The caller must then call ensure_searcher.
  void stop_searching() { --searching_; }

  // For a searcher, who is searching again on return. Returns false if the deadline came.
  template <class Predicate>
  bool sleep_until(Deadline deadline, Predicate reason_to_stay_up) {
    std::unique_lock lock(mutex_);
    ++asleep_;
    --searching_;
    const bool stay_up = reason_to_stay_up();
    if (!stay_up && sleepers_.wait_until(lock, deadline) == std::cv_status::no_timeout) return true;
    count_as_awake();
    return stay_up;
  }

  // `values_wait` is asked last, since it reads cache lines that other threads are writing.
  template <class Predicate>
  void ensure_searcher(Predicate values_wait) {
    if (!needs_searcher() || !values_wait()) [[likely]] {
      return;
    }
    const std::lock_guard lock(mutex_);
    if (needs_searcher()) wake_one();
  }

  void wake_all() {
    const std::lock_guard lock(mutex_);
    while (asleep_ > 0) wake_one();
  }

 private:
  // searching_ is read first because a receiver joins asleep_ before it leaves searching_.
  bool needs_searcher() const { return searching_ == 0 && asleep_ > 0; }

  // The sleeper counts as searching from now, not from when it gets a core, so that the sends in
  // between wake nobody else.
  void wake_one() {
    count_as_awake();
    sleepers_.notify_one();
  }

  void count_as_awake() {
    ++searching_;
    --asleep_;
  }

  std::atomic<std::size_t> searching_ = 0;
  std::atomic<std::size_t> asleep_ = 0;
  std::mutex mutex_;
  detail::LifoCondition sleepers_;
};

}  // namespace workerpool::fast

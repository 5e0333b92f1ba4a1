#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/queue/overflow.hpp>
#include <workerpool/detail/scaling/lifo_condition.hpp>
#include <workerpool/detail/scaling/scaling.hpp>
#include <workerpool/options.hpp>

namespace workerpool::detail {

// Decides when a task is worth waking a worker, or asking for a new one. Either costs as much as a
// hundred hand-offs.
//
// An idle worker is starting, searching (awake, and certain to look at the queue again) or asleep.
// While one is searching, nobody else needs to do anything. Each side changes first, then looks:
//
//   a sender                      a searcher, as it stops to work or to sleep
//   1. claims a cell              1. leaves searching_
//   2. reads searching_           2. looks at the queue
//
// All four steps are sequentially consistent, so at least one side sees the other's first step.
// Either the sender finds no searcher and calls for one, or the searcher finds the task.
//
// Sleeping, waking, growing and retiring all happen under mutex_, which guards every member but
// searching_. `publish` copies out the little that must be read without it.
class IdleWorkers {
 public:
  IdleWorkers(const Overflow& queue, const Options& options, std::function<void()> request_worker)
      : queue_(queue), scaling_(options, std::move(request_worker)) {
    publish();
  }

  // A new worker begins as a searcher.
  void arrive() {
    const std::lock_guard lock(mutex_);
    ++arrived_;
    ++searching_;
    publish();
  }

  void start_searching() { ++searching_; }

  // Senders called nobody while this worker searched, and the task it found may block for good.
  void stop_searching() {
    --searching_;
    ensure_searcher();
  }

  // Call after every push. The queue's size comes last, since other threads are writing it.
  void ensure_searcher() {
    if (searching_ > 0) return;
    const std::size_t call_at = call_at_;
    if (call_at != Scaling::never && queue_.total_size() >= call_at) [[unlikely]] {
      const std::lock_guard lock(mutex_);
      call_for_searcher();
    }
  }

  // For a searcher that has found nothing. Returns true if it is to search again, and false if it
  // has retired.
  bool sleep(Deadline idle_deadline, bool stand_in) {
    std::unique_lock lock(mutex_);
    ++asleep_;
    publish();  // Before the look at the queue: a later sender must know that there is one to wake.
    --searching_;
    while (!scaling_.has_surplus()) {
      if (queue_.total_size() > 0) {
        count_as_awake();
        return true;
      }
      if (stand_in || scaling_.may_retire(idle_deadline)) break;
      const std::cv_status status = sleepers_.wait_until(lock, scaling_.wake_at(idle_deadline));
      if (status == std::cv_status::no_timeout) return true;
    }
    --asleep_;
    --arrived_;
    scaling_.retire();
    call_for_searcher();  // Whoever stops searching passes the duty on.
    return false;
  }

  // Changes the rules, and lets every sleeper look at them again.
  template <class Change>
  void rescale(Change change) {
    const std::lock_guard lock(mutex_);
    change(scaling_);
    publish();  // First, so that a sender either sees the new rules or has its task seen below.
    while (asleep_ > 0) wake_one();
    grow_if_needed();
  }

  // Returns what `read` makes of the rules.
  template <class Read>
  auto inspect(Read read) const {
    const std::lock_guard lock(mutex_);
    return read(scaling_);
  }

  Deadline idle_deadline() const { return scaling_.idle_deadline(); }
  bool has_surplus() const { return has_surplus_; }
  std::size_t most_workers() const { return most_workers_; }

 private:
  // The rest need mutex_.

  void call_for_searcher() {
    if (searching_ == 0 && asleep_ > 0 && queue_.total_size() > 0) wake_one();
    grow_if_needed();
  }

  void grow_if_needed() {
    // Read before the queue's size: a searcher takes its task first, and stops searching after.
    const std::size_t idle = starting() + searching_ + asleep_;
    scaling_.grow_if_needed(queue_.total_size(), idle);
    publish();
  }

  // The sleeper counts as searching from now, not from when it gets a core, so that the sends in
  // between wake nobody else.
  void wake_one() {
    count_as_awake();
    sleepers_.notify_one();
  }

  void count_as_awake() {
    ++searching_;
    --asleep_;
    publish();
  }

  std::size_t starting() const { return scaling_.workers() - arrived_; }

  void publish() {
    const std::size_t backlog = scaling_.backlog_to_grow();
    const std::size_t grow_at = backlog == Scaling::never ? backlog : backlog + starting();
    call_at_ = asleep_ > 0 ? 1 : grow_at;
    // Every pop reads these two, so they are written only when they change.
    if (has_surplus_ != scaling_.has_surplus()) has_surplus_ = scaling_.has_surplus();
    if (most_workers_ != scaling_.limits().most) most_workers_ = scaling_.limits().most;
  }

  std::atomic<std::size_t> searching_ = 0;
  std::atomic<std::size_t> call_at_ = 0;  // The queue's size from which a call is of any use.
  const Overflow& queue_;
  mutable std::mutex mutex_;
  LifoCondition sleepers_;
  std::size_t asleep_ = 0;
  std::size_t arrived_ = 0;
  Scaling scaling_;
  std::atomic<bool> has_surplus_ = false;
  std::atomic<std::size_t> most_workers_ = 0;
};

}  // namespace workerpool::detail

#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/fast/blocked_senders.hpp>
#include <workerpool/fast/idle_receivers.hpp>
#include <workerpool/fast/overflow.hpp>
#include <workerpool/fast/ring.hpp>
#include <workerpool/fast/spin.hpp>
#include <workerpool/status.hpp>

namespace workerpool::fast {

// Channel's contract, without a lock or a system call on the way of a busy queue's values.
//
// The ring holds the values, and the other three members deal with what a ring cannot: no value
// to take, no room to send, and values past the capacity. Each costs one load when not in use.
template <class T>
class Queue {
 public:
  explicit Queue(std::size_t capacity)
      : ring_(detail::in_range("capacity", capacity, 1, detail::capacity_limit)) {}

  Status send_until(T& value, Deadline deadline) {
    Status status = ring_.try_push(value);
    if (status == Status::full && deadline != no_wait) status = wait_to_push(value, deadline);
    if (status == Status::ok) receivers_.ensure_searcher();
    return status;
  }

  Status send_past_capacity(T& value) {
    const Status status = overflow_.push(value);
    receivers_.ensure_searcher();
    return status;
  }

  template <class Predicate>
  std::size_t drop_excess_if(Predicate unwanted) {
    return overflow_.drop_if(unwanted);
  }

  template <class Predicate>
  std::optional<T> receive_until(Deadline deadline, Predicate give_up) {
    return deadline == no_wait ? try_pop(give_up) : wait_to_pop(deadline, give_up);
  }

  std::deque<T> take_all() {
    std::deque<T> values;
    for (Backoff backoff; size() > 0;) {
      if (std::optional<T> value = try_pop([] { return false; })) {
        values.push_back(std::move(*value));
      } else {
        backoff.wait();
      }
    }
    return values;
  }

  void wake_receivers() { receivers_.wake_all(); }

  void close() {
    ring_.raise(Ring<T>::closed);
    senders_.wake_all();
    receivers_.wake_all();
  }

  bool close_if_empty() { return ring_.close_if_empty(); }
  void reopen() { ring_.lower(Ring<T>::closed); }

  std::size_t capacity() const { return ring_.capacity(); }
  std::size_t size() const { return overflow_.total_size(); }
  std::uint64_t total_sent() const { return overflow_.total_sent(); }

 private:
  static constexpr std::chrono::microseconds sender_spin{2};
  static constexpr std::chrono::microseconds receiver_spin{5};
  static constexpr std::chrono::milliseconds longest_nap{1};

  // Waking for every freed cell would cost a system call per task. So a sender first naps until
  // the ring is half empty, and only if the nap runs out asks to be woken for a single cell.
  Status wait_to_push(T& value, Deadline deadline) {
    Status status = Status::full;
    const auto answered = [&] {
      refill_ring();
      status = ring_.try_push(value);
      return status != Status::full;
    };
    static thread_local Spinner spinner;
    if (spinner.spin(sender_spin, deadline, answered)) return status;

    bool napping = true;
    while (Clock::now() < deadline) {
      const std::uint64_t pushed = ring_.pushed();
      const std::size_t left = napping ? capacity() / 2 : capacity() - 1;
      const Deadline until = napping ? std::min(deadline, Clock::now() + longest_nap) : deadline;
      napping = senders_.sleep_until(until, ring_, pushed - std::min<std::uint64_t>(pushed, left));
      if (answered()) break;
    }
    return status;
  }

  template <class Predicate>
  std::optional<T> wait_to_pop(Deadline deadline, Predicate give_up) {
    receivers_.start_searching();
    std::optional<T> value = search(deadline, give_up);
    receivers_.stop_searching();
    // Senders woke nobody while this thread searched, and the task it found may block for good.
    if (ring_.size() > 0) receivers_.ensure_searcher();
    return value;
  }

  template <class Predicate>
  std::optional<T> search(Deadline deadline, Predicate give_up) {
    std::optional<T> value;
    const auto found = [&] { return (value = try_pop(give_up)).has_value(); };
    static thread_local Spinner spinner;
    if (spinner.spin(receiver_spin, deadline, found)) return value;

    const auto worth_a_look = [&] {
      return ring_.size() > 0 || ring_.is(Ring<T>::closed) || give_up();
    };
    for (Backoff backoff; !found() && !give_up();) {
      const bool closed = ring_.is(Ring<T>::closed);
      if (size() > 0) {
        backoff.wait();  // A sender has claimed the next cell and is filling it.
      } else if (closed || !receivers_.sleep_until(deadline, worth_a_look)) {
        break;
      }
    }
    return value;
  }

  template <class Predicate>
  std::optional<T> try_pop(Predicate give_up) {
    std::optional<T> value = ring_.try_pop(give_up);
    refill_ring();
    if (value) senders_.wake_if_due(ring_);
    return value;
  }

  void refill_ring() {
    if (overflow_.refill_ring()) receivers_.ensure_searcher();
  }

  Ring<T> ring_;
  Overflow<T> overflow_{ring_};
  IdleReceivers receivers_;
  BlockedSenders senders_;
};

}  // namespace workerpool::fast

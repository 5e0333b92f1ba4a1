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
    Status status = try_push(value);
    if (status == Status::full && deadline != no_wait) status = wait_to_push(value, deadline);
    if (status == Status::ok) ensure_searcher();
    return status;
  }

  Status send_past_capacity(T& value) {
    const Status status = overflow_.push(value);
    ensure_searcher();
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
    senders_.wake();
    receivers_.wake_all();
  }

  bool close_if_empty() { return ring_.close_if_empty(); }
  void reopen() { ring_.lower(Ring<T>::closed); }

  std::size_t capacity() const { return ring_.capacity(); }
  std::size_t size() const { return overflow_.total_size(); }
  std::uint64_t total_sent() const { return overflow_.total_sent(); }

 private:
  static constexpr std::chrono::microseconds sender_spin{10};
  static constexpr std::chrono::microseconds receiver_spin{5};

  // Two threads at the same end of the ring fight over every cache line. So whichever has caught
  // up stands back for as long as the other needs to get through a batch of cells.
  void let_batch_build(std::uint64_t cells) const {
    constexpr std::chrono::nanoseconds per_cell{25};
    if (cells > 1) stand_back(per_cell * std::min<std::uint64_t>(cells, batch_));
  }

  Status wait_to_push(T& value, Deadline deadline) {
    // One free cell is not a hit: a sender would then spin through every task of a slow queue.
    Status status = Status::full;
    const auto answered = [&] {
      let_batch_build(batch_);
      if (ring_.size() + batch_ <= capacity()) status = try_push(value);
      return status != Status::full;
    };
    static thread_local Spinner spinner;
    if (spinner.spin(sender_spin, deadline, answered)) return status;
    return senders_.wait_to_push(deadline, [&] { return try_push(value); });
  }

  template <class Predicate>
  std::optional<T> wait_to_pop(Deadline deadline, Predicate give_up) {
    receivers_.start_searching();
    // The more values went by since this thread last ran dry, the more it expects. A lone value
    // means that its sender is waiting for an answer, so that case gets no delay.
    static thread_local std::uint64_t popped_when_last_dry = 0;
    const std::uint64_t popped = ring_.popped();
    const std::uint64_t streak = popped - std::exchange(popped_when_last_dry, popped);
    if (streak > 1) let_batch_build(2 * streak);
    std::optional<T> value = search(deadline, give_up);
    receivers_.stop_searching();
    // Senders woke nobody while this thread searched, and the task it found may block for good.
    ensure_searcher();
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

  // A reserved ring may have room to spare once the overflow has moved in.
  Status try_push(T& value) {
    const Status status = ring_.try_push(value);
    if (status != Status::full) return status;
    refill_ring();
    return ring_.try_push(value);
  }

  template <class Predicate>
  std::optional<T> try_pop(Predicate give_up) {
    std::optional<T> value = ring_.try_pop(give_up);
    refill_ring();
    if (value) senders_.wake_if_due();
    return value;
  }

  void ensure_searcher() {
    receivers_.ensure_searcher([this] { return ring_.size() > 0; });
  }

  void refill_ring() {
    if (overflow_.refill_ring()) ensure_searcher();
  }

  // Whoever touches the count of searchers also touches the ring's tail. The attribute lets
  // receivers_ start in the padding after the tail, so that one cache line brings both.
  [[no_unique_address]] Ring<T> ring_;
  IdleReceivers receivers_;
  Overflow<T> overflow_{ring_};
  BlockedSenders<T> senders_{ring_};
  const std::size_t batch_ = std::clamp<std::size_t>(ring_.capacity() / 4, 1, 256);
};

}  // namespace workerpool::fast

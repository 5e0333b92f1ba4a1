#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <iterator>
#include <mutex>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/scaling/lifo_condition.hpp>
#include <workerpool/detail/wait_until.hpp>
#include <workerpool/status.hpp>

namespace workerpool {

// A bounded first-in, first-out queue for any number of senders and receivers.
//
// mutex_ guards items_ and closed_. Whoever changes them wakes the threads that the change lets
// go on: senders wait on not_full_, receivers on not_empty_.
template <class T>
class Channel {
 public:
  explicit Channel(std::size_t capacity)
      : capacity_(detail::in_range("capacity", capacity, 1, detail::capacity_limit)) {}

  // Blocks while the channel is full. Returns false, having sent nothing, once it is closed.
  bool send(T value) { return send_until(value, no_deadline) == Status::ok; }

  // Waits for room until the deadline. Moves from `value` only if the answer is `ok`.
  Status send_until(T& value, Deadline deadline) {
    std::unique_lock lock(mutex_);
    return push(lock, value, deadline, [this] { return items_.size() < capacity_; });
  }

  // Blocks while the channel is empty. Returns nullopt once it is closed and empty.
  std::optional<T> receive() {
    return receive_until(no_deadline, [] { return false; });
  }

  // As receive, but also returns nullopt at the deadline, or if `give_up()` holds. That is asked
  // under the lock, at the start and whenever this thread wakes.
  template <class Predicate>
  std::optional<T> receive_until(Deadline deadline, Predicate give_up) {
    std::unique_lock lock(mutex_);
    const auto can_answer = [&] { return closed_ || !items_.empty() || give_up(); };
    detail::wait_until(not_empty_, lock, deadline, can_answer);
    if (items_.empty()) return std::nullopt;
    if (!give_up()) return pop();
    not_empty_.notify_one();  // The value may be what woke this thread, so another must have it.
    return std::nullopt;
  }

  // Refuses all further values. Those already sent can still be received.
  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    not_full_.notify_all();
    not_empty_.notify_all();
  }

  std::size_t capacity() const { return capacity_; }

  std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return items_.size();
  }

  // Lets a range loop receive until the channel is closed and empty.
  class Iterator {
   public:
    explicit Iterator(Channel& channel) : channel_(&channel) { ++*this; }
    T& operator*() { return *current_; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !current_; }

    Iterator& operator++() {
      current_.reset();  // Before blocking: the next value may be a long time coming.
      if (std::optional<T> next = channel_->receive()) current_.emplace(std::move(*next));
      return *this;
    }

   private:
    Channel* channel_;
    std::optional<T> current_;
  };

  Iterator begin() { return Iterator(*this); }
  std::default_sentinel_t end() { return {}; }

 protected:  // The pool's queue is built on these.
  // One lock covers the check of closed_ and the push, so a close cannot slip in between them.
  template <class Predicate>
  Status push(std::unique_lock<std::mutex>& lock, T& value, Deadline deadline, Predicate has_room) {
    const auto can_answer = [&] { return closed_ || has_room(); };
    if (!detail::wait_until(not_full_, lock, deadline, can_answer)) return Status::full;
    if (closed_) return Status::closed;
    items_.push_back(std::move(value));
    not_empty_.notify_one();
    return Status::ok;
  }

  // Needs the lock, and a value.
  std::optional<T> pop() {
    std::optional<T> value(std::move(items_.front()));
    items_.pop_front();
    not_full_.notify_one();
    return value;
  }

  const std::size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable not_full_;
  detail::LifoCondition not_empty_;
  std::deque<T> items_;
  bool closed_ = false;
};

}  // namespace workerpool

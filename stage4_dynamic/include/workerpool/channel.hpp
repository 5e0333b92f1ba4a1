#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <mutex>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/lifo_condition.hpp>
#include <workerpool/status.hpp>

namespace workerpool {

// A bounded first-in, first-out queue for any number of senders and receivers.
//
// mutex_ guards items_, closed_ and total_sent_. Whoever changes them wakes the threads that the
// change lets go on: senders wait on not_full_, receivers on not_empty_.
template <class T>
class Channel {
 public:
  explicit Channel(std::size_t capacity)
      : capacity_(detail::in_range("capacity", capacity, 1, detail::capacity_limit)) {}

  // Blocks while the channel is full. Returns false, having sent nothing, once it is closed.
  bool send(T value) { return send_until(value, forever) == Status::ok; }

  // Waits for room until the deadline. Moves from `value` only if the answer is `ok`.
  Status send_until(T& value, Deadline deadline) {
    std::unique_lock lock(mutex_);
    const auto can_answer = [this] { return closed_ || items_.size() < capacity_; };
    if (!detail::wait_until(not_full_, lock, deadline, can_answer)) return Status::full;
    return push(value);
  }

  // For a sender that is also a receiver, and so must not wait for room. Never answers `full`.
  Status send_past_capacity(T& value) {
    const std::lock_guard lock(mutex_);
    return push(value);
  }

  // Blocks while the channel is empty. Returns nullopt once it is closed and empty.
  std::optional<T> receive() {
    return receive_until(forever, [] { return false; });
  }

  // As receive, but also returns nullopt at the deadline, or once `give_up()` holds. That is asked
  // under the lock, and whoever makes it true must call wake_receivers.
  template <class Predicate>
  std::optional<T> receive_until(Deadline deadline, Predicate give_up) {
    std::unique_lock lock(mutex_);
    const auto can_answer = [&] { return closed_ || !items_.empty() || give_up(); };
    detail::wait_until(not_empty_, lock, deadline, can_answer);
    if (items_.empty() || give_up()) return std::nullopt;
    std::optional<T> value(std::move(items_.front()));
    items_.pop_front();
    if (items_.size() < capacity_) not_full_.notify_one();
    return value;
  }

  void wake_receivers() {
    const std::lock_guard lock(mutex_);
    not_empty_.notify_all();
  }

  // Refuses all further values. Those already sent can still be received.
  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    not_full_.notify_all();
    not_empty_.notify_all();
  }

  // For the last receiver, as it leaves: no value can arrive between the check and the close.
  bool close_if_empty() {
    const std::lock_guard lock(mutex_);
    if (!items_.empty()) return false;
    closed_ = true;
    not_full_.notify_all();
    return true;
  }

  void reopen() {
    const std::lock_guard lock(mutex_);
    closed_ = false;
  }

  // Empties a closed channel. The caller destroys the values, with no lock held.
  std::deque<T> take_all() {
    const std::lock_guard lock(mutex_);
    return std::exchange(items_, {});
  }

  // Of the values past the capacity, destroys those that are `unwanted`. Both that test and their
  // destructors run under the lock. Returns how many went.
  template <class Predicate>
  std::size_t drop_excess_if(Predicate unwanted) {
    const std::lock_guard lock(mutex_);
    const std::size_t before = items_.size();
    const auto excess = items_.begin() + static_cast<std::ptrdiff_t>(std::min(before, capacity_));
    items_.erase(std::remove_if(excess, items_.end(), unwanted), items_.end());
    return before - items_.size();
  }

  std::size_t capacity() const { return capacity_; }

  std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return items_.size();
  }

  std::uint64_t total_sent() const {
    const std::lock_guard lock(mutex_);
    return total_sent_;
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

 private:
  // Needs mutex_: were the check and the push two steps, a close could slip in between.
  Status push(T& value) {
    if (closed_) return Status::closed;
    items_.push_back(std::move(value));
    ++total_sent_;
    not_empty_.notify_one();
    return Status::ok;
  }

  const std::size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable not_full_;
  detail::LifoCondition not_empty_;
  std::deque<T> items_;
  bool closed_ = false;
  std::uint64_t total_sent_ = 0;
};

}  // namespace workerpool

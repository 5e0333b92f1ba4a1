#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <utility>

#include <workerpool/fast/cache_line.hpp>
#include <workerpool/fast/ring.hpp>
#include <workerpool/status.hpp>

namespace workerpool::fast {

// The values that were sent past the ring's capacity, in order.
//
// While there are any the ring is `reserved`: other senders find it full, and each cell that is
// freed is refilled from here. So receivers only ever read the ring, and the order holds.
//
// mutex_ guards values_ and dropped_, and every change to in_use_ and the ring's `reserved` flag.
// in_use_ repeats that flag on a cache line that senders do not write.
template <class T>
class Overflow {
 public:
  explicit Overflow(Ring<T>& ring) : ring_(ring) {}

  Status push(T& value) {
    const std::lock_guard lock(mutex_);
    values_.emplace_back();  // The only step that can throw comes before any change to the ring.
    in_use_ = true;
    const bool closed = (ring_.raise(Ring<T>::reserved) & Ring<T>::closed) != 0;
    if (closed) {
      values_.pop_back();
    } else {
      values_.back() = std::move(value);
    }
    move_to_ring();
    return closed ? Status::closed : Status::ok;
  }

  // Call after every pop: either it sees in_use_, or the push that set in_use_ sees its claim.
  // Returns true if the ring may have gained a value.
  bool refill_ring() {
    if (!in_use_) [[likely]] {
      return false;
    }
    const std::lock_guard lock(mutex_);
    move_to_ring();
    return true;
  }

  template <class Predicate>
  std::size_t drop_if(Predicate unwanted) {
    const std::lock_guard lock(mutex_);
    const std::size_t count = std::erase_if(values_, unwanted);
    dropped_ += count;
    return count;
  }

  // These two count the ring as well, since values move across under the lock.

  std::size_t total_size() const {
    if (!in_use_) return ring_.size();
    const std::lock_guard lock(mutex_);
    return ring_.size() + values_.size();
  }

  std::uint64_t total_sent() const {
    const std::lock_guard lock(mutex_);
    return ring_.pushed() + values_.size() + dropped_;
  }

 private:
  // These values were accepted before any close, so they heed neither flag.
  void move_to_ring() {
    while (!values_.empty() && ring_.try_push(values_.front(), 0) == Status::ok) {
      values_.pop_front();
    }
    if (!values_.empty()) return;
    ring_.lower(Ring<T>::reserved);
    in_use_ = false;
  }

  Ring<T>& ring_;
  std::atomic<bool> in_use_ = false;
  alignas(cache_line) mutable std::mutex mutex_;
  std::deque<T> values_;
  std::uint64_t dropped_ = 0;
};

}  // namespace workerpool::fast

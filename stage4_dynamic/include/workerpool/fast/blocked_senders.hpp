#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>

#include <workerpool/deadline.hpp>
#include <workerpool/fast/cache_line.hpp>
#include <workerpool/fast/ring.hpp>
#include <workerpool/status.hpp>

namespace workerpool::fast {

// Where senders sleep while the ring is full.
//
// They stand in line, and only the one at the front watches the ring. It sleeps until a given
// number of values have been popped:
//
//   the front sender              a receiver
//   1. sets wake_at_              1. claims a value
//   2. reads the number popped    2. reads wake_at_
//
// All four steps are sequentially consistent, so at least one side sees the other's first step.
// mutex_ guards front_taken_ and every change to wake_at_.
template <class T>
class BlockedSenders {
 public:
  explicit BlockedSenders(const Ring<T>& ring) : ring_(ring) {}

  // Waking for every freed cell would cost a system call per value. So a sender naps until the
  // ring is half empty, and only if the nap runs out asks to be woken for a single cell.
  template <class TryPush>
  Status wait_to_push(Deadline deadline, TryPush try_push) {
    if (!reach_front(deadline)) return try_push();
    Status status = try_push();
    for (bool nap = true; status == Status::full && Clock::now() < deadline; status = try_push()) {
      nap = nap ? sleep_until(std::min(deadline, Clock::now() + longest_nap), ring_.capacity() / 2)
                : sleep_until(deadline, ring_.capacity() - 1);
    }
    leave_front();
    return status;
  }

  // Call after every pop.
  void wake_if_due() {
    if (due()) [[unlikely]] {
      wake();
    }
  }

  // Call after closing the ring.
  void wake() {
    {
      const std::lock_guard lock(mutex_);
      if (due()) wake_at_ = never;  // Spares the pops that come before the sender is up.
    }
    room_.notify_one();
  }

 private:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();
  static constexpr std::chrono::milliseconds longest_nap{1};

  bool due() const {
    const std::uint64_t wake_at = wake_at_;
    return wake_at != never && ring_.popped() >= wake_at;
  }

  // Until at most `left` of the values now in the ring remain. False if the deadline comes first.
  bool sleep_until(Deadline deadline, std::size_t left) {
    const std::uint64_t target = std::max<std::uint64_t>(ring_.pushed(), left) - left;
    const auto can_answer = [&] { return ring_.popped() >= target || ring_.is(Ring<T>::closed); };
    std::unique_lock lock(mutex_);
    wake_at_ = target;
    const bool woken = detail::wait_until(room_, lock, deadline, can_answer);
    wake_at_ = never;
    return woken;
  }

  bool reach_front(Deadline deadline) {
    std::unique_lock lock(mutex_);
    if (!detail::wait_until(line_, lock, deadline, [this] { return !front_taken_; })) return false;
    front_taken_ = true;
    return true;
  }

  void leave_front() {
    {
      const std::lock_guard lock(mutex_);
      front_taken_ = false;
    }
    line_.notify_one();
  }

  const Ring<T>& ring_;
  std::atomic<std::uint64_t> wake_at_ = never;
  alignas(cache_line) std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable line_;
  bool front_taken_ = false;
};

}  // namespace workerpool::fast

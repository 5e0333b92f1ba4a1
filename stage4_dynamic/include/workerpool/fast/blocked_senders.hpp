#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <limits>
#include <mutex>

#include <workerpool/deadline.hpp>
#include <workerpool/fast/cache_line.hpp>

namespace workerpool::fast {

// Where senders sleep until a given number of values have been popped.
//
//   a sender                      a receiver
//   1. lowers wake_at_            1. claims a value
//   2. reads the number popped    2. reads wake_at_
//
// All four steps are sequentially consistent, so at least one side sees the other's first step.
// mutex_ guards every change to wake_at_, and a sender holds it from step 1 until it sleeps.
class BlockedSenders {
 public:
  // Sleeps unless `popped()` has reached `target` or `closed()` holds. May wake early.
  // Returns false if the deadline came.
  template <class Ring>
  bool sleep_until(Deadline deadline, const Ring& ring, std::uint64_t target) {
    std::unique_lock lock(mutex_);
    wake_at_ = std::min(wake_at_.load(), target);
    return detail::wait_until(room_, lock, deadline, [&] {
      return wake_at_ > target || ring.popped() >= target || ring.is(Ring::closed);
    });
  }

  // Call after every pop.
  template <class Ring>
  void wake_if_due(const Ring& ring) {
    const std::uint64_t wake_at = wake_at_;
    if (wake_at != never && ring.popped() >= wake_at) wake_all();
  }

  void wake_all() {
    {
      const std::lock_guard lock(mutex_);
      wake_at_ = never;
    }
    room_.notify_all();
  }

 private:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  alignas(cache_line) std::atomic<std::uint64_t> wake_at_ = never;
  std::mutex mutex_;
  std::condition_variable room_;
};

}  // namespace workerpool::fast

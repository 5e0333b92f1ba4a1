#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace workerpool {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;

inline constexpr Deadline no_wait = Deadline::min();
inline constexpr Deadline forever = Deadline::max();

// `now() + hours::max()` overflows into the past, so the timeout is sized up as a double first.
inline Deadline deadline_after(std::chrono::duration<double> timeout) {
  if (timeout > std::chrono::years(100)) return forever;
  if (timeout.count() > 0) return Clock::now() + std::chrono::ceil<Clock::duration>(timeout);
  return no_wait;
}

namespace detail {

// Waits until `ready()` holds, and returns false if the deadline comes first.
template <class Condition, class Predicate>
bool wait_until(Condition& condition, std::unique_lock<std::mutex>& lock, Deadline deadline,
                Predicate ready) {
  while (!ready()) {
    if (deadline == forever) {
      condition.wait(lock);
    } else if (deadline == no_wait) {
      return false;
    } else if (condition.wait_until(lock, deadline) == std::cv_status::timeout) {
      return ready();
    }
  }
  return true;
}

}  // namespace detail
}  // namespace workerpool

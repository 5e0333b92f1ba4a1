#pragma once

#include <chrono>

namespace workerpool {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;

// The parentheses protect these calls from the macros `min` and `max` in <windows.h>.
inline constexpr Deadline no_wait = (Deadline::min)();
inline constexpr Deadline no_deadline = (Deadline::max)();

// `now() + hours::max()` overflows into the past, so the timeout is sized up as a double first.
inline Deadline deadline_after(std::chrono::duration<double> timeout) {
  constexpr std::chrono::hours century(100 * 365 * 24);
  if (timeout > century) return no_deadline;
  if (timeout.count() > 0) return Clock::now() + std::chrono::ceil<Clock::duration>(timeout);
  return no_wait;
}

}  // namespace workerpool

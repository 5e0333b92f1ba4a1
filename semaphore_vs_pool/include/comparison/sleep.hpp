#pragma once

#include <chrono>
#include <thread>

namespace comparison {

// With MinGW, sleep_for drops any fraction of a millisecond, and so it can return early.
inline void sleep_at_least(std::chrono::nanoseconds length) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + length;
  std::this_thread::sleep_for(length);
  while (Clock::now() < end) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace comparison

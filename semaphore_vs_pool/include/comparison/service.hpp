#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>

namespace comparison {

// A simulated service that slows down when it is crowded, as a database does.
//
// A call's time is settled as it enters, by the calls that are then inside, itself included.
class Service {
 public:
  static constexpr std::size_t capacity = 8;

  // How many times longer than usual a call takes. Calls beyond the capacity have to share the
  // service, which alone would keep its throughput level. But they also get in each other's way.
  static double slowdown(std::size_t calls) {
    if (calls <= capacity) return 1;
    const double sharing = static_cast<double>(calls) / capacity;
    const double interference = 1 + static_cast<double>(calls - capacity) / 32;
    return sharing * std::min(interference, 4.0);
  }

  // `wait` is given the call's time, and lets that time pass. It must not throw.
  template <class Wait>
  void call(std::chrono::nanoseconds usual, Wait wait) {
    wait(std::chrono::round<std::chrono::nanoseconds>(usual * slowdown(++calls_)));
    --calls_;
  }

 private:
  std::atomic<std::size_t> calls_ = 0;
};

}  // namespace comparison

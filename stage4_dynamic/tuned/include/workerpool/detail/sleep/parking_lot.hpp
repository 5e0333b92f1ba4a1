#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <new>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/detail/wait_until.hpp>

// A parking lot: a few mutexes and condition variables that all sleepers share, so that the things
// that they wait for need none of their own.
namespace workerpool::detail {

// A place to sleep until an atomic variable changes.
class ParkingSpot {
 public:
  // Returns false if the deadline comes first.
  template <class Predicate>
  bool sleep_until(Deadline deadline, Predicate ready) {
    std::unique_lock lock(mutex_);
    return wait_until(changed_, lock, deadline, ready);
  }

  // Call after the change. Taking the mutex waits out a sleeper who has looked but is still awake.
  void wake_all() {
    {
      const std::lock_guard lock(mutex_);
    }
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
};

// Two callers may get the same spot, at no cost but a needless wake-up.
inline ParkingSpot& next_parking_spot() {
  // Built in plain storage and never destroyed, to outlast a static pool that drains at exit.
  using ParkingLot = std::array<ParkingSpot, tuning::parking_spots>;
  alignas(ParkingLot) static std::byte storage[sizeof(ParkingLot)];
  static ParkingLot& lot = *::new (static_cast<void*>(storage)) ParkingLot;
  static std::atomic<std::size_t> handed_out = 0;
  return lot[handed_out++ % lot.size()];
}

}  // namespace workerpool::detail

#pragma once

#include <atomic>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/sleep/parking_lot.hpp>
#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool::detail {

// A flag that is set once and can be waited for. Whoever sees it set also sees what the setter
// wrote before. It must outlive the call to set, even once a waiter has returned.
//
// Most events are never slept on, so a waiter takes a parking spot only when it must. It writes
// spot_ and then reads set_, and the setter writes set_ and then reads spot_: either the setter
// finds the spot, or the waiter finds the flag set and stays awake.
class Event {
 public:
  void set() {
    set_ = true;
    if (ParkingSpot* spot = spot_) spot->wake_all();
  }

  // Returns false if the deadline comes first.
  bool wait_until(Deadline deadline) {
    return set_ || (deadline != no_wait && spin_then_sleep(deadline));
  }

 private:
  bool spin_then_sleep(Deadline deadline) {
    const auto is_set = [this] { return set_.load(); };
    if (this_threads_spinners.for_result.spin(tuning::spin_for_result, deadline, is_set)) {
      return true;
    }
    ParkingSpot* none = nullptr;
    spot_.compare_exchange_strong(none, &next_parking_spot());  // All waiters share the first's.
    return spot_.load()->sleep_until(deadline, is_set);
  }

  std::atomic<ParkingSpot*> spot_ = nullptr;
  std::atomic<bool> set_ = false;
};

}  // namespace workerpool::detail

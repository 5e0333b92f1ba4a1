#pragma once

#include <atomic>
#include <chrono>

#include <workerpool/deadline.hpp>
#include <workerpool/fast/bed.hpp>
#include <workerpool/fast/spin.hpp>

namespace workerpool::detail {

// A flag that is set once and can be waited for. Whoever sees it set also sees what the setter
// wrote before. It must outlive the call to set, even once a waiter has returned.
//
// Most events are never slept on, so a waiter borrows a mutex and condition variable only when it
// must. It writes bed_ and then reads set_, and the setter writes set_ and then reads bed_: either
// the setter finds the bed, or the waiter finds the flag set and stays awake.
class Event {
 public:
  void set() {
    set_ = true;
    if (fast::Bed* bed = bed_) bed->wake_all();
  }

  // Returns false if the deadline comes first.
  bool wait_until(Deadline deadline) {
    const auto is_set = [this] { return set_.load(); };
    if (is_set()) return true;
    if (deadline == no_wait) return false;
    static thread_local fast::Spinner spinner;
    if (spinner.spin(longest_spin, deadline, is_set)) return true;

    fast::Bed* none = nullptr;
    bed_.compare_exchange_strong(none, &fast::Bed::borrow());  // All waiters share the first's.
    return bed_.load()->sleep_until(deadline, is_set);
  }

 private:
  // Longer than a worker takes to wake, or a round trip that has slept once would sleep for ever.
  static constexpr std::chrono::microseconds longest_spin{50};

  std::atomic<fast::Bed*> bed_ = nullptr;
  std::atomic<bool> set_ = false;
};

}  // namespace workerpool::detail

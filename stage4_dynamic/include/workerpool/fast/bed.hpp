#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <new>

#include <workerpool/deadline.hpp>

namespace workerpool::fast {

// A place to sleep until an atomic variable changes. Two borrowers may get the same bed, at no
// cost but a needless wake-up.
class Bed {
 public:
  static Bed& borrow() {
    // Built in plain storage and never destroyed, to outlast a static pool that drains at exit.
    using Beds = std::array<Bed, 64>;
    alignas(Beds) static std::byte storage[sizeof(Beds)];
    static Beds& beds = *::new (static_cast<void*>(storage)) Beds;
    static std::atomic<std::size_t> borrowed = 0;
    return beds[borrowed++ % beds.size()];
  }

  // Returns false if the deadline comes first.
  template <class Predicate>
  bool sleep_until(Deadline deadline, Predicate ready) {
    std::unique_lock lock(mutex_);
    return detail::wait_until(changed_, lock, deadline, ready);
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

}  // namespace workerpool::fast

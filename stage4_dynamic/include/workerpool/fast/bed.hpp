#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>

#include <workerpool/deadline.hpp>

namespace workerpool::fast {

// A place to sleep until an atomic variable changes. Two borrowers may get the same bed, at no
// cost but a needless wake-up.
class Bed {
 public:
  static Bed& borrow() {
    // A union's members are not destroyed, so the beds outlast a static pool that drains at exit.
    static union Beds {
      Beds() : all() {}
      ~Beds() {}  // NOLINT(modernize-use-equals-default): the default would be deleted.
      std::array<Bed, 64> all;
    } beds;
    static std::atomic<std::size_t> borrowed = 0;
    return beds.all[borrowed++ % beds.all.size()];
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

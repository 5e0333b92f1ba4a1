#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include <workerpool/deadline.hpp>
#include <workerpool/fast/spin.hpp>

namespace workerpool::detail {

// A flag that is set once and can be waited for. Whoever sees it set also sees what the setter
// wrote before.
//
// The mutex is only for sleeping. Each side raises its own flag and then reads the other's, so
// either the setter sees has_sleeper_, or the waiter sees set_ and stays awake.
class Event {
 public:
  void set() {
    set_ = true;
    if (!has_sleeper_) return;
    {
      const std::lock_guard wait_until_it_sleeps(mutex_);
    }
    was_set_.notify_all();
  }

  // Returns false if the deadline comes first.
  bool wait_until(Deadline deadline) {
    const auto is_set = [this] { return set_.load(); };
    if (is_set()) return true;
    if (deadline == no_wait) return false;
    static thread_local fast::Spinner spinner;
    if (spinner.spin(longest_spin, deadline, is_set)) return true;

    std::unique_lock lock(mutex_);
    has_sleeper_ = true;
    return detail::wait_until(was_set_, lock, deadline, is_set);
  }

 private:
  // Longer than a worker takes to wake, or a round trip that has slept once would sleep for ever.
  static constexpr std::chrono::microseconds longest_spin{50};

  std::atomic<bool> set_ = false;
  std::atomic<bool> has_sleeper_ = false;
  std::mutex mutex_;
  std::condition_variable was_set_;
};

}  // namespace workerpool::detail

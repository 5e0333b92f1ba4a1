#pragma once

#include <condition_variable>
#include <mutex>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/wait_until.hpp>

namespace workerpool::detail {

// A flag that is set once and can be waited for. Whoever sees it set also sees what the setter
// wrote before. It must outlive the call to set, even once a waiter has returned.
//
// mutex_ guards set_.
class Event {
 public:
  void set() {
    const std::lock_guard lock(mutex_);
    set_ = true;
    was_set_.notify_all();
  }

  // Returns false if the deadline comes first.
  bool wait_until(Deadline deadline) {
    std::unique_lock lock(mutex_);
    return detail::wait_until(was_set_, lock, deadline, [this] { return set_; });
  }

 private:
  bool set_ = false;
  std::mutex mutex_;
  std::condition_variable was_set_;
};

}  // namespace workerpool::detail

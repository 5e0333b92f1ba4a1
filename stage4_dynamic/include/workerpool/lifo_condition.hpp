#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

#include <workerpool/deadline.hpp>

namespace workerpool::detail {

// A condition variable that wakes the thread that began to wait last.
//
// Woken in turn, eight workers share a trickle of tasks and none is ever idle for long enough to
// retire. Woken last-in, first-out, one of them takes the trickle, with its caches still warm.
//
// Every call needs the mutex that the waiters use.
class LifoCondition {
 public:
  void wait(std::unique_lock<std::mutex>& lock) { wait_until(lock, forever); }

  // Never wakes spuriously: `no_timeout` means that a notify chose this thread.
  std::cv_status wait_until(std::unique_lock<std::mutex>& lock, Deadline deadline) {
    Waiter me;
    waiters_.push_back(&me);
    if (detail::wait_until(me.wake_up, lock, deadline, [&me] { return me.chosen; })) {
      return std::cv_status::no_timeout;
    }
    std::erase(waiters_, &me);
    return std::cv_status::timeout;
  }

  // Returns false if nobody was waiting.
  bool notify_one() {
    if (waiters_.empty()) return false;
    Waiter* waiter = waiters_.back();
    waiters_.pop_back();
    waiter->chosen = true;
    waiter->wake_up.notify_one();
    return true;
  }

  void notify_all() {
    while (notify_one()) {
    }
  }

 private:
  struct Waiter {
    std::condition_variable wake_up;
    bool chosen = false;
  };

  std::vector<Waiter*> waiters_;
};

}  // namespace workerpool::detail

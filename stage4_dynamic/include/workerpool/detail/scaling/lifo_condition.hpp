#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/wait_until.hpp>

namespace workerpool::detail {

// A condition variable that wakes the thread that began to wait last.
//
// Woken in turn, eight workers share a trickle of tasks and none is ever idle for long enough to
// retire. Woken last-in, first-out, one of them takes the trickle, with its caches still warm.
//
// Every call needs the mutex that the waiters use.
class LifoCondition {
 public:
  void wait(std::unique_lock<std::mutex>& lock) { wait_until(lock, no_deadline); }

  // Never wakes spuriously: `no_timeout` means that a notify chose this thread.
  std::cv_status wait_until(std::unique_lock<std::mutex>& lock, Deadline deadline) {
    Waiter me(waiters_);
    const bool chosen = detail::wait_until(me.wake_up, lock, deadline, [&] { return me.chosen; });
    return chosen ? std::cv_status::no_timeout : std::cv_status::timeout;
  }

  void notify_one() {
    if (waiters_.empty()) return;
    Waiter* waiter = waiters_.back();
    waiters_.pop_back();
    waiter->chosen = true;
    waiter->wake_up.notify_one();
  }

  void notify_all() {
    while (!waiters_.empty()) notify_one();
  }

 private:
  // On the stack of waiters from its construction until it is chosen or destroyed.
  struct Waiter {
    explicit Waiter(std::vector<Waiter*>& waiters) : stack(waiters) { stack.push_back(this); }

    ~Waiter() {
      if (!chosen) std::erase(stack, this);
    }

    std::vector<Waiter*>& stack;
    std::condition_variable wake_up;
    bool chosen = false;
  };

  std::vector<Waiter*> waiters_;
};

}  // namespace workerpool::detail

#pragma once

#include <condition_variable>
#include <mutex>

#include <workerpool/deadline.hpp>

namespace workerpool::detail {

// Waits until `ready()` holds, and returns false if the deadline comes first.
template <class Condition, class Predicate>
bool wait_until(Condition& condition, std::unique_lock<std::mutex>& lock, Deadline deadline,
                Predicate ready) {
  while (!ready()) {
    if (deadline == no_deadline) {
      condition.wait(lock);
    } else if (deadline == no_wait) {
      return false;
    } else if (condition.wait_until(lock, deadline) == std::cv_status::timeout) {
      return ready();
    }
  }
  return true;
}

}  // namespace workerpool::detail

#pragma once

#include <mutex>

namespace foundations {

// A count that any number of threads may use at once. It starts at 0, and never goes below 0.
//
// mutex_ guards count_. Every amount must be 0 or more.
class Counter {
 public:
  // Raises the count by `amount`.
  void add(int amount) {
    const std::lock_guard lock(mutex_);
    count_ += amount;
  }

  // Lowers the count by `amount` and returns true. If it is less than that, only returns false.
  bool take_if_at_least(int amount) {
    const std::lock_guard lock(mutex_);
    if (count_ < amount) return false;
    count_ -= amount;
    return true;
  }

  // The count as it was at some moment during the call.
  int value() {
    const std::lock_guard lock(mutex_);
    return count_;
  }

 private:
  std::mutex mutex_;
  int count_ = 0;
};

}  // namespace foundations

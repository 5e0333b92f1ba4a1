#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace comparison {

// A count of permits. It is not std::counting_semaphore because, in libstdc++ 12, that one can
// sleep while a permit is free.
//
// mutex_ guards permits_.
class Semaphore {
 public:
  explicit Semaphore(std::size_t permits) : permits_(permits) {}

  // Blocks until a permit is free, and takes it.
  void acquire() {
    std::unique_lock lock(mutex_);
    released_.wait(lock, [this] { return permits_ > 0; });
    --permits_;
  }

  // Never waits. False if no permit is free.
  [[nodiscard]] bool try_acquire() {
    const std::lock_guard lock(mutex_);
    if (permits_ == 0) return false;
    --permits_;
    return true;
  }

  // Any thread may release a permit, not only the one that took it.
  void release() {
    const std::lock_guard lock(mutex_);
    ++permits_;
    released_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::size_t permits_;
};

}  // namespace comparison

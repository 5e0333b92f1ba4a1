#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include <workerpool/deadline.hpp>

namespace workerpool::detail {

// Knows when a pool is idle: when as many tasks have finished as its queue has ever taken in.
// An empty queue would not do, because the last tasks to leave it may still be running.
//
// mutex_ guards finished_ and waiters_. It is taken before the queue's lock, never after.
template <class Queue>
class IdleWatch {
 public:
  explicit IdleWatch(const Queue& queue) : queue_(queue) {}

  // Call for every task that leaves the queue, once it has run or been dropped.
  void count_finished(std::uint64_t tasks) {
    const std::lock_guard lock(mutex_);
    finished_ += tasks;
    if (waiters_ > 0 && idle()) became_idle_.notify_all();
  }

  // Returns false if the deadline comes first.
  bool wait_until(Deadline deadline) {
    std::unique_lock lock(mutex_);
    ++waiters_;
    const bool is_idle =
        detail::wait_until(became_idle_, lock, deadline, [this] { return idle(); });
    --waiters_;
    return is_idle;
  }

 private:
  bool idle() const { return finished_ == queue_.total_sent(); }

  const Queue& queue_;
  std::mutex mutex_;
  std::condition_variable became_idle_;
  std::uint64_t finished_ = 0;
  std::size_t waiters_ = 0;
};

}  // namespace workerpool::detail

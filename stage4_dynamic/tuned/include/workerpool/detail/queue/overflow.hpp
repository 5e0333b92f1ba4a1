#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/queue/ring.hpp>
#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/sweeper.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// The tasks that were accepted although the ring was full, in order.
//
// While there are any the ring is `reserved`: other senders find it full, and it is refilled
// from here when it runs dry. So workers only ever read the ring, and the order holds.
//
// mutex_ guards the members after it, and every change to in_use_ and the `reserved` flag.
// in_use_ repeats that flag on a cache line that senders do not write.
class Overflow {
 public:
  static constexpr std::uint64_t no_limit = UINT64_MAX;

  explicit Overflow(Ring<Task>& ring) : ring_(ring) { tasks_.reserve(tuning::overflow_room); }

  // Answers `full` if total_kept has reached the limit.
  Status push(Task& task, std::uint64_t limit) {
    const auto lock = lock_soon(mutex_);
    // The only step that can throw comes before any change to the ring.
    if (tasks_.size() == tasks_.capacity()) tasks_.reserve(2 * tasks_.size() + 1);
    if (!in_use_) {
      in_use_ = true;
      ring_.raise(Ring<Task>::reserved);
    }
    const bool closed = ring_.is(Ring<Task>::closed);
    if (closed || kept() >= limit) {  // No other sender can change that count now.
      move_to_ring();
      return closed ? Status::closed : Status::full;
    }
    swept_ += sweeper_.sweep_if_due(tasks_, moved_);
    tasks_.push_back(std::move(task));
    return Status::ok;
  }

  // Call before taking the ring to be empty or full. Returns true if it may have changed.
  bool refill_ring() {
    if (!in_use_) return false;
    const auto lock = lock_soon(mutex_);
    move_to_ring();
    return true;
  }

  // The rest cover the ring as well, since tasks move across under the lock.

  // For a closed ring. If this throws, it has taken nothing.
  std::vector<Task> take_all() {
    const std::lock_guard lock(mutex_);
    std::vector<Task> all;
    all.reserve(ring_.size() + waiting());
    ring_.take_all(all);
    dropped_ += waiting();
    while (waiting() > 0) all.push_back(std::move(tasks_[moved_++]));
    return all;
  }

  std::size_t total_size() const {
    if (!in_use_) return ring_.size();
    const std::lock_guard lock(mutex_);
    return ring_.size() + waiting();
  }

  std::uint64_t total_sent() const {
    const std::lock_guard lock(mutex_);
    return kept() + swept_;
  }

  // Those that were not swept away as spent.
  std::uint64_t total_kept() const {
    const std::lock_guard lock(mutex_);
    return kept();
  }

 private:
  std::size_t waiting() const { return tasks_.size() - moved_; }
  std::uint64_t kept() const { return ring_.pushed() + waiting() + dropped_; }

  // These tasks were accepted before any close, so neither flag may refuse them.
  void move_to_ring() {
    while (waiting() > 0 && ring_.try_push(tasks_[moved_], 0) == Status::ok) ++moved_;
    if (moved_ >= waiting()) close_gap();
    if (waiting() > 0) return;
    ring_.lower(Ring<Task>::reserved);
    in_use_ = false;
  }

  // A std::deque would allocate as tasks passed through it. This keeps its memory, unless a burst
  // has made it large.
  void close_gap() {
    tasks_.erase(tasks_.begin(), tasks_.begin() + static_cast<std::ptrdiff_t>(moved_));
    moved_ = 0;
    if (tasks_.empty() && tasks_.capacity() > worker_limit) tasks_ = std::vector<Task>();
  }

  Ring<Task>& ring_;
  std::atomic<bool> in_use_ = false;
  alignas(tuning::cache_line) mutable std::mutex mutex_;
  std::vector<Task> tasks_;
  std::size_t moved_ = 0;  // So many of tasks_, at the front, have gone already.
  Sweeper sweeper_;
  std::uint64_t swept_ = 0;
  std::uint64_t dropped_ = 0;  // By take_all.
};

}  // namespace workerpool::detail

#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/queue/ring.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/detail/wait_until.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// Where senders sleep while the ring is full.
//
// They stand in line, and only the one at the front watches the ring. It sleeps until a given
// number of tasks have been popped:
//
//   the front sender              a worker
//   1. sets wake_at_              1. claims a task
//   2. reads the number popped    2. reads wake_at_
//
// All four steps are sequentially consistent, so at least one side sees the other's first step.
// mutex_ guards front_taken_ and every change to wake_at_.
class BlockedSenders {
 public:
  explicit BlockedSenders(const Ring<Task>& ring) : ring_(ring) {}

  // Waking for every freed cell would cost a system call per task. So a sender naps until the
  // ring is half empty, and only if the nap runs out asks to be woken for a single cell.
  template <class TryPush>
  Status wait_to_push(Deadline deadline, TryPush try_push) {
    const Front front(*this, deadline);
    Status status = try_push();
    if (!front.reached()) return status;
    for (bool nap = true; status == Status::full && Clock::now() < deadline; status = try_push()) {
      const Deadline end_of_nap = std::min<Deadline>(deadline, Clock::now() + tuning::longest_nap);
      nap = nap ? sleep_until(end_of_nap, ring_.capacity() / 2)
                : sleep_until(deadline, ring_.capacity() - 1);
    }
    return status;
  }

  // Call after every pop.
  void wake_if_due() {
    if (due()) [[unlikely]] {
      wake();
    }
  }

  // Call after closing the ring.
  void wake() {
    {
      const std::lock_guard lock(mutex_);
      if (due()) wake_at_ = never;  // Spares the pops that come before the sender is up.
    }
    room_.notify_one();
  }

 private:
  static constexpr std::uint64_t never = UINT64_MAX;

  bool due() const {
    const std::uint64_t wake_at = wake_at_;
    return wake_at != never && ring_.popped() >= wake_at;
  }

  // Until at most `left` of the tasks now in the ring remain. False if the deadline comes first.
  bool sleep_until(Deadline deadline, std::size_t left) {
    const std::uint64_t target = std::max<std::uint64_t>(ring_.pushed(), left) - left;
    const auto can_answer = [&] {
      return ring_.popped() >= target || ring_.is(Ring<Task>::closed);
    };
    std::unique_lock lock(mutex_);
    wake_at_ = target;
    const bool woken = wait_until(room_, lock, deadline, can_answer);
    wake_at_ = never;
    return woken;
  }

  // Waits in line, and then holds the front until it is destroyed, however the sender leaves.
  class Front {
   public:
    Front(BlockedSenders& senders, Deadline deadline) : senders_(senders) {
      std::unique_lock lock(senders_.mutex_);
      reached_ = wait_until(senders_.line_, lock, deadline, [&] { return !senders_.front_taken_; });
      if (reached_) senders_.front_taken_ = true;
    }

    Front(const Front&) = delete;
    Front& operator=(const Front&) = delete;

    ~Front() {
      if (!reached_) return;
      {
        const std::lock_guard lock(senders_.mutex_);
        senders_.front_taken_ = false;
      }
      senders_.line_.notify_one();
    }

    bool reached() const { return reached_; }

   private:
    BlockedSenders& senders_;
    bool reached_ = false;
  };

  const Ring<Task>& ring_;
  std::atomic<std::uint64_t> wake_at_ = never;
  alignas(tuning::cache_line) std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable line_;
  bool front_taken_ = false;
};

}  // namespace workerpool::detail

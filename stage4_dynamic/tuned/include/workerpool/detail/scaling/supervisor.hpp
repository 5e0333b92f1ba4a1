#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/scaling/scaling.hpp>
#include <workerpool/detail/scaling/thread_set.hpp>
#include <workerpool/detail/task_queue.hpp>

namespace workerpool::detail {

// The thread that starts the workers that a pool asks for, and joins those that have retired.
//
// A new thread inherits its signal mask, cores and priority from the thread that starts it. So a
// submit only asks: every worker descends from the pool's constructor, or from its first resize.
//
// mutex_ guards thread_, requested_, leaving_ and stopping_. It is taken after the queue's lock.
class Supervisor {
 public:
  // `work` is a worker's whole life. A stand-in retires as soon as it finds the queue empty.
  Supervisor(TaskQueue& queue, std::function<void(bool stand_in)> work)
      : queue_(queue), work_(std::move(work)) {}

  // Starts a worker from the calling thread, or throws.
  void start_worker() {
    workers_.start([this] {
      work_(/*stand_in=*/false);
      const std::lock_guard lock(mutex_);
      ++leaving_;
      changed_.notify_one();
    });
  }

  // Starts the supervisor's own thread if it has none yet, or throws. A fixed pool needs none.
  void start() {
    const std::lock_guard lock(mutex_);
    if (!stopping_ && !thread_.joinable()) thread_ = std::thread([this] { supervise(); });
  }

  void request_worker() {
    const std::lock_guard lock(mutex_);
    ++requested_;
    changed_.notify_one();
  }

  // For a stand-in, before each task: it is the supervisor's thread, so nobody else will try.
  void retry_requests() {
    if (Clock::now() < next_retry_) return;
    while (has_request() && try_start_worker()) {
    }
    next_retry_ = Clock::now() + shortest_pause;
  }

  // For a closed, idle pool. The first caller joins; call_once holds the others.
  void join_all() {
    std::call_once(joined_, [this] {
      {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
        changed_.notify_one();
      }
      if (thread_.joinable()) thread_.join();
      withdraw_requests();
      workers_.join_all();
    });
  }

 private:
  static constexpr std::chrono::milliseconds shortest_pause{1};
  static constexpr std::chrono::milliseconds longest_pause{128};
  static constexpr std::chrono::milliseconds time_between_joins{10};

  void supervise() {
    std::chrono::milliseconds pause = shortest_pause;
    while (wait_for_request()) {
      if (try_start_worker()) {
        pause = shortest_pause;
        continue;
      }
      // The system has no thread to give. If that lasts, and there is no worker, be the worker.
      if (pause == longest_pause && has_no_worker()) {
        count_request_met();
        work_(/*stand_in=*/true);
      }
      back_off(pause);
      pause = (std::min)(2 * pause, longest_pause);
    }
  }

  // Joins retired workers meanwhile. Returns false once the pool is stopping.
  bool wait_for_request() {
    std::unique_lock lock(mutex_);
    while (true) {
      if (leaving_ > 0) leaving_ -= workers_.join_ended();
      if (stopping_ || requested_ > 0) return !stopping_;
      if (leaving_ == 0) {
        changed_.wait(lock);
      } else {
        changed_.wait_for(lock, time_between_joins);  // An ended thread cannot notify anyone.
      }
    }
  }

  bool try_start_worker() {
    try {
      start_worker();
    } catch (const std::exception&) {
      return false;
    }
    count_request_met();
    return true;
  }

  bool has_request() {
    const std::lock_guard lock(mutex_);
    return requested_ > 0;
  }

  bool has_no_worker() {
    const std::lock_guard lock(mutex_);
    return workers_.size() == leaving_;
  }

  void count_request_met() {
    const std::lock_guard lock(mutex_);
    --requested_;
  }

  // Stops the pool from growing for a while. Afterwards it asks again for what it still needs.
  void back_off(std::chrono::milliseconds pause) {
    withdraw_requests();
    {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, pause, [this] { return stopping_; });
    }
    queue_.rescale([](Scaling& scaling) { scaling.resume(); });
  }

  void withdraw_requests() {
    queue_.rescale([this](Scaling& scaling) {
      const std::lock_guard lock(mutex_);
      scaling.pause(std::exchange(requested_, 0));
    });
  }

  TaskQueue& queue_;
  const std::function<void(bool)> work_;
  ThreadSet workers_;
  std::once_flag joined_;
  Deadline next_retry_ = no_wait;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::thread thread_;
  std::size_t requested_ = 0;  // Asked for, and not started yet.
  std::size_t leaving_ = 0;    // Retired, and not joined yet.
  bool stopping_ = false;
};

}  // namespace workerpool::detail

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/scaling/limits.hpp>
#include <workerpool/options.hpp>

namespace workerpool::detail {

// The rules for when a worker is added and when one retires. It has no lock and no threads: its
// owner holds one lock around looking at the queue and calling it.
//
// A worker counts, as an idle one, from the moment that it is asked for. Were it counted only once
// its thread had started, every submit in between would ask for another.
class Scaling {
 public:
  static constexpr std::size_t never = SIZE_MAX;

  // The minimum is counted at once, and the pool's constructor starts it.
  Scaling(const Options& options, std::function<void()> request_worker)
      : request_worker_(std::move(request_worker)),
        threshold_(checked_threshold(options)),
        idle_timeout_(checked_idle_timeout(options)),
        limits_(checked_limits(options.min_workers, options.max_workers)) {}

  // The backlog is the queued tasks that no idle worker is going to take.
  void grow_if_needed(std::size_t queued, std::size_t idle) {
    std::size_t backlog = queued > idle ? queued - idle : 0;
    while (backlog >= backlog_to_grow()) {
      ++workers_;
      if (workers_ > peak_) peak_ = workers_;
      request_worker_();
      if (backlog > 0) --backlog;
    }
  }

  // The smallest backlog that calls for one more worker.
  std::size_t backlog_to_grow() const {
    if (paused_ || workers_ >= limits_.most) return never;
    if (workers_ < limits_.fewest && !closed_) return 0;
    return workers_ == 0 ? 1 : threshold_;
  }

  // After a resize. The next worker to ask retires, even if tasks are queued.
  bool has_surplus() const { return workers_ > limits_.most; }

  // A worker takes this deadline as it becomes idle, and passes it to the next two.
  Deadline idle_deadline() const { return deadline_after(idle_timeout_); }

  // For a worker that has found the queue empty.
  bool may_retire(Deadline idle_deadline) const {
    return closed_ || (workers_ > limits_.fewest && Clock::now() >= idle_deadline);
  }

  // At the minimum a worker needs no alarm: the pool cannot grow without waking it first.
  Deadline wake_at(Deadline idle_deadline) const {
    return workers_ > limits_.fewest ? idle_deadline : no_deadline;
  }

  void retire() { --workers_; }
  void set_limits(WorkerLimits limits) { limits_ = limits; }
  void close() { closed_ = true; }

  // Forgets workers that were asked for and will not come, and asks for no more until `resume`.
  void pause(std::size_t unstarted) {
    workers_ -= unstarted;
    paused_ = true;
  }

  void resume() { paused_ = false; }

  WorkerLimits limits() const { return limits_; }
  std::size_t workers() const { return workers_; }
  std::size_t peak() const { return peak_; }

 private:
  const std::function<void()> request_worker_;
  const std::size_t threshold_;
  const std::chrono::milliseconds idle_timeout_;
  WorkerLimits limits_;
  std::size_t workers_ = limits_.fewest;
  std::size_t peak_ = workers_;
  bool paused_ = false;
  bool closed_ = false;
};

}  // namespace workerpool::detail

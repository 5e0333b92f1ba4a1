#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>

#include <workerpool/channel.hpp>
#include <workerpool/deadline.hpp>
#include <workerpool/detail/wait_until.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// A channel that counts each task until it has finished, and not only until it is received.
//
// That count says when the pool is idle, and when it is full: there is a place for a task on each
// worker, even one that has yet to wake, and `capacity` places more.
//
// The channel's mutex also guards unfinished_.
class TaskQueue : private Channel<Task> {
 public:
  TaskQueue(std::size_t workers, std::size_t capacity)
      : Channel(capacity), places_(workers + capacity) {}

  using Channel::begin;
  using Channel::close;
  using Channel::end;

  // Waits for a place until the deadline. Takes the task only if the answer is `ok`.
  Status send_until(Task& task, Deadline deadline) {
    std::unique_lock lock(mutex_);
    return counted(push(lock, task, deadline, [this] { return unfinished_ < places_; }));
  }

  // For a sender that is also a worker, and so must not wait for room. Never answers `full`.
  Status send_past_capacity(Task& task) {
    std::unique_lock lock(mutex_);
    return counted(push(lock, task, no_wait, [] { return true; }));
  }

  // Empties a closed queue in one step. If that throws, it has taken nothing.
  std::deque<Task> take_all() {
    std::deque<Task> all;
    const std::lock_guard lock(mutex_);
    all.swap(items_);
    return all;
  }

  // Call for every task that leaves the queue, once it has run or been dropped.
  void count_finished(std::size_t tasks) {
    const std::lock_guard lock(mutex_);
    unfinished_ -= tasks;
    if (unfinished_ < places_) not_full_.notify_one();
    if (unfinished_ == 0) idle_.notify_all();
  }

  // Returns false if the deadline comes first.
  bool wait_until_idle(Deadline deadline) {
    std::unique_lock lock(mutex_);
    return wait_until(idle_, lock, deadline, [this] { return unfinished_ == 0; });
  }

 private:
  Status counted(Status status) {
    if (status == Status::ok) ++unfinished_;
    return status;
  }

  const std::size_t places_;
  std::size_t unfinished_ = 0;  // Queued or running.
  std::condition_variable idle_;
};

}  // namespace workerpool::detail

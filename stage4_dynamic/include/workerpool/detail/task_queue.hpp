#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include <workerpool/channel.hpp>
#include <workerpool/deadline.hpp>
#include <workerpool/detail/outcome.hpp>
#include <workerpool/detail/pool_id.hpp>
#include <workerpool/detail/scaling/scaling.hpp>
#include <workerpool/detail/sweeper.hpp>
#include <workerpool/detail/wait_until.hpp>
#include <workerpool/detail/worker.hpp>
#include <workerpool/metrics.hpp>
#include <workerpool/options.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// A channel that counts each task until it has finished, and decides how many workers it needs.
//
// The channel's mutex guards everything here. So queueing a task and deciding to grow are one
// step, as are finding the queue empty and retiring, and no task is left without a worker.
class TaskQueue : private Channel<Task> {
 public:
  // `request_worker` is called under the lock, and must lead to one more thread in `serve`.
  TaskQueue(const Options& options, std::function<void()> request_worker)
      : Channel(options.queue_capacity), scaling_(options, std::move(request_worker)) {}

  const PoolId& id() const { return id_; }

  // Waits for a place until the deadline. Takes the task only if the answer is `ok`.
  Status send_until(Task& task, Deadline deadline) {
    std::unique_lock lock(mutex_);
    return counted(push(lock, task, deadline, [this] { return has_room(); }));
  }

  // For a sender that is also a worker, and so must not wait for room. Never answers `full`.
  Status send_past_capacity(Task& task) {
    std::unique_lock lock(mutex_);
    unfinished_ -= sweeper_.sweep_if_due(items_, places());
    return counted(push(lock, task, no_wait, [] { return true; }));
  }

  // Passes one task after another to `run`, with no lock held, until the worker retires.
  template <class Run>
  void serve(const Worker& worker, Run run) {
    std::unique_lock lock(mutex_);
    announce_if_idle();  // The start hook may have run a job.
    while (std::optional<Task> task = take(lock, worker)) {
      ++totals_.running;
      lock.unlock();
      const Outcome outcome = run(*task);
      lock.lock();
      --totals_.running;
      count(outcome);
      finish(1);
    }
    scaling_.retire();
  }

  // Changes the rules, and lets everyone who waits look at them again.
  template <class Change>
  void rescale(Change change) {
    const std::lock_guard lock(mutex_);
    change(scaling_);
    grow_if_needed();
    not_empty_.notify_all();
    not_full_.notify_all();
  }

  void close() {
    Channel::close();
    rescale([](Scaling& scaling) { scaling.close(); });
  }

  // Empties a closed queue in one step. If that throws, it has taken nothing.
  std::deque<Task> take_all() {
    std::deque<Task> all;
    const std::lock_guard lock(mutex_);
    all.swap(items_);
    return all;
  }

  // `cancelled` tasks will never start, and `dropped` ones have left by way of take_all.
  void count_cancelled(std::size_t cancelled, std::size_t dropped) {
    const std::lock_guard lock(mutex_);
    totals_.cancelled += cancelled;
    finish(dropped);
  }

  // For the worker that ran a job, whether it took the job's ticket or was waiting for it.
  void count_job(Outcome outcome) {
    const std::lock_guard lock(mutex_);
    count(outcome);
  }

  // Returns false if the deadline comes first.
  bool wait_until_idle(Deadline deadline) {
    std::unique_lock lock(mutex_);
    return wait_until(idle_, lock, deadline, [this] { return is_idle(); });
  }

  WorkerLimits limits() const {
    const std::lock_guard lock(mutex_);
    return scaling_.limits();
  }

  Metrics metrics() const {
    const std::lock_guard lock(mutex_);
    Metrics metrics = totals_;
    metrics.workers = scaling_.workers();
    metrics.peak_workers = scaling_.peak();
    metrics.queued = items_.size();
    return metrics;
  }

 private:
  // The rest need the lock.

  // There is a place for a task on each worker that the pool may have, and `capacity` places more.
  // After a shrink more than that may be running, and then a place in the queue is still room.
  std::size_t places() const { return scaling_.limits().most + capacity_; }
  bool has_room() const { return unfinished_ < places() || items_.size() < capacity_; }

  Status counted(Status status) {
    if (status == Status::ok) {
      ++totals_.accepted;
      ++unfinished_;
      grow_if_needed();
    } else {
      ++totals_.rejected;
    }
    return status;
  }

  void grow_if_needed() {
    scaling_.grow_if_needed(items_.size(), scaling_.workers() - totals_.running);
  }

  // Waits for the next task. Returns nullopt if the worker is to retire instead.
  std::optional<Task> take(std::unique_lock<std::mutex>& lock, const Worker& worker) {
    const Deadline idle_deadline = scaling_.idle_deadline();
    while (!scaling_.has_surplus()) {
      if (!items_.empty()) return pop();
      if (worker.stand_in || scaling_.may_retire(idle_deadline)) break;
      not_empty_.wait_until(lock, scaling_.wake_at(idle_deadline));
    }
    return std::nullopt;
  }

  void count(Outcome outcome) {
    if (outcome == Outcome::completed) ++totals_.completed;
    if (outcome == Outcome::failed) ++totals_.failed;
  }

  void finish(std::size_t tasks) {
    unfinished_ -= tasks;
    if (has_room()) not_full_.notify_one();
    announce_if_idle();
  }

  // A job can still be running, or being cancelled, after a worker has thrown its ticket away.
  bool is_idle() const {
    return unfinished_ == 0 &&
           totals_.accepted == totals_.completed + totals_.failed + totals_.cancelled;
  }

  void announce_if_idle() {
    if (is_idle()) idle_.notify_all();
  }

  const PoolId id_{this};
  Scaling scaling_;
  Sweeper sweeper_;
  Metrics totals_;
  std::size_t unfinished_ = 0;  // Queued or running.
  std::condition_variable idle_;
};

}  // namespace workerpool::detail

#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <iterator>
#include <memory>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include <workerpool/channel.hpp>
#include <workerpool/deadline.hpp>
#include <workerpool/error_handler.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/future.hpp>
#include <workerpool/idle_watch.hpp>
#include <workerpool/job.hpp>
#include <workerpool/own_task.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>
#include <workerpool/ticket.hpp>

namespace workerpool {

// A fixed number of threads that run tasks from one bounded queue.
//
// Life cycle, one way: open -> draining (close was called) -> stopped (the workers are joined).
// The pool has no lock of its own, and no call waits when one of the pool's own tasks makes it.
class Pool {
 public:
  Pool(std::size_t workers, std::size_t queue_capacity, ErrorHandler on_error = {})
      : tasks_(queue_capacity), on_error_(std::move(on_error)) {
    detail::in_range("workers", workers, 1, detail::worker_limit);
    try {
      while (threads_.size() < workers) threads_.emplace_back([this] { work(); });
    } catch (...) {
      close();  // No destructor will run, and an unjoined std::thread ends the process.
      throw;
    }
  }

  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  // Unlike close, lets running tasks go on submitting until the work has run out.
  ~Pool() {
    if (in_own_task()) detail::abort_destroyed_by_own_task();
    idle_.wait_until(forever);
    close();
  }

  // Blocks while the queue is full. Throws PoolClosed if the pool is closed first.
  // From one of the pool's own tasks, goes past the capacity instead of blocking.
  void submit(Task task) {
    if (!task) detail::throw_empty_task();
    const Status status = in_own_task() ? send_from_own_task(task) : offer(task, forever);
    if (status == Status::closed) throw PoolClosed();
  }

  // As submit, but what the task returns or throws goes to the future.
  template <class F, class R = std::remove_cvref_t<std::invoke_result_t<std::decay_t<F>&>>>
  [[nodiscard]] Future<R> async(F&& function) {
    if (detail::is_null(function)) detail::throw_empty_task();
    using Job = detail::JobCalling<R, std::decay_t<F>>;
    auto job = std::make_shared<Job>(this, std::forward<F>(function));
    submit(detail::Ticket(job));
    return Future<R>(std::move(job));
  }

  // Never waits. Unless the answer is `ok`, the task is still the caller's.
  [[nodiscard]] Status try_submit(Task&& task) {
    return try_submit_for(std::move(task), std::chrono::seconds(0));
  }

  // Waits for room, and answers `full` if the time runs out.
  [[nodiscard]] Status try_submit_for(Task&& task, std::chrono::duration<double> timeout) {
    if (!task) detail::throw_empty_task();
    return offer(task, in_own_task() ? no_wait : deadline_after(timeout));
  }

  // Returns once no task is queued or running. The pool stays open.
  void wait_idle() {
    if (in_own_task()) detail::throw_waits_for_itself();
    idle_.wait_until(forever);
  }

  // Stops intake and returns once every accepted task has run. Calls may repeat, and overlap.
  void close() { close_until(forever); }

  // As close, but returns false if the drain outlasts the timeout. The drain goes on.
  [[nodiscard]] bool close_for(std::chrono::duration<double> timeout) {
    return close_until(deadline_after(timeout));
  }

  // Drops the queued tasks, waits for the running ones, and returns the number dropped.
  std::size_t close_now() {
    tasks_.close();
    std::deque<Task> dropped = tasks_.take_all();
    const auto count =
        static_cast<std::size_t>(std::ranges::count_if(dropped, detail::Ticket::cancel));
    idle_.count_finished(dropped.size());
    dropped.clear();  // After the counting, since a capture's destructor may wait on the pool.
    close();
    return count;
  }

 private:
  bool in_own_task() const { return detail::current_pool == this; }

  Status offer(Task& task, Deadline deadline) { return tasks_.send_until(task, deadline); }

  Status send_from_own_task(Task& task) {
    const Status status = tasks_.send_until(task, no_wait);
    if (status != Status::full) return status;
    sweep_spent_tasks();
    return tasks_.send_past_capacity(task);
  }

  // A recursion leaves a spent task behind for every call. Sweeping each time the excess has
  // doubled keeps the queue in step with the depth, at a constant cost per task.
  void sweep_spent_tasks() {
    if (--sends_until_sweep_ > 0) return;
    idle_.count_finished(tasks_.drop_excess_if(detail::Ticket::is_spent));
    sends_until_sweep_ = std::ssize(tasks_) - static_cast<std::ptrdiff_t>(tasks_.capacity());
  }

  void work() {
    detail::current_pool = this;
    for (Task& task : tasks_) {
      run(task);
      idle_.count_finished(1);
    }
  }

  void run(Task& task) {
    detail::run_guarded(task, on_error_);
    task = nullptr;  // The captures go before the task counts as finished.
  }

  bool close_until(Deadline deadline) {
    tasks_.close();
    if (in_own_task() || !idle_.wait_until(deadline)) return false;
    join_workers();
    return true;
  }

  // The first caller joins; call_once holds the others until it has finished.
  void join_workers() {
    std::call_once(joined_, [this] {
      for (std::thread& thread : threads_) thread.join();
    });
  }

  Channel<Task> tasks_;
  detail::IdleWatch<Channel<Task>> idle_{tasks_};
  const ErrorHandler on_error_;
  std::atomic<std::ptrdiff_t> sends_until_sweep_ = 0;
  std::vector<std::thread> threads_;
  std::once_flag joined_;
};

}  // namespace workerpool

#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <workerpool/channel.hpp>
#include <workerpool/deadline.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/own_task.hpp>
#include <workerpool/detail/pool_id.hpp>
#include <workerpool/detail/run_guarded.hpp>
#include <workerpool/detail/task_queue.hpp>
#include <workerpool/detail/ticket.hpp>
#include <workerpool/detail/typed_job.hpp>
#include <workerpool/error_handler.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/future.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool {

// A fixed number of threads that run tasks from one bounded queue.
//
// Life cycle, one way: open -> draining (close was called) -> stopped (the workers are joined).
// The pool has no lock of its own, and no call waits when one of the pool's own tasks makes it.
class Pool {
 public:
  Pool(std::size_t workers, std::size_t queue_capacity, ErrorHandler on_error = {})
      : tasks_(workers, queue_capacity), on_error_(std::move(on_error)) {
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
    tasks_.wait_until_idle(no_deadline);
    close();
  }

  // Blocks while the pool is full. Throws PoolClosed if the pool is closed first.
  // From one of the pool's own tasks, goes past the capacity instead of blocking.
  void submit(Task task) {
    if (!task) detail::throw_empty_task();
    const Status status =
        in_own_task() ? tasks_.send_past_capacity(task) : tasks_.send_until(task, no_deadline);
    if (status == Status::closed) throw PoolClosed();
  }

  // Never waits. Unless the answer is `ok`, the task is still the caller's.
  [[nodiscard]] Status try_submit(Task&& task) {
    return try_submit_for(std::move(task), std::chrono::seconds(0));
  }

  // Waits for room, and answers `full` if the time runs out.
  [[nodiscard]] Status try_submit_for(Task&& task, std::chrono::duration<double> timeout) {
    if (!task) detail::throw_empty_task();
    const Deadline deadline = in_own_task() ? no_wait : deadline_after(timeout);
    return tasks_.send_until(task, deadline);
  }

  // As submit, but what `function(arguments...)` returns or throws goes to the future.
  template <class F, class... Arguments>
  [[nodiscard]] auto async(F&& function, Arguments&&... arguments)
      -> Future<detail::ResultOf<F, Arguments...>> {
    auto job =
        detail::make_job(id_, std::forward<F>(function), std::forward<Arguments>(arguments)...);
    submit(detail::Ticket(job));
    return Future<detail::ResultOf<F, Arguments...>>(std::move(job));
  }

  // As async, but returns nullopt instead of waiting when the pool is full.
  template <class F, class... Arguments>
  [[nodiscard]] auto try_async(F&& function, Arguments&&... arguments)
      -> std::optional<Future<detail::ResultOf<F, Arguments...>>> {
    auto job =
        detail::make_job(id_, std::forward<F>(function), std::forward<Arguments>(arguments)...);
    const Status status = try_submit(detail::Ticket(job));
    if (status == Status::closed) throw PoolClosed();
    if (status == Status::full) return std::nullopt;
    return Future<detail::ResultOf<F, Arguments...>>(std::move(job));
  }

  // Returns once no task is queued or running. The pool stays open.
  void wait_idle() {
    if (in_own_task()) detail::throw_waits_for_itself();
    tasks_.wait_until_idle(no_deadline);
  }

  // Stops intake and returns once every accepted task has run. Calls may repeat, and overlap.
  void close() { close_until(no_deadline); }

  // As close, but returns false if the drain outlasts the timeout. The drain goes on.
  [[nodiscard]] bool close_for(std::chrono::duration<double> timeout) {
    return close_until(deadline_after(timeout));
  }

  // Drops the queued tasks, waits for the running ones, and returns the number dropped.
  std::size_t close_now() {
    tasks_.close();
    auto dropped = tasks_.take_all();
    const std::size_t count = detail::abandon_all(dropped);
    tasks_.count_finished(dropped.size());
    dropped.clear();  // After the counting, since a capture's destructor may wait on the pool.
    close();
    return count;
  }

 private:
  friend detail::PoolId id_of(const Pool& pool) { return pool.id_; }

  bool in_own_task() const { return id_.owns_this_thread(); }

  void work() {
    id_.adopt_this_thread();
    for (Task& task : tasks_) {
      run(task);
      tasks_.count_finished(1);
    }
  }

  void run(Task& task) {
    detail::run_guarded(task, on_error_);
    task = nullptr;  // The captures go before the task counts as finished.
  }

  bool close_until(Deadline deadline) {
    tasks_.close();
    if (in_own_task() || !tasks_.wait_until_idle(deadline)) return false;
    join_workers();
    return true;
  }

  // The first caller joins; call_once holds the others until it has finished.
  void join_workers() {
    std::call_once(joined_, [this] {
      for (std::thread& thread : threads_) thread.join();
    });
  }

  const detail::PoolId id_{this};
  detail::TaskQueue tasks_;
  const ErrorHandler on_error_;
  std::vector<std::thread> threads_;
  std::once_flag joined_;
};

}  // namespace workerpool

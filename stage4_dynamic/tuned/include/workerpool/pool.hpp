#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>

#include <workerpool/channel.hpp>
#include <workerpool/deadline.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/outcome.hpp>
#include <workerpool/detail/own_task.hpp>
#include <workerpool/detail/run_guarded.hpp>
#include <workerpool/detail/scaling/supervisor.hpp>
#include <workerpool/detail/task_queue.hpp>
#include <workerpool/detail/ticket.hpp>
#include <workerpool/detail/typed_job.hpp>
#include <workerpool/detail/worker.hpp>
#include <workerpool/error_handler.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/future.hpp>
#include <workerpool/metrics.hpp>
#include <workerpool/options.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool {

// Threads that run tasks from one bounded queue, and come and go with the load.
//
// Life cycle, one way: open -> draining (close was called) -> stopped (the workers are joined).
// The pool has no lock of its own, and no call waits when one of the pool's own tasks makes it.
class Pool {
  enum class EmptyBraces : char {};

 public:
  // Grows and shrinks, with the default options. The second makes `Pool pool({})` mean the same.
  Pool() : Pool(Options{}) {}
  explicit Pool(EmptyBraces /*options*/) : Pool() {}

  // These two have a fixed number of workers.
  explicit Pool(std::integral auto workers)
      : Pool(static_cast<std::size_t>(workers), Options().queue_capacity) {}

  Pool(std::size_t workers, std::size_t queue_capacity, ErrorHandler on_error = {})
      : Pool({.min_workers = detail::in_range("workers", workers, 1, detail::worker_limit),
              .max_workers = workers,
              .queue_capacity = queue_capacity,
              .on_error = std::move(on_error)}) {}

  explicit Pool(Options options)
      : tasks_(options, [this] { supervisor_.request_worker(); }),
        on_error_(std::move(options.on_error)),
        on_worker_start_(std::move(options.on_worker_start)) {
    const detail::WorkerLimits limits = tasks_.limits();
    try {
      if (limits.fewest < limits.most) supervisor_.start();
      for (std::size_t i = 0; i < limits.fewest; ++i) supervisor_.start_worker();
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
    auto job = detail::make_job(tasks_.id(), std::forward<F>(function),
                                std::forward<Arguments>(arguments)...);
    submit(detail::Ticket(job));
    return Future<detail::ResultOf<F, Arguments...>>(std::move(job));
  }

  // As async, but returns nullopt instead of waiting when the pool is full.
  template <class F, class... Arguments>
  [[nodiscard]] auto try_async(F&& function, Arguments&&... arguments)
      -> std::optional<Future<detail::ResultOf<F, Arguments...>>> {
    auto job = detail::make_job(tasks_.id(), std::forward<F>(function),
                                std::forward<Arguments>(arguments)...);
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
    tasks_.count_cancelled(count, dropped.size());
    dropped.clear();  // After the counting, since a capture's destructor may wait on the pool.
    close();
    return count;
  }

  // Takes effect at once, but interrupts no task. A maximum of 0 means what it does in Options.
  void resize(std::size_t min_workers, std::size_t max_workers) {
    const detail::WorkerLimits limits = detail::checked_limits(min_workers, max_workers);
    supervisor_.start();
    tasks_.rescale([limits](detail::Scaling& scaling) { scaling.set_limits(limits); });
  }

  Metrics metrics() const { return tasks_.metrics(); }

 private:
  friend detail::PoolId id_of(const Pool& pool) { return pool.tasks_.id(); }

  bool in_own_task() const { return tasks_.id().owns_this_thread(); }

  void work(bool stand_in) {
    detail::Worker& worker = tasks_.id().adopt_this_thread(stand_in);
    if (on_worker_start_) detail::run_guarded(on_worker_start_, on_error_);
    tasks_.serve(worker, [this, stand_in](Task& task) {
      if (stand_in) supervisor_.retry_requests();
      return run(task);
    });
    worker.retired = true;
  }

  detail::Outcome run(Task& task) {
    const bool returned = detail::run_guarded(task, on_error_);
    const bool was_ticket = detail::is_spent(task);
    task = nullptr;  // The captures go before the task counts as finished.
    if (was_ticket) return detail::Outcome::counted_by_its_job;
    return returned ? detail::Outcome::completed : detail::Outcome::failed;
  }

  bool close_until(Deadline deadline) {
    tasks_.close();
    if (in_own_task() || !tasks_.wait_until_idle(deadline)) return false;
    supervisor_.join_all();
    return true;
  }

  detail::TaskQueue tasks_;
  const ErrorHandler on_error_;
  const std::function<void()> on_worker_start_;
  detail::Supervisor supervisor_{tasks_, [this](bool stand_in) { work(stand_in); }};
};

}  // namespace workerpool

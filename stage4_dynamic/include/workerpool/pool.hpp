#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <workerpool/channel.hpp>
#include <workerpool/crew.hpp>
#include <workerpool/deadline.hpp>
#include <workerpool/error_handler.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/fast/queue.hpp>
#include <workerpool/fast/slab.hpp>
#include <workerpool/future.hpp>
#include <workerpool/idle_watch.hpp>
#include <workerpool/job.hpp>
#include <workerpool/metrics.hpp>
#include <workerpool/options.hpp>
#include <workerpool/own_task.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>
#include <workerpool/task_queue.hpp>
#include <workerpool/thread_set.hpp>
#include <workerpool/ticket.hpp>

namespace workerpool {

// Threads that run tasks from one bounded queue, and come and go with the load.
//
// Life cycle, one way: open -> draining (close was called) -> stopped (the workers are joined).
// The pool has no lock of its own, and no call waits when one of the pool's own tasks makes it.
template <detail::TaskQueue Queue>
class BasicPool {
 public:
  BasicPool(std::size_t workers, std::size_t queue_capacity, ErrorHandler on_error = {})
      : BasicPool({.min_workers = detail::in_range("workers", workers, 1, detail::worker_limit),
                   .max_workers = workers,
                   .queue_capacity = queue_capacity,
                   .on_error = std::move(on_error)}) {}

  explicit BasicPool(Options options)
      : tasks_(options.queue_capacity),
        crew_(tasks_, options, [this] { threads_.start([this] { work(); }); }),
        on_error_(std::move(options.on_error)),
        on_worker_start_(std::move(options.on_worker_start)) {
    try {
      crew_.start_minimum();
    } catch (...) {
      close();  // No destructor will run, and an unjoined std::thread ends the process.
      throw;
    }
  }

  BasicPool(const BasicPool&) = delete;
  BasicPool& operator=(const BasicPool&) = delete;

  // Unlike close, lets running tasks go on submitting until the work has run out.
  ~BasicPool() {
    if (in_own_task()) detail::abort_destroyed_by_own_task();
    idle_.wait_until(forever);
    close();
  }

  // Blocks while the queue is full. Throws PoolClosed if the pool is closed first.
  // From one of the pool's own tasks, goes past the capacity instead of blocking.
  void submit(Task task) {
    if (!task) detail::throw_empty_task();
    const Status status =
        admit([&] { return in_own_task() ? send_from_own_task(task) : offer(task, forever); });
    if (status == Status::closed) throw PoolClosed();
  }

  // As submit, but what the task returns or throws goes to the future.
  template <class F, class R = std::remove_cvref_t<std::invoke_result_t<std::decay_t<F>&>>>
  [[nodiscard]] Future<R> async(F&& function) {
    if (detail::is_null(function)) detail::throw_empty_task();
    using Job = detail::JobCalling<R, std::decay_t<F>>;
    auto job = fast::make_in_slab<Job>(this, books_, std::forward<F>(function));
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
    const Deadline deadline = in_own_task() ? no_wait : deadline_after(timeout);
    return admit([&] { return offer(task, deadline); });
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
    crew_.close();
    std::deque<Task> dropped = tasks_.take_all();
    std::size_t count = 0;
    for (Task& task : dropped) {
      if (detail::Ticket::cancel(task)) ++count;
      if (!task.target<detail::Ticket>()) books_.count_cancelled();  // A job counts itself.
    }
    idle_.count_finished(dropped.size());
    dropped.clear();  // After the counting, since a capture's destructor may wait on the pool.
    close();
    return count;
  }

  // Takes effect at once, but interrupts no task. A maximum of 0 means what it does in Options.
  void resize(std::size_t min_workers, std::size_t max_workers) {
    crew_.resize(min_workers, max_workers);
  }

  // Does not stop the pool, so under load the figures are from slightly different moments.
  Metrics metrics() const {
    Metrics metrics = books_.totals();
    crew_.report(metrics);
    metrics.queued = tasks_.size();
    metrics.accepted = tasks_.total_sent();  // Last, so that it covers every task counted above.
    return metrics;
  }

 private:
  bool in_own_task() const { return detail::current_pool == this; }

  // Every way of submitting comes through here, so every way makes the pool grow.
  template <class Send>
  Status admit(Send send) {
    Status status = Status::closed;
    try {
      do {
        status = send();
      } while (status == Status::closed && crew_.revive());
    } catch (...) {
      books_.count_rejected();
      throw;
    }
    if (status != Status::ok) books_.count_rejected();
    crew_.grow_if_needed();
    return status;
  }

  Status offer(Task& task, Deadline deadline) {
    const Status status = tasks_.send_until(task, no_wait);
    if (status != Status::full || deadline == no_wait) return status;
    crew_.grow_if_needed();  // In case the submit that filled the queue could not start a thread.
    return tasks_.send_until(task, deadline);
  }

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
    const detail::Books::Page page(books_);
    if (on_worker_start_) detail::run_guarded(on_worker_start_, on_error_);
    typename detail::Crew<Queue>::Worker worker;
    while (std::optional<Task> first = crew_.wait_for_task(worker)) {
      run(*first);
      std::uint64_t finished = 1;
      for (; std::optional<Task> next = crew_.next_task(worker); ++finished) run(*next);
      idle_.count_finished(finished);  // In one go: the pool was not idle in between.
    }
  }

  void run(Task& task) {
    const bool returned = detail::run_guarded(task, on_error_);
    if (!task.target<detail::Ticket>()) detail::Books::count_run(returned);  // A job counts itself.
    task = nullptr;  // The captures go before the task counts as finished.
  }

  bool close_until(Deadline deadline) {
    crew_.close();
    if (in_own_task() || !idle_.wait_until(deadline)) return false;
    threads_.join_all();
    return true;
  }

  Queue tasks_;
  detail::Crew<Queue> crew_;
  const ErrorHandler on_error_;
  const std::function<void()> on_worker_start_;
  detail::IdleWatch<Queue> idle_{tasks_};
  std::atomic<std::ptrdiff_t> sends_until_sweep_ = 0;
  detail::Books books_;
  detail::ThreadSet threads_;
};

// The same pool on two queues: one to read first, and one to use.
using PlainPool = BasicPool<Channel<Task>>;
using Pool = BasicPool<fast::Queue<Task>>;

}  // namespace workerpool

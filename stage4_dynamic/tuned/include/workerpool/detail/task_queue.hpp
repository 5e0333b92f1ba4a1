#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/counting/task_counts.hpp>
#include <workerpool/detail/outcome.hpp>
#include <workerpool/detail/parallel/offers.hpp>
#include <workerpool/detail/pool_id.hpp>
#include <workerpool/detail/queue/overflow.hpp>
#include <workerpool/detail/queue/ring.hpp>
#include <workerpool/detail/scaling/scaling.hpp>
#include <workerpool/detail/sleep/blocked_senders.hpp>
#include <workerpool/detail/sleep/idle_workers.hpp>
#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/detail/worker.hpp>
#include <workerpool/metrics.hpp>
#include <workerpool/options.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// The queue of a pool, with no lock and no system call on the way of a busy pool's tasks.
//
// The ring holds the tasks. Three other members deal with what a ring cannot: no task to take, no
// room to send, and tasks past its capacity. Each costs a load or two when it is not in use.
class TaskQueue {
 public:
  // `request_worker` is called under a lock, and must lead to one more thread in `serve`.
  TaskQueue(const Options& options, std::function<void()> request_worker)
      : ring_(in_range("capacity", options.queue_capacity, 1, capacity_limit)),
        idle_workers_(overflow_, options, std::move(request_worker)) {}

  const PoolId& id() const { return id_; }

  // Waits for a place until the deadline. Takes the task only if the answer is `ok`.
  Status send_until(Task& task, Deadline deadline) {
    Status status = ring_.try_push(task);
    if (status == Status::full) [[unlikely]] {
      status = deadline == no_wait ? try_send(task) : wait_to_send(task, deadline);
    }
    return counted(status);
  }

  // For a sender that is also a worker, and so must not wait for room. Never answers `full`.
  Status send_past_capacity(Task& task) {
    const Status status = ring_.try_push(task);
    return counted(status == Status::full ? overflow_.push(task, Overflow::no_limit) : status);
  }

  // Passes one task after another to `run`, with no lock held, until the worker retires.
  template <class Run>
  void serve(Worker& worker, Run run) {
    const auto run_and_count = [&](Task& task) {
      worker.counters.count(run(task));
      worker.counters.finished.increment();
    };
    counts_.add_worker(worker.counters);
    idle_workers_.arrive();
    while (std::optional<Task> first = search(worker)) {
      counts_.start_running();
      idle_workers_.stop_searching();
      run_and_count(*first);
      while (std::optional<Task> next = try_pop()) run_and_count(*next);
      idle_workers_.start_searching();
      counts_.stop_running();
    }
    counts_.remove_worker(worker.counters);
  }

  // Changes the rules, and lets every idle worker look at them again.
  template <class Change>
  void rescale(Change change) {
    idle_workers_.rescale(change);
  }

  void close() {
    ring_.raise(Ring<Task>::closed);
    senders_.wake();
    rescale([](Scaling& scaling) { scaling.close(); });
  }

  // Empties a closed queue in one step. If that throws, it has taken nothing.
  std::vector<Task> take_all() { return overflow_.take_all(); }

  // `cancelled` tasks will never start, and `dropped` ones have left by way of take_all.
  void count_cancelled(std::size_t cancelled, std::size_t dropped) {
    counts_.count_elsewhere(cancelled, dropped);
  }

  // For the worker that ran a job, whether it took the job's ticket or was waiting for it.
  void count_job(Outcome outcome) const { id_.this_thread().counters.count(outcome); }

  // Returns false if the deadline comes first.
  bool wait_until_idle(Deadline deadline) { return counts_.wait_until_idle(deadline); }

  // These three are for parallel.hpp.
  Offers& offers() { return offers_; }
  std::size_t most_workers() const { return idle_workers_.most_workers(); }
  std::size_t most_helpers() const { return ring_.is(Ring<Task>::closed) ? 0 : most_workers() - 1; }

  WorkerLimits limits() const {
    return idle_workers_.inspect([](const Scaling& scaling) { return scaling.limits(); });
  }

  // Does not stop the pool, so under load the figures are from slightly different moments.
  Metrics metrics() const {
    Metrics metrics = idle_workers_.inspect([this](const Scaling& scaling) {
      return Metrics{scaling.workers(), scaling.peak(), counts_.running()};
    });
    const TaskCounts::Totals totals = counts_.totals();
    metrics.completed = totals.completed;
    metrics.failed = totals.failed;
    metrics.cancelled = totals.cancelled;
    metrics.rejected = rejected_;
    metrics.queued = overflow_.total_size();
    metrics.accepted = overflow_.total_sent();  // Last, so that it covers every task counted above.
    return metrics;
  }

 private:
  Status counted(Status status) {
    if (status == Status::ok) [[likely]] {
      idle_workers_.ensure_searcher();
    } else {
      ++rejected_;
    }
    return status;
  }

  // A full ring is not a full pool: there is also a place on each worker that the pool may have.
  Status try_send(Task& task) {
    const std::size_t workers = idle_workers_.most_workers();
    // Asked before the ring is tried, since a worker frees a cell on its way to being busy.
    const bool all_busy = counts_.running() >= workers;
    overflow_.refill_ring();
    const Status status = ring_.try_push(task);
    if (status != Status::full) return status;
    // A ring with room answers `full` too, for as long as another sender has it reserved.
    if (all_busy && ring_.size() == ring_.capacity()) return status;
    return overflow_.push(task, counts_.totals().finished + workers + ring_.capacity());
  }

  Status wait_to_send(Task& task, Deadline deadline) {
    // One free cell is not a hit: a sender would then spin through every task of a slow queue.
    Status status = Status::full;
    const auto answered = [&] {
      let_batch_build(batch_);
      if (ring_.size() + batch_ <= ring_.capacity()) status = ring_.try_push(task);
      return status != Status::full;
    };
    Spinner& spinner = this_threads_spinners.for_room;
    if (spinner.spin(tuning::spin_for_room, deadline, answered)) return status;
    return senders_.wait_to_push(deadline, [&] { return try_send(task); });
  }

  // Waits for the next task. Returns nullopt if the worker has retired instead.
  std::optional<Task> search(Worker& worker) {
    // The more tasks went by since this worker last ran dry, the more it expects. A lone task
    // means that its sender is waiting for an answer, so that case gets no delay.
    const std::uint64_t popped = ring_.popped();
    const std::uint64_t streak = popped - std::exchange(worker.popped_when_last_dry, popped);
    if (streak > 1) let_batch_build(2 * streak);

    std::optional<Task> task;
    const auto found = [&] { return (task = try_pop()).has_value(); };
    if (this_threads_spinners.for_task.spin(tuning::spin_for_task, no_deadline, found)) return task;

    const Deadline idle_deadline = idle_workers_.idle_deadline();
    for (Backoff backoff; !found();) {
      if (overflow_.total_size() > 0 && !idle_workers_.has_surplus()) {
        backoff.wait();  // A sender has claimed the next cell and is filling it.
      } else if (!idle_workers_.sleep(idle_deadline, worker.stand_in)) {
        break;
      }
    }
    return task;
  }

  std::optional<Task> try_pop() {
    const auto is_surplus = [this] { return idle_workers_.has_surplus(); };
    std::optional<Task> task = ring_.try_pop(is_surplus);
    if (!task && overflow_.refill_ring()) task = ring_.try_pop(is_surplus);
    if (task) senders_.wake_if_due();
    return task;
  }

  // Two threads at the same end of the ring fight over every cache line. So whichever has caught
  // up stands back for as long as the other needs to get through a batch of cells.
  void let_batch_build(std::uint64_t cells) const {
    if (cells > 1) stand_back(tuning::time_per_cell * std::min<std::uint64_t>(cells, batch_));
  }

  Ring<Task> ring_;
  IdleWorkers idle_workers_;
  Overflow overflow_{ring_};
  BlockedSenders senders_{ring_};
  TaskCounts counts_{overflow_};
  std::atomic<std::uint64_t> rejected_ = 0;
  Offers offers_;
  alignas(tuning::cache_line) const PoolId id_{this};
  const std::size_t batch_ =
      std::clamp<std::size_t>(ring_.capacity() / 4, 1, tuning::largest_batch);
};

}  // namespace workerpool::detail

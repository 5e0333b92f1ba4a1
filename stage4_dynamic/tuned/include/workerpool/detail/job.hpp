#pragma once

#include <atomic>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/event.hpp>
#include <workerpool/detail/outcome.hpp>
#include <workerpool/detail/pool_id.hpp>
#include <workerpool/detail/task_queue.hpp>

namespace workerpool::detail {

// One call of `async`, shared between its Future and its Ticket in the queue.
//
// Life cycle, one way: waiting -> claimed -> done. A worker, a task that waits for the job, and
// a cancel may all try to claim it. One succeeds, and only that one touches the callable.
// The result is written before done_ is set, and read only after.
class Job {
 public:
  explicit Job(PoolId pool) : pool_(pool) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  // For one of the pool's workers. Does nothing if the job is claimed already.
  void try_run() {
    if (!claim()) return;
    const bool returned = call();
    destroy_callable();
    pool_.queue().count_job(returned ? Outcome::completed : Outcome::failed);
    done_.set();
  }

  // For a thread that needs the result. A task of the same pool must not wait for a worker, since
  // there may be none to spare, so it runs the job itself. A worker that has retired runs nothing.
  void run_if_own_task() {
    if (!claimed() && pool_.owns_this_thread() && !pool_.this_thread().retired) try_run();
  }

  // Runs none of the user's code. A caller who gets true must go on to destroy_callable.
  bool try_cancel() {
    if (!claim()) return false;
    done_.set();
    return true;
  }

  // For Future::cancel. True if the job had not started.
  bool cancel() {
    if (!try_cancel()) return false;
    // The pool is not idle, and so is alive, until this call.
    pool_.queue().count_cancelled(/*cancelled=*/1, /*dropped=*/0);
    destroy_callable();
    return true;
  }

  virtual void destroy_callable() = 0;

  bool claimed() const { return claimed_; }
  bool wait_until(Deadline deadline) { return done_.wait_until(deadline); }

 private:
  bool claim() { return !claimed_.exchange(true); }

  // Stores the result, and returns false if that is an exception.
  virtual bool call() = 0;

  const PoolId pool_;
  Event done_;
  std::atomic<bool> claimed_ = false;
};

}  // namespace workerpool::detail

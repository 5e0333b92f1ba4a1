#pragma once

#include <atomic>
#include <exception>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/event.hpp>
#include <workerpool/own_task.hpp>
#include <workerpool/result.hpp>

namespace workerpool::detail {

// One call of `async`, shared between its Future and its Ticket in the queue.
//
// Life cycle, one way: waiting -> claimed -> done. A worker, a task that waits for the job, and
// a cancel may all try to claim it. One succeeds, and only that one touches the callable.
// The result is written before done_ is set, and read only after.
class Job {
 public:
  explicit Job(const void* pool) : pool_(pool) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  // Does nothing if the job is claimed already, or if this thread is not one of its pool's.
  void try_run() {
    if (current_pool != pool_ || !claim()) return;
    call();
    destroy_callable();
    done_.set();
  }

  // Runs none of the user's code. A caller who gets true must go on to destroy_callable.
  bool try_cancel() {
    if (!claim()) return false;
    done_.set();
    return true;
  }

  virtual void destroy_callable() = 0;

  // True once the job's place in the queue serves no purpose.
  bool spent() const { return claimed_; }

  bool wait_until(Deadline deadline) { return done_.wait_until(deadline); }

 private:
  bool claim() { return !claimed_.exchange(true); }
  virtual void call() = 0;

  const void* const pool_;
  std::atomic<bool> claimed_ = false;
  Event done_;
};

// The part of a job that its Future<T> knows.
template <class T>
class JobReturning : public Job {
 public:
  using Job::Job;

  // Call once, when the job is done. Leaves nothing of the user's for a worker to destroy.
  Result<T> take_result() {
    if (!result_) return Result<T>::failure(std::make_exception_ptr(TaskCancelled()));
    Result<T> result = std::move(*result_);
    result_.reset();
    return result;
  }

 protected:
  template <class F>
  void store_result_of(F& callable) {
    try {
      result_.emplace(Result<T>::of(callable));
    } catch (...) {  // Moving the value threw.
      result_.emplace(Result<T>::failure(std::current_exception()));
    }
  }

 private:
  std::optional<Result<T>> result_;
};

// The whole job, with the callable inside it so that one allocation serves for both.
template <class T, class F>
class JobCalling final : public JobReturning<T> {
 public:
  JobCalling(const void* pool, F callable)
      : JobReturning<T>(pool), callable_(std::in_place, std::move(callable)) {}

  void destroy_callable() override { callable_.reset(); }

 private:
  void call() override { this->store_result_of(*callable_); }

  std::optional<F> callable_;
};

}  // namespace workerpool::detail

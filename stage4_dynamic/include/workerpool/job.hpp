#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/event.hpp>
#include <workerpool/metrics.hpp>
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
  Job(const void* pool, Books& books) : pool_(pool), books_(books) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  // Does nothing if the job is claimed already, or if this thread is not one of its pool's.
  void try_run() {
    if (current_pool != pool_ || !Books::page_is_open() || !claim(Claim::to_run)) return;
    Books::count_run(call());
    destroy_callable();
    done_.set();
  }

  // Runs none of the user's code. A caller who gets true must go on to destroy_callable.
  bool try_cancel() {
    if (!claim(Claim::to_cancel)) return false;
    books_.count_cancelled();
    done_.set();
    return true;
  }

  virtual void destroy_callable() = 0;

  // True once the job's place in the queue serves no purpose.
  bool spent() { return claim_ == Claim::to_run || done_.wait_until(no_wait); }

  bool wait_until(Deadline deadline) { return done_.wait_until(deadline); }

 private:
  enum class Claim : std::uint8_t { none, to_run, to_cancel };

  bool claim(Claim mine) {
    Claim earlier = Claim::none;
    if (claim_.compare_exchange_strong(earlier, mine)) return true;
    // The pool must not look idle, and so be destroyed, before a cancel is in its books.
    if (earlier == Claim::to_cancel) done_.wait_until(forever);
    return false;
  }

  // Returns false if the callable threw.
  virtual bool call() = 0;

  const void* const pool_;
  Books& books_;
  std::atomic<Claim> claim_ = Claim::none;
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
  bool store_result_of(F& callable) {
    try {
      return result_.emplace(Result<T>::of(callable)).ok();
    } catch (...) {  // Moving the value threw.
      return result_.emplace(Result<T>::failure(std::current_exception())).ok();
    }
  }

 private:
  std::optional<Result<T>> result_;
};

// The whole job, with the callable inside it so that one allocation serves for both.
template <class T, class F>
class JobCalling final : public JobReturning<T> {
 public:
  JobCalling(const void* pool, Books& books, F callable)
      : JobReturning<T>(pool, books), callable_(std::in_place, std::move(callable)) {}

  void destroy_callable() override { callable_.reset(); }

 private:
  bool call() override { return this->store_result_of(*callable_); }

  std::optional<F> callable_;
};

}  // namespace workerpool::detail

#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <workerpool/detail/callable.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/job.hpp>
#include <workerpool/detail/pool_id.hpp>
#include <workerpool/detail/unread.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/result.hpp>

namespace workerpool::detail {

// The part of a job that its Future<T> knows. A value may be large, so it is never moved to the
// stack on its way in or out.
template <class T>
class JobReturning : public Job {
  struct Clear {
    void operator()(Result<T>* result) const { result->clear(); }
  };

 public:
  using Job::Job;
  ~JobReturning() override { drop_result(); }

  // Call once, when the job is done. The caller moves from the result, and what is left of it is
  // destroyed with the pointer.
  std::unique_ptr<Result<T>, Clear> take_result() {
    if (!result_.ok() && !result_.error_) result_.error_ = std::make_exception_ptr(TaskCancelled());
    return std::unique_ptr<Result<T>, Clear>(&result_);
  }

  // For a job that is done, and whose result nobody will take.
  void drop_result() {
    report_unread("a task whose future was never read", result_.error_);
    result_.clear();
  }

 protected:
  template <class F>
  bool store_result_of(F& callable) {
    result_.fill(callable);
    return result_.ok();
  }

 private:
  Result<T> result_;  // Stays empty if the job is cancelled.
};

// The whole job, with the callable inside it so that one allocation serves for both.
template <class T, class F>
class JobCalling final : public JobReturning<T> {
 public:
  JobCalling(PoolId pool, F&& callable)
      : JobReturning<T>(pool), callable_(std::in_place, std::move(callable)) {}

  void destroy_callable() override { callable_.reset(); }

 private:
  bool call() override { return this->store_result_of(*callable_); }

  std::optional<F> callable_;
};

// The job keeps its own copy of the function and of each argument, as std::async does.
template <class F, class... Arguments>
auto make_job(PoolId pool, F&& function, Arguments&&... arguments)
    -> std::shared_ptr<JobReturning<ResultOf<F, Arguments...>>> {
  check_can_be_stored<F, Arguments...>();
  if (is_empty(function)) throw_empty_task();
  auto call = [stored = std::forward<F>(function), ... stored_arguments = std::forward<Arguments>(
                                                       arguments)]() mutable -> decltype(auto) {
    return call_stored(stored, stored_arguments...);
  };
  using WholeJob = JobCalling<ResultOf<F, Arguments...>, decltype(call)>;
  return std::make_shared<WholeJob>(pool, std::move(call));
}

}  // namespace workerpool::detail

#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/job.hpp>
#include <workerpool/result.hpp>

namespace workerpool {

// The result of a task, to be collected once. It may outlive its pool, or be dropped unread.
template <class T>
class Future {
 public:
  Future() = default;
  explicit Future(std::shared_ptr<detail::JobReturning<T>> job) : job_(std::move(job)) {}
  Future(Future&&) noexcept = default;
  Future& operator=(Future&&) noexcept = default;

  // Waits, then returns the task's value or rethrows its exception.
  T get() {
    if constexpr (std::is_void_v<T>) {
      result().value();
    } else {
      return std::move(result().value());
    }
  }

  // Waits, then returns how the task ended. A task of the same pool does not wait for a worker,
  // since there may be none to spare: it runs the awaited task itself.
  Result<T> result() {
    check_not_collected();
    collected_ = true;
    job().try_run();
    job().wait_until(forever);
    return job().take_result();
  }

  bool ready() const { return job().wait_until(no_wait); }

  // Returns false if the time runs out. Never runs the task.
  bool wait_for(std::chrono::duration<double> timeout) const {
    return job().wait_until(deadline_after(timeout));
  }

  // True if the task had not started. Then it never does, and the result is TaskCancelled.
  bool cancel() {
    if (!job().try_cancel()) return false;
    job().destroy_callable();
    return true;
  }

 private:
  template <class U>
  friend std::vector<Result<U>> wait_all(std::vector<Future<U>> futures);

  detail::JobReturning<T>& job() const {
    if (!job_) throw std::future_error(std::future_errc::no_state);
    return *job_;
  }

  void check_not_collected() const {
    if (job_ && !collected_) return;
    throw std::future_error(job_ ? std::future_errc::future_already_retrieved
                                 : std::future_errc::no_state);
  }

  std::shared_ptr<detail::JobReturning<T>> job_;
  bool collected_ = false;
};

// Waits for every future, and returns the results in the order given.
template <class T>
std::vector<Result<T>> wait_all(std::vector<Future<T>> futures) {
  for (const Future<T>& future : futures) future.check_not_collected();
  std::vector<Result<T>> results;
  results.reserve(futures.size());
  // A task of the pool runs all that it can before it blocks on one that is running elsewhere.
  for (Future<T>& future : futures) future.job().try_run();
  for (Future<T>& future : futures) results.push_back(future.result());
  return results;
}

}  // namespace workerpool

#pragma once

#include <chrono>
#include <deque>
#include <future>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/typed_job.hpp>
#include <workerpool/result.hpp>

namespace workerpool {

class Pool;

// The result of a task, to be collected once. It may outlive its pool, or be dropped unread.
template <class T>
class Future {
 public:
  Future() = default;
  Future(Future&&) noexcept = default;

  Future& operator=(Future&& other) noexcept {
    Future replaced(std::move(other));
    std::swap(job_, replaced.job_);
    std::swap(collected_, replaced.collected_);
    return *this;
  }

  // The queue may hold a finished job for a long time yet, so its result does not stay in it.
  ~Future() {
    if (valid() && job_->wait_until(no_wait)) job_->drop_result();
  }

  // Waits, then returns the task's value or rethrows its exception.
  T get() {
    if constexpr (std::is_void_v<T>) {
      collect()->value();
    } else {
      return std::move(collect()->value());
    }
  }

  // Waits, then returns how the task ended.
  Result<T> result() { return std::move(*collect()); }

  // Waits, and leaves the result to be collected. A task of the same pool runs the awaited task.
  void wait() const {
    job().run_if_own_task();
    job().wait_until(no_deadline);
  }

  // Returns false if the time runs out. Never runs the task.
  bool wait_for(std::chrono::duration<double> timeout) const {
    return job().wait_until(deadline_after(timeout));
  }

  bool ready() const { return job().wait_until(no_wait); }

  // True if there is a result still to be collected.
  bool valid() const { return job_ && !collected_; }

  // True if the task had not started. Then it never does, and the result is TaskCancelled.
  bool cancel() { return job().cancel(); }

 private:
  friend Pool;
  template <class U>
  friend std::vector<Result<U>> wait_all(std::vector<Future<U>>&& futures);

  explicit Future(std::shared_ptr<detail::JobReturning<T>> job) : job_(std::move(job)) {}

  detail::JobReturning<T>& job() const {
    if (!job_) throw std::future_error(std::future_errc::no_state);
    return *job_;
  }

  void check_valid() const {
    if (valid()) return;
    throw std::future_error(job_ ? std::future_errc::future_already_retrieved
                                 : std::future_errc::no_state);
  }

  auto collect() {
    check_valid();
    wait();
    collected_ = true;
    return job_->take_result();
  }

  std::shared_ptr<detail::JobReturning<T>> job_;
  bool collected_ = false;
};

// Waits for every future, and returns the results in the order given. Leaves `futures` empty.
template <class T>
[[nodiscard]] std::vector<Result<T>> wait_all(std::vector<Future<T>>&& futures) {
  for (const Future<T>& future : futures) future.check_valid();
  std::vector<Future<T>> awaited = std::move(futures);
  // A task of the pool runs all that it can before it blocks on one that is running elsewhere.
  for (Future<T>& future : awaited) future.job().run_if_own_task();
  std::deque<Result<T>> results;  // A growing vector would want to copy some move-only values.
  for (Future<T>& future : awaited) results.push_back(std::move(*future.collect()));
  return {std::move_iterator(results.begin()), std::move_iterator(results.end())};
}

// Only here to name a common mistake.
template <class T>
auto wait_all(const std::vector<Future<T>>& /*futures*/) {
  static_assert(std::is_copy_constructible_v<Future<T>>,
                "workerpool: wait_all takes the futures away, so pass them with std::move");
  return std::vector<Result<T>>();
}

}  // namespace workerpool

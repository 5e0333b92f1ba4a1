#pragma once

#include <chrono>
#include <cstddef>
#include <exception>
#include <iterator>
#include <list>
#include <mutex>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/callable.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/group_tasks.hpp>
#include <workerpool/detail/unread.hpp>
#include <workerpool/errors.hpp>
#include <workerpool/pool.hpp>
#include <workerpool/result.hpp>

namespace workerpool {

// Tasks that are waited for together, and stop at the first exception. None outlives the group,
// so they may refer to anything that was declared before it.
//
// The mutex of tasks_ also guards error_ and error_read_.
class Group {
 public:
  explicit Group(Pool& pool) : tasks_(pool, detail::GroupTasks::no_limit) {}

  // At most `limit` of its tasks run at once.
  Group(Pool& pool, std::size_t limit)
      : tasks_(pool, detail::in_range("limit", limit, 1, detail::GroupTasks::no_limit)) {}

  ~Group() {
    if (std::uncaught_exceptions() > exceptions_at_start_) cancel();
    tasks_.wait_until_ended(no_deadline);
    if (!error_read_) report_unread(error_);
  }

  // Runs `function()` or `function(stop_token)` on the pool. From outside the pool, blocks while
  // the group is at its limit or the pool is full. Throws PoolClosed as submit does.
  template <class F>
  void run(F&& function) {
    tasks_.add([this, task = with_stop_token(std::forward<F>(function))]() mutable noexcept {
      try {
        static_cast<void>(task());
        return true;
      } catch (...) {
        fail(std::current_exception());
        return false;
      }
    });
  }

  // Returns once every task has ended. Rethrows the first exception, and otherwise throws
  // TaskCancelled if any task was skipped or asked to stop.
  void wait() { wait_until(no_deadline); }

  // As wait, but returns false if the time runs out. The tasks go on. One of the pool's own tasks
  // runs the group's tasks meanwhile, and so may return late.
  [[nodiscard]] bool wait_for(std::chrono::duration<double> timeout) {
    return wait_until(deadline_after(timeout));
  }

  // Skips the tasks that have not started and asks the others to stop. It is permanent.
  void cancel() {
    std::stop_source stop = stop_;  // A copy, since a waiter may destroy the group meanwhile.
    tasks_.cancel();
    stop.request_stop();
  }

 private:
  template <class T>
  friend class ResultGroup;

  template <class F>
  auto with_stop_token(F&& function) {
    detail::check_can_be_stored<F>();
    if (detail::is_empty(function)) detail::throw_empty_task();
    if constexpr (std::is_invocable_v<std::decay_t<F>&, std::stop_token>) {
      return [this, task = std::forward<F>(function)]() mutable { return task(stop_.get_token()); };
    } else {
      return std::forward<F>(function);
    }
  }

  void fail(const std::exception_ptr& error) {
    std::unique_lock lock(tasks_.mutex);
    const bool is_first = !error_;
    if (is_first) error_ = error;
    lock.unlock();
    is_first ? cancel() : report_unread(error);
  }

  bool wait_until(Deadline deadline) {
    if (!tasks_.wait_until_ended(deadline)) return false;
    const std::lock_guard lock(tasks_.mutex);
    if (error_) {
      error_read_ = true;
      std::rethrow_exception(error_);
    }
    if (tasks_.skipped > 0 || tasks_.cut_short) throw TaskCancelled();
    return true;
  }

  static void report_unread(const std::exception_ptr& error) {
    detail::report_unread("a task of a group", error);
  }

  const int exceptions_at_start_ = std::uncaught_exceptions();
  std::stop_source stop_;
  detail::GroupTasks tasks_;
  std::exception_ptr error_;
  bool error_read_ = false;
};

// A group that yields one result for each task, in order of completion. A failure cancels nothing,
// but destroying the group does.
//
// The group's mutex also guards results_.
template <class T>
class ResultGroup {
 public:
  explicit ResultGroup(Pool& pool) : group_(pool) {}
  ResultGroup(Pool& pool, std::size_t limit) : group_(pool, limit) {}

  ~ResultGroup() {
    cancel();
    tasks().wait_until_ended(no_deadline);
    for (const std::optional<Result<T>>& result : results_) Group::report_unread(result->error());
  }

  // As Group::run. The result's place is allocated now, so that delivering it cannot fail.
  template <class F>
  void run(F&& function) {
    auto task = group_.with_stop_token(std::forward<F>(function));
    tasks().add([this, task = std::move(task), place = Results(1)]() mutable {
      try {
        place.front().emplace(Result<T>::of(task));
      } catch (...) {  // Moving the value threw.
        place.front().emplace(Result<T>::failure(std::current_exception()));
      }
      const bool ok = place.front()->ok();
      const std::lock_guard lock(tasks().mutex);
      results_.splice(results_.end(), place);
      tasks().changed.notify_all();
      return ok;
    });
  }

  // Waits for a result. A skipped task's is TaskCancelled. Returns nullopt if none is outstanding.
  std::optional<Result<T>> next() {
    std::unique_lock lock(tasks().mutex);
    tasks().help_until(lock, no_deadline, [this] {
      return !results_.empty() || tasks().skipped > 0 || tasks().unfinished() == 0;
    });
    if (results_.empty()) {
      if (tasks().skipped == 0) return std::nullopt;
      const std::exception_ptr cancelled = std::make_exception_ptr(TaskCancelled());
      --tasks().skipped;
      return Result<T>::failure(cancelled);
    }
    Results taken;
    taken.splice(taken.end(), results_, results_.begin());
    lock.unlock();
    return std::move(taken.front());
  }

  void cancel() { group_.cancel(); }

  // Lets a range loop take results until none is outstanding.
  class Iterator {
   public:
    explicit Iterator(ResultGroup& group) : group_(&group) { ++*this; }
    Result<T>& operator*() { return *current_; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !current_; }

    Iterator& operator++() {
      current_.reset();
      if (std::optional<Result<T>> result = group_->next()) current_.emplace(std::move(*result));
      return *this;
    }

   private:
    ResultGroup* group_;
    std::optional<Result<T>> current_;
  };

  Iterator begin() { return Iterator(*this); }
  std::default_sentinel_t end() { return {}; }

 private:
  using Results = std::list<std::optional<Result<T>>>;

  detail::GroupTasks& tasks() { return group_.tasks_; }

  Results results_;
  Group group_;
};

}  // namespace workerpool

#pragma once

#include <cstddef>
#include <stdexcept>
#include <utility>

#include <comparison/semaphore.hpp>
#include <comparison/task_threads.hpp>

namespace comparison {

// A new thread for every task, but at most `limit` at a time. The permit is taken before the
// thread is started, so it is the producer that waits, and not a growing pile of threads.
// A task must not throw, or submit to or close its own runner. The destructor closes.
class SemaphoreRunner {
 public:
  explicit SemaphoreRunner(std::size_t limit) : permits_(limit) {
    if (limit == 0) throw std::invalid_argument("comparison: the limit must be at least 1, not 0");
  }

  // Blocks until a permit is free. Throws RunnerClosed if the runner is closed by then, and
  // std::system_error if the thread cannot be started.
  template <class Task>
  void submit(Task task) {
    permits_.acquire();
    start_with_permit(std::move(task));
  }

  // As submit, but false if no permit is free. The task is then still the caller's.
  template <class Task>
  [[nodiscard]] bool try_submit(Task&& task) {
    if (!permits_.try_acquire()) return false;
    start_with_permit(std::forward<Task>(task));
    return true;
  }

  // Stops intake and returns once every accepted task has run.
  void close() { threads_.close(); }

  // Threads that hold a stack at this moment: never more than the limit.
  std::size_t threads() const { return threads_.size(); }

 private:
  template <class Task>
  void start_with_permit(Task&& task) {
    try {
      threads_.start(std::forward<Task>(task), [this] { permits_.release(); });
    } catch (...) {
      permits_.release();  // There is no thread to give it back.
      throw;
    }
  }

  Semaphore permits_;  // First, so that it outlives the threads.
  TaskThreads threads_;
};

}  // namespace comparison

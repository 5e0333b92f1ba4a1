#pragma once

#include <cstddef>
#include <utility>

#include <comparison/task_threads.hpp>

namespace comparison {

// A new thread for every task, however many are running already.
// A task must not throw, or close its own runner. The destructor closes.
class UnlimitedRunner {
 public:
  // Throws RunnerClosed, or std::system_error once the system has run out of threads.
  template <class Task>
  void submit(Task task) {
    threads_.start(std::move(task), [] {});
  }

  // Always true: with no limit there is no such thing as full.
  template <class Task>
  [[nodiscard]] bool try_submit(Task&& task) {
    submit(std::forward<Task>(task));
    return true;
  }

  // Stops intake and returns once every accepted task has run.
  void close() { threads_.close(); }

  // Threads that hold a stack at this moment.
  std::size_t threads() const { return threads_.size(); }

 private:
  TaskThreads threads_;
};

}  // namespace comparison

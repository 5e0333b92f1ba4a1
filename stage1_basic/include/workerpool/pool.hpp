#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <workerpool/channel.hpp>
#include <workerpool/detail/checks.hpp>
#include <workerpool/errors.hpp>

namespace workerpool {

using Task = std::function<void()>;

// A fixed number of threads that run tasks from one bounded queue.
//
// Life cycle, one way: open -> draining (close was called) -> stopped (the workers are joined).
// The channel does all the locking. A task must not throw, or submit to or close its own pool.
class Pool {
 public:
  Pool(std::size_t workers, std::size_t queue_capacity) : tasks_(queue_capacity) {
    detail::in_range("workers", workers, 1, detail::worker_limit);
    try {
      while (threads_.size() < workers) threads_.emplace_back([this] { work(); });
    } catch (...) {
      close();  // No destructor will run, and an unjoined std::thread ends the process.
      throw;
    }
  }

  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() { close(); }

  // Blocks while the queue is full. Throws PoolClosed if the pool is closed first.
  void submit(Task task) {
    if (!task) detail::throw_empty_task();
    if (!tasks_.send(std::move(task))) throw PoolClosed();
  }

  // Stops intake and returns once every accepted task has run. Calls may repeat, and overlap.
  void close() {
    tasks_.close();
    join_workers();
  }

 private:
  void work() {
    for (Task& task : tasks_) task();
  }

  // The first caller joins; call_once holds the others until it has finished.
  void join_workers() {
    std::call_once(joined_, [this] {
      for (std::thread& thread : threads_) thread.join();
    });
  }

  Channel<Task> tasks_;
  std::vector<std::thread> threads_;
  std::once_flag joined_;
};

}  // namespace workerpool

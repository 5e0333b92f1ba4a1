#pragma once

#include <workerpool/detail/worker.hpp>

namespace workerpool::detail {

// Tells a pool's own workers from all other threads. A copy may outlive the pool.
class PoolId {
 public:
  explicit PoolId(TaskQueue* queue) : queue_(queue) {}

  Worker& adopt_this_thread(bool stand_in) const {
    Worker& worker = this_thread();
    worker.queue = queue_;
    worker.stand_in = stand_in;
    worker.retired = false;
    return worker;
  }

  bool owns_this_thread() const { return this_thread().queue == queue_; }
  Worker& this_thread() const { return this_threads_worker_(); }

  // Only while the pool is alive.
  TaskQueue& queue() const { return *queue_; }

 private:
  static Worker& this_threads_worker() {
    thread_local Worker worker;
    return worker;
  }

  TaskQueue* queue_;
  // Each shared library may get its own copy of that function. Every caller uses the same one.
  Worker& (*this_threads_worker_)() = this_threads_worker;
};

}  // namespace workerpool::detail

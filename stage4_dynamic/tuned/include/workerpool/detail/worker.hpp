#pragma once

#include <cstdint>

#include <workerpool/detail/counting/worker_counters.hpp>

namespace workerpool::detail {

class TaskQueue;

// What a thread knows about its place in a pool. It has no destructor, so it can still be read
// while the thread's other thread_local objects are being destroyed.
struct Worker {
  const TaskQueue* queue = nullptr;  // Null for a thread that is not a worker.
  bool stand_in = false;
  bool retired = false;
  WorkerCounters counters;
  std::uint64_t popped_when_last_dry = 0;
};

}  // namespace workerpool::detail

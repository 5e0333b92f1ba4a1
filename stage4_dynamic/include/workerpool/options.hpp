#pragma once

#include <chrono>
#include <cstddef>
#include <functional>

#include <workerpool/error_handler.hpp>

namespace workerpool {

struct Options {
  std::size_t min_workers = 1;  // May be 0.
  std::size_t max_workers = 0;  // 0: the available cores, and at least min_workers.
  std::size_t queue_capacity = 1024;
  std::size_t grow_at_backlog = 1;  // Add a worker when this many tasks have none to take them.
  std::chrono::milliseconds idle_timeout{10'000};  // Retire a worker that is idle for this long.
  ErrorHandler on_error{};
  std::function<void()> on_worker_start{};  // Runs on each new worker; throws go to on_error.
};

}  // namespace workerpool

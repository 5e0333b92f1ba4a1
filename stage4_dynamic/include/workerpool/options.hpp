#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>

#include <workerpool/error_handler.hpp>
#include <workerpool/errors.hpp>

namespace workerpool {

struct Options {
  std::size_t min_workers = 1;  // May be 0.
  std::size_t max_workers = 0;  // 0: the hardware's threads, and at least min_workers and 1.
  std::size_t queue_capacity = 1024;
  std::size_t grow_at_backlog = 1;  // Add a worker when this many tasks wait and none is idle.
  std::chrono::milliseconds idle_timeout{10'000};  // Retire a worker that is idle for this long.
  ErrorHandler on_error{};
  std::function<void()> on_worker_start{};  // Runs on each new worker; throws go to on_error.
};

namespace detail {

// Checks a pair of limits, and returns the maximum that they stand for.
inline std::size_t checked_max_workers(std::size_t min_workers, std::size_t max_workers) {
  const std::size_t lowest =
      std::max<std::size_t>(in_range("min_workers", min_workers, 0, worker_limit), 1);
  if (max_workers != 0) return in_range("max_workers", max_workers, lowest, worker_limit);
  return std::clamp<std::size_t>(std::thread::hardware_concurrency(), lowest, worker_limit);
}

// The backlog at which the pool grows: a full queue is always enough.
inline std::size_t checked_threshold(const Options& options) {
  if (options.grow_at_backlog > 0) return std::min(options.grow_at_backlog, options.queue_capacity);
  throw std::invalid_argument("workerpool: grow_at_backlog must be at least 1, not 0");
}

inline std::chrono::milliseconds checked_idle_timeout(const Options& options) {
  if (options.idle_timeout.count() > 0) return options.idle_timeout;
  throw std::invalid_argument("workerpool: idle_timeout must be positive, not " +
                              std::to_string(options.idle_timeout.count()) + " ms");
}

}  // namespace detail
}  // namespace workerpool
